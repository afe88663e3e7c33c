"""The subprocess that runs a student's program, once for each job. It imports nothing of ours.

Jobs come in as lines of JSON, and a line goes back when each is over. What the program prints goes
to this process's standard error, which is a file. subprocess_runner.py watches that file, and keeps
the time.
"""

import builtins
import io
import json
import marshal
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any

WINDOWS_COULD_NOT_START = (0xC0000135, 0xC0000139, 0xC0000142, 0xC000012D)  # libraries, or memory

Job = dict[str, Any]


def cap(limits: dict[str, int]) -> None:
    """Set resource limits on this process and all that it starts. Windows has none to set."""
    if sys.platform != "win32":
        import resource

        for name, most in limits.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(getattr(resource, name), (most, most))


def cut_files_at(size: int) -> None:
    """Limit the size of any file that a program writes, or with 0 lift that limit again.

    Its output goes to a file too, so the system ends endless printing sooner than we could.
    """
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size or most, most))


class Worker:
    def __init__(self) -> None:
        self.inbox = os.fdopen(os.dup(0), "rb")
        self.outbox = os.fdopen(os.dup(1), "wb", buffering=0)
        os.dup2(2, 1)
        self.jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self.keyboard: int | None = None
        self.child: subprocess.Popen[bytes] | None = None
        self.compiled: dict[str, Any] = {}
        self.their_modules: set[str] = set()
        self.slept, self.real_sleep = 0.0, time.sleep

    def serve(self) -> None:
        self.outbox.write(b"ready\n")
        threading.Thread(target=self.listen, daemon=True).start()
        while True:
            job = self.jobs.get()
            answer: dict[str, object]
            cut_files_at(job["cut_at"])
            try:
                answer = {
                    "status": self.run_script(job) if job["script"] else self.run_command(job)
                }
            except OSError as error:
                answer = {"cannot_start": error.strerror}
            self.outbox.write(json.dumps(answer).encode() + b"\n")

    def listen(self) -> None:
        """Read messages from the parent process: queue each new job, and type any input."""
        for line in self.inbox:
            message = json.loads(line)
            if "script" in message:
                self.type(None)
                message["stdin"], self.keyboard = os.pipe()
                self.type(message["typed"])
                if not message["more_to_type"]:
                    self.type(None)
                self.jobs.put(message)
            else:
                self.type(message["typed"])
        # However the checker went, even if it was killed, this pipe has closed.
        self.end_child()
        os._exit(0)

    def type(self, text: str | None) -> None:
        """Write text to the running program's stdin, or with None close its stdin."""
        if self.keyboard is not None:
            if text is None:
                os.close(self.keyboard)
                self.keyboard = None
            elif text:
                with suppress(OSError):  # it may have gone without reading
                    os.write(self.keyboard, text.encode())

    def end_child(self) -> None:
        if self.child:
            with suppress(OSError):
                if sys.platform == "win32":
                    self.child.kill()
                else:
                    os.killpg(self.child.pid, signal.SIGKILL)

    def run_command(self, job: Job) -> int:
        try:
            self.child = subprocess.Popen(
                job["command"],
                stdin=job["stdin"],
                stdout=2,
                stderr=2,
                cwd=job["folder"],
                start_new_session=True,
            )
        finally:
            os.close(job["stdin"])
        status = self.child.wait()
        if status in WINDOWS_COULD_NOT_START:
            raise OSError(0, f"Windows could not load it, with the status {status:#x}")
        self.end_child()  # and whatever it left running
        self.child = None
        for litter in Path().iterdir():
            with suppress(OSError):
                if litter.is_dir() and not litter.is_symlink():
                    shutil.rmtree(litter)
                else:
                    litter.unlink()
        return status

    def run_script(self, job: Job) -> int:
        """Run a Python script here as if in a new process, and return its exit status.

        shared_process.py decides when that is safe.
        """
        path = job["script"]
        screen = self.start_afresh(path, job["stdin"])
        main = sys.modules["__main__"] = type(sys)("__main__")
        vars(main).update(__file__=path, __builtins__=builtins)
        try:
            if path not in self.compiled:
                source = Path(path).read_bytes()
                self.compiled[path] = compile(source, path, "exec", dont_inherit=True)
            edited = job["edited"] and marshal.loads(bytes.fromhex(job["edited"]))
            for code in edited or [self.compiled[path]]:
                exec(code, vars(main))
            status = 0
        except SystemExit as leaving:
            status = (
                leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
            )
            if not isinstance(leaving.code, int | None):
                self.complain(f"{leaving.code}\n")
        except BaseException as error:
            theirs = error.__traceback__.tb_next if error.__traceback__ else None
            self.complain("".join(traceback.format_exception(type(error), error, theirs, limit=-9)))
            status = 1
        with suppress(OSError, ValueError):
            sys.stdout.flush()
        screen.close()  # or what a flood has left unwritten would begin the next run's output
        return status

    def start_afresh(self, path: str, stdin: int) -> io.FileIO:
        """Reset this process's streams and modules for a new run of a script, and return stdout."""
        folder = str(Path(path).parent)
        if folder not in sys.path:
            sys.path.insert(0, folder)
            self.their_modules = {entry.stem for entry in Path(folder).glob("*.py")}
            vars(time)["sleep"] = self.sleep
            vars(os)["system"] = lambda command: 0  # only cls, pause and the like get here
        for name in self.their_modules:
            if str(getattr(sys.modules.get(name), "__file__", "")).startswith(folder):
                del sys.modules[name]
        if "random" in sys.modules:
            sys.modules["random"].seed()
        os.dup2(stdin, 0)
        os.close(stdin)
        sys.stdin = io.TextIOWrapper(io.BufferedReader(io.FileIO(0, closefd=False)), "utf-8")
        screen = io.FileIO(1, "w", closefd=False)
        buffered = io.BufferedWriter(screen)
        sys.stdout = sys.stderr = io.TextIOWrapper(buffered, "utf-8", line_buffering=True)
        sys.argv = [path]
        sys.setrecursionlimit(1000)
        self.slept = 0.0
        return screen

    def sleep(self, seconds: float) -> None:
        """Replace time.sleep for a script, and skip the first four seconds of each run's pauses.

        A short pause for effect need not be sat through on every board.
        """
        self.slept += seconds
        if self.slept > 4 or seconds < 0:
            sys.stdout.flush()
            self.real_sleep(seconds)

    def complain(self, text: str) -> None:
        with suppress(OSError, ValueError):
            sys.stdout.flush()
        with suppress(OSError):
            os.write(1, text.encode("utf-8", "replace"))


if __name__ == "__main__":
    cap(json.loads(sys.argv[1]))
    ours = sys.modules["__main__"]  # a script will take its place there
    Worker().serve()
