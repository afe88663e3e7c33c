"""Watch one run of a program: time it, type when it waits, and record what it printed."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import BinaryIO

import psutil

from tictactoe.programs.running.process import Process, send
from tictactoe.programs.running.runs import (
    MOST_OUTPUT,
    MOST_PROCESSES,
    Run,
    RunEnding,
    Typist,
    run_of,
)
from tictactoe.programs.running.screen_text import as_plain_text
from tictactoe.programs.running.usage import is_napping, usage_of

POLL = 0.02  # seconds


@dataclass
class Watch:
    """The state of one run of a program, which is polled to enforce its limits."""

    screen: BinaryIO
    most_memory: int
    most_seconds: float
    typist: Typist | None
    has_answered: Callable[[str], bool] | None
    polls: int = 0
    asleep: float = 0
    quiet: int = 0  # polls since it last computed or printed
    first_cpu: float | None = None
    cpu: float = 0
    size: int = 0
    printed_at: float = 0
    ending: RunEnding = RunEnding.EXITED
    typed: list[tuple[int, str]] = field(default_factory=list)  # each line, after so many bytes
    pids: list[int] = field(default_factory=list)  # the machine's, when the family was last found
    family: list[psutil.Process] = field(default_factory=list)

    def poll(self, worker: Process) -> RunEnding | None:
        """Measure the run, type if it is waiting, and return the reason to stop it, or None."""
        self.polls += 1
        size = os.fstat(self.screen.fileno()).st_size
        if size > MOST_OUTPUT:
            return RunEnding.FLOODED
        if self.polls < 3:
            return None  # most runs are over by now, and a closer look costs more than they do
        family = self._family_of(worker)
        usage = usage_of(family)
        if len(family) > MOST_PROCESSES or usage.memory > self.most_memory:
            return RunEnding.TOO_BIG
        self.first_cpu = usage.cpu if self.first_cpu is None else self.first_cpu
        is_idle = usage.is_asleep and usage.cpu == self.cpu and size == self.size
        # Only Linux tells reliably whether it is waiting. Elsewhere a silence has to do.
        is_quiet = is_idle if psutil.LINUX else size == self.size
        self.quiet = self.quiet + 1 if is_quiet else 0
        # Others cannot tell sleep from waiting for a core, so there idle time counts for less.
        if is_idle:
            self.asleep += POLL if psutil.LINUX else POLL / 4
        own_time = usage.cpu - self.first_cpu + self.asleep
        if size != self.size:
            self.printed_at = own_time
        elif self.has_answered and self.has_answered(as_plain_text(self._printed())):
            return RunEnding.LINGERED
        self.cpu, self.size = usage.cpu, size
        if self.typist and not any(map(is_napping, family)):
            self._type_if_asked(worker)
        return RunEnding.OUT_OF_TIME if own_time > self.most_seconds else None

    def _family_of(self, worker: Process) -> list[psutil.Process]:
        """Return the worker process and all its descendants.

        That is slow to find, so it is cached until some process on the machine starts or ends.
        """
        if (pids := psutil.pids()) != self.pids:
            parent = psutil.Process(worker.pid)
            self.family, self.pids = [parent, *parent.children(recursive=True)], pids
        return self.family

    def _type_if_asked(self, worker: Process) -> None:
        has_prompted = self.size > (self.typed[-1][0] if self.typed else 0)
        patience = (3 if has_prompted else 12) * (1 if psutil.LINUX else 5)
        if self.typist and self.quiet >= patience:
            printed = self._printed()
            line = self.typist(run_of(printed, [*self.typed, (len(printed), "")]).prompts)
            send(worker, {"typed": line})
            self.quiet, self.asleep, self.first_cpu = 0, 0, None  # each answer gets the whole time
            if line is None:
                self.typist = None
            else:
                self.typed.append((self.size, line))

    def _printed(self) -> bytes:
        self.screen.seek(0)
        return self.screen.read(MOST_OUTPUT + 1) or b""

    def record(self, status: int, most_output: int) -> Run:
        printed = self._printed()
        return run_of(printed, self.typed, self.ending, status, most_output, self.printed_at)
