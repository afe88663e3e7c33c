"""Run a program many times in a subprocess, within limits of time, memory and output.

Without a sandbox this contains accidents, and not attacks.
"""

import json
import subprocess
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from tictactoe.programs.running.process import (
    Process,
    kill_worker,
    prepare_home,
    send,
    start_worker,
)
from tictactoe.programs.running.runs import MOST_OUTPUT, CannotStart, Launch, Limits, Run, Typist
from tictactoe.programs.running.sandbox import Sandbox
from tictactoe.programs.running.watch import POLL, Watch


class SubprocessRunner:
    """Runs programs in one worker process, with a thread that watches it. Use it in a `with`."""

    def __init__(self, sandbox: Sandbox | None = None, limits: Limits | None = None) -> None:
        self.sandbox, self.limits = sandbox, limits or Limits()
        self.worker: Process | None = None
        self.job: Watch | None = None
        self.lock, self.closed = threading.Lock(), threading.Event()

    def __enter__(self) -> "SubprocessRunner":
        self.stack = ExitStack()
        self.home = Path(self.stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        prepare_home(self.home)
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
        """Run the program once with this input, and return what it printed and how it ended.

        If `typed` is a function, it is asked for a line whenever the program waits for input.
        """
        typist = None if isinstance(typed, str) else typed
        for tries_left in (2, 1, 0):  # a busy machine may refuse to start a process, and relent
            job = Watch(self.reader, self.limits.memory, seconds, typist, has_answered)
            answer = self._exchange(launch, typed if isinstance(typed, str) else "", job)
            if "cannot_start" not in answer:
                run = job.record(answer.get("status", 0), launch.cut_at or MOST_OUTPUT)
                # Dying before its first word may be the machine's doing too, so it gets another go.
                if run.output or not run.status or tries_left == 0:
                    return replace(run, typed=typed) if isinstance(typed, str) else run
        name = Path((launch.command or [launch.script])[-1]).name
        raise CannotStart(
            f"I cannot start {name} ({answer['cannot_start']}): "
            "give a .py file, a .cpp file or an executable made for this machine."
        )

    def _exchange(self, launch: Launch, typed: str, job: Watch) -> dict[str, Any]:
        """Send one job to the worker, starting that if need be, and wait for its answer."""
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
            send(worker, order | {"typed": typed, "more_to_type": bool(job.typist)})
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

    def _start(self) -> Process | None:
        with suppress(OSError):
            self.worker = start_worker(self.home, self.writer, self.sandbox, self.limits)
            assert self.worker.stdout
            if self.worker.stdout.readline(10).strip() != b"ready":
                self._kill()
        return self.worker

    def _watch(self) -> None:
        while not self.closed.wait(POLL):
            with self.lock, suppress(psutil.Error, OSError):
                if self.job and self.worker and (ending := self.job.poll(self.worker)):
                    self.job.ending = ending
                    self._kill()

    def _kill(self) -> None:
        if self.worker:
            worker, self.worker = self.worker, None
            kill_worker(worker, self.home, self.bystanders)
