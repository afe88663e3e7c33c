"""Count the cores that we may use, and measure the CPU and memory of a program's processes."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


def cores() -> int:
    """Return the number of cores that we may use, which a container or a hub can limit."""
    count = os.cpu_count() or 1
    with suppress(AttributeError, psutil.Error, OSError):
        count = len(psutil.Process().cpu_affinity() or ()) or count
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text(encoding="ascii").split()
        count = min(count, max(1, round(int(quota) / int(period))))
    return count


@dataclass(frozen=True)
class ProcessUsage:
    cpu: float
    memory: int
    is_asleep: bool


def usage_of(family: list[psutil.Process]) -> ProcessUsage:
    cpu, memory, is_asleep = 0.0, 0, True
    for member in family:
        with suppress(psutil.Error), member.oneshot():
            times = member.cpu_times()
            cpu += times.user + times.system + times.children_user + times.children_system
            memory += member.memory_info().rss
            is_resting = member.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)
            is_asleep &= is_resting or not psutil.LINUX  # elsewhere, all are called running
    return ProcessUsage(cpu, memory, is_asleep)


def is_napping(process: psutil.Process) -> bool:
    """Tell whether a process is asleep on a timer, and so not waiting for input.

    Only Linux can tell, so elsewhere this is always False.
    """
    with suppress(OSError):
        return "nanosleep" in Path(f"/proc/{process.pid}/wchan").read_text(encoding="ascii")
    return False
