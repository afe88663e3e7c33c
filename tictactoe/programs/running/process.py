"""Start the worker process, send it messages, and kill it with all that it has started."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import psutil

from tictactoe.programs.running.runs import CONSOLE_COMMANDS, MOST_PROCESSES, Limits
from tictactoe.programs.running.sandbox import Sandbox

TAG = "TICTACTOE_RUN"  # in the environment, where the program's own children inherit it
WORKER_SCRIPT = Path(__file__).with_name("worker.py")

Process = subprocess.Popen[bytes]


def prepare_home(home: Path) -> None:
    """Create a worker's working folder, and dummy versions of commands such as cls and pause."""
    for name in ("work", "bin"):
        (home / name).mkdir()
    for name in CONSOLE_COMMANDS if os.name != "nt" else ():
        for spelling in (name, name.upper(), name.title()):
            (home / "bin" / spelling).write_bytes(b"#!/bin/sh\n")
            (home / "bin" / spelling).chmod(0o755)


def start_worker(home: Path, screen: BinaryIO, sandbox: Sandbox | None, limits: Limits) -> Process:
    caps = {"RLIMIT_AS": limits.memory, "RLIMIT_FSIZE": limits.file_size, "RLIMIT_CORE": 0}
    if sandbox:
        caps["RLIMIT_NPROC"] = 4 * MOST_PROCESSES
    command = [sys.executable, "-X", "utf8", "-B", "-P", str(WORKER_SCRIPT), json.dumps(caps)]
    settings = {
        TAG: str(home),
        "PATH": f"{home / 'bin'}{os.pathsep}{os.environ.get('PATH', os.defpath)}",
        "OPENBLAS_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "1",
    }
    return subprocess.Popen(
        sandbox.wrap(command, home / "bin", WORKER_SCRIPT) if sandbox else command,
        cwd=home / "work",
        env=({"LANG": "C.UTF-8"} if sandbox else os.environ) | settings,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=screen,
        start_new_session=True,
        # On Windows, a hidden console of its own keeps color and getch away from the user's.
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def send(worker: Process, message: dict[str, object]) -> None:
    assert worker.stdin
    with suppress(OSError):
        worker.stdin.write(json.dumps(message).encode() + b"\n")
        worker.stdin.flush()


def kill_worker(worker: Process, home: Path, bystanders: set[int]) -> None:
    """Kill the worker and every process that it started, even one that outlived its parent."""
    with suppress(psutil.Error):
        for member in psutil.Process(worker.pid).children(recursive=True):
            with suppress(psutil.Error):
                member.kill()
    worker.kill()
    worker.wait()
    with suppress(OSError):
        assert worker.stdin
        worker.stdin.close()
    for _ in range(20):  # again, in case one started another meanwhile
        if not _kill_strays(home, bystanders):
            break
        time.sleep(0.01)


def _kill_strays(home: Path, bystanders: set[int]) -> bool:
    found = False
    for pid in set(psutil.pids()) - bystanders:
        with suppress(psutil.Error, OSError):
            if (stray := psutil.Process(pid)).environ().get(TAG) == str(home):
                stray.kill()
                found = True
    return found
