"""Run a program again and again, within limits. By itself this contains accidents, not attacks."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from tictactoe.notation.errors import InputError
from tictactoe.running.runs import Ending, Launch, Limits, Run
from tictactoe.running.sandbox import Sandbox
from tictactoe.running.screen_text import as_plain_text
from tictactoe.running.usage import is_napping, usage_of

SECONDS = 5.0  # of the program's own time: computing or asleep, but not waiting for a core
MOST_OUTPUT = 100_000  # bytes
MOST_PROCESSES = 32
POLL = 0.02  # seconds
TAG = "TICTACTOE_RUN"  # in the environment, where the program's own children inherit it
WORKER_SCRIPT = Path(__file__).with_name("worker.py")
# Windows commands that only dress the console. Elsewhere the shell would complain of them.
CONSOLE_COMMANDS = ("cls", "clear", "pause", "color", "title", "chcp", "mode")


Typist = Callable[[Sequence[str]], str | None]  # from the prompts so far: the next line, or the end


class CannotStart(InputError):
    """The machine's doing, and no fault of the program."""


@dataclass
class _Job:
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
    ending: Ending = Ending.EXITED
    typed: list[tuple[int, str]] = field(default_factory=list)  # each line, after so many bytes


class Runner:
    """One worker process, and a thread that watches it. Use it in a `with`."""

    def __init__(self, sandbox: Sandbox | None = None, limits: Limits | None = None) -> None:
        self.sandbox, self.limits = sandbox, limits or Limits()
        self.worker: subprocess.Popen[bytes] | None = None
        self.job: _Job | None = None
        self.lock, self.closed = threading.Lock(), threading.Event()

    def __enter__(self) -> "Runner":
        self.stack = ExitStack()
        self.home = Path(self.stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        for name in ("work", "bin"):
            (self.home / name).mkdir()
        for name in CONSOLE_COMMANDS if os.name != "nt" else ():
            for spelling in (name, name.upper(), name.title()):
                (self.home / "bin" / spelling).write_bytes(b"#!/bin/sh\n")
                (self.home / "bin" / spelling).chmod(0o755)
        self.writer = self.stack.enter_context((self.home / "screen").open("wb", buffering=0))
        self.reader = self.stack.enter_context((self.home / "screen").open("rb", buffering=0))
        self.bystanders = set(psutil.pids())
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.worker and self.worker.stdin and not self.job:  # let an idle one leave by itself
            with suppress(OSError, subprocess.TimeoutExpired):
                self.worker.stdin.close()
                self.worker.wait(1)
        self.close()
        self.stack.close()

    def close(self) -> None:
        with self.lock:
            self.closed.set()
            self._kill()

    def run(
        self,
        launch: Launch,
        typed: str | Typist,
        seconds: float,
        has_answered: Callable[[str], bool] | None = None,
    ) -> Run:
        """A typist is asked for a line whenever the program falls quiet, as a person would be."""
        for tries_left in (
            2,
            1,
            0,
        ):  # a busy machine may refuse to start a process, and then relent
            job = _Job(seconds, None if isinstance(typed, str) else typed, has_answered)
            answer = self._exchange(launch, typed if isinstance(typed, str) else "", job)
            if "cannot_start" not in answer:
                run = self._record(job, answer.get("status", 0))
                # Dying before its first word may be the machine's doing too, so it gets another go.
                if run.output or not run.status or tries_left == 0:
                    return replace(run, typed=typed) if isinstance(typed, str) else run
        name = Path((launch.command or [launch.script])[-1]).name
        raise CannotStart(
            f"I cannot start {name} ({answer['cannot_start']}): "
            "give a .py file, a .cpp file or an executable made for this machine."
        )

    def _exchange(self, launch: Launch, typed: str, job: _Job) -> dict[str, Any]:
        order = vars(launch) | {"edited": launch.edited.hex()}
        with self.lock:
            if self.closed.is_set():
                raise KeyboardInterrupt
            worker = self.worker or self._start()
            if worker is None:
                return {"cannot_start": "the machine would not start a process"}
            self.writer.seek(0)
            self.writer.truncate()
            self.job = job
            self._send(order | {"typed": typed, "more_to_type": bool(job.typist)})
        assert worker.stdout
        try:
            line = worker.stdout.readline(1000)
        finally:
            with self.lock:
                self.job = None
        if self.closed.is_set():
            raise KeyboardInterrupt
        with suppress(ValueError):
            return dict(json.loads(line))
        with self.lock:  # it was stopped, or the program took the worker down with it
            self._kill()
        worker.stdout.close()
        return {"status": worker.returncode or 1}

    def _start(self) -> "subprocess.Popen[bytes] | None":
        caps = {
            "RLIMIT_AS": self.limits.memory,
            "RLIMIT_FSIZE": self.limits.file_size,
            "RLIMIT_CORE": 0,
        }
        settings = {TAG: str(self.home), "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
        path = os.environ.get("PATH", os.defpath)
        if self.sandbox:
            caps["RLIMIT_NPROC"] = 4 * MOST_PROCESSES
        command = [sys.executable, "-X", "utf8", "-B", "-P", str(WORKER_SCRIPT), json.dumps(caps)]
        environment = os.environ | settings | {"PATH": f"{self.home / 'bin'}{os.pathsep}{path}"}
        if self.sandbox:
            command = self.sandbox.wrap(command, self.home / "bin", WORKER_SCRIPT)
            environment = settings | {"PATH": environment["PATH"], "LANG": "C.UTF-8"}
        try:
            worker = subprocess.Popen(
                command,
                cwd=self.home / "work",
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self.writer,
                start_new_session=True,
            )
        except OSError:
            return None
        self.worker = worker
        assert worker.stdout
        if worker.stdout.readline(10).strip() != b"ready":
            self._kill()
        return self.worker

    def _send(self, message: dict[str, object]) -> None:
        if self.worker and self.worker.stdin:
            with suppress(OSError):
                self.worker.stdin.write(json.dumps(message).encode() + b"\n")
                self.worker.stdin.flush()

    def _printed(self) -> bytes:
        self.reader.seek(0)
        return self.reader.read(MOST_OUTPUT + 1) or b""

    def _record(self, job: _Job, status: int) -> Run:
        printed = self._printed()
        ending = Ending.FLOODED if len(printed) > MOST_OUTPUT else job.ending
        pieces = self._pieces(job, printed[: MOST_OUTPUT // 5])
        lines = [line for _, line in job.typed]
        screen = "".join(piece + line for piece, line in zip(pieces, [*lines, ""], strict=True))
        status = status if ending is Ending.EXITED else 0
        return Run(
            "".join(pieces), ending, status, job.printed_at, screen, prompts=tuple(pieces[:-1])
        )

    def _pieces(self, job: _Job, printed: bytes) -> list[str]:
        cuts = [0, *(size for size, _ in job.typed), len(printed)]
        return [as_plain_text(printed[start:end]) for start, end in pairwise(cuts)]

    def _watch(self) -> None:
        while not self.closed.wait(POLL):
            with self.lock, suppress(psutil.Error, OSError):
                if self.job and self.worker and (ending := self._poll(self.job, self.worker.pid)):
                    self.job.ending = ending
                    self._kill()

    def _poll(self, job: _Job, pid: int) -> Ending | None:
        job.polls += 1
        size = os.fstat(self.reader.fileno()).st_size
        if size > MOST_OUTPUT:
            return Ending.FLOODED
        if job.polls < 3:
            return None  # most runs are over by now, and a closer look costs more than they do
        family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
        usage = usage_of(family)
        if len(family) > MOST_PROCESSES or usage.memory > self.limits.memory:
            return Ending.TOO_BIG
        job.first_cpu = usage.cpu if job.first_cpu is None else job.first_cpu
        is_idle = usage.is_asleep and usage.cpu == job.cpu and size == job.size
        # Only Linux tells reliably whether it is waiting. Elsewhere a silence has to do.
        is_quiet = is_idle if psutil.LINUX else size == job.size
        job.quiet = job.quiet + 1 if is_quiet else 0
        # Windows cannot tell sleep from waiting for a core, so there idle time counts for less.
        job.asleep += is_idle * (POLL / 4 if psutil.WINDOWS else POLL)
        own_time = usage.cpu - job.first_cpu + job.asleep
        if size != job.size:
            job.printed_at = own_time
        elif job.has_answered and job.has_answered(as_plain_text(self._printed())):
            return Ending.LINGERED
        job.cpu, job.size = usage.cpu, size
        if job.typist and not any(map(is_napping, family)):
            self._type_if_asked(job)
        return Ending.OUT_OF_TIME if own_time > job.most_seconds else None

    def _type_if_asked(self, job: _Job) -> None:
        has_prompted = job.size > (job.typed[-1][0] if job.typed else 0)
        patience = (3 if has_prompted else 12) * (1 if psutil.LINUX else 5)
        if job.typist and job.quiet >= patience:
            line = job.typist(self._pieces(job, self._printed()))
            self._send({"typed": line})
            job.quiet, job.asleep, job.first_cpu = 0, 0, None  # each answer gets the whole time
            if line is None:
                job.typist = None
            else:
                job.typed.append((job.size, line))

    def _kill(self) -> None:
        """End the worker and all that it started, even what has outlived its parent."""
        if self.worker is None:
            return
        worker, self.worker = self.worker, None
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
            if not self._kill_strays():
                break
            time.sleep(0.01)

    def _kill_strays(self) -> bool:
        found = False
        for pid in set(psutil.pids()) - self.bystanders:
            with suppress(psutil.Error, OSError):
                if (stray := psutil.Process(pid)).environ().get(TAG) == str(self.home):
                    stray.kill()
                    found = True
        return found
