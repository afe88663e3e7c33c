"""Run a student's Python program inside this interpreter, since a browser has no processes."""

import builtins
import io
import marshal
import os
import random
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, ModuleType
from typing import Any

from tictactoe.calls.guard import limits
from tictactoe.calls.guard.guarded_calls import Unwind, guarding, within_limits
from tictactoe.calls.guard.limits import Stopped, TimeLimit, TooBig
from tictactoe.programs.running.runs import MOST_OUTPUT, Launch, Run, RunEnding, Typist, run_of
from tictactoe.programs.running.screen_text import as_plain_text


class _Terminal(io.RawIOBase):
    """A stream that serves as a program's stdin and stdout, and records both.

    A typist is asked for a line just when the program reads.
    """

    def __init__(self, typed: str | Typist, most_output: int) -> None:
        self.typist = None if isinstance(typed, str) else typed
        self.waiting = typed.encode() if isinstance(typed, str) else b""
        self.printed, self.most_output = bytearray(), most_output
        self.typed: list[tuple[int, str]] = []  # each line, after so many bytes

    def close(self) -> None:
        """Do nothing, because we still need the output after the program's streams are closed."""

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.printed += bytes(data)[: self.most_output - len(self.printed)]
        if len(self.printed) >= self.most_output:
            raise Unwind
        return len(data)

    def readinto(self, buffer: Any) -> int:
        if self.typist and not self.waiting:
            so_far = run_of(bytes(self.printed), [*self.typed, (len(self.printed), "")])
            if (line := self.typist(so_far.prompts)) is None:
                self.typist = None
            else:
                self.waiting = line.encode()
                self.typed.append((len(self.printed), line))
        data, self.waiting = self.waiting[: len(buffer)], self.waiting[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)


class KernelRunner:
    """Runs a Python program inside this interpreter, as if it had a process of its own."""

    def __init__(self) -> None:
        self.compiled = cache(_compiled)  # reading a file is slow there

    def close(self) -> None:
        """Do nothing, since this runner holds nothing open between runs."""

    def run(
        self,
        launch: Launch,
        typed: str | Typist,
        seconds: float,
        has_answered: Callable[[str], bool] | None = None,
    ) -> Run:
        path, most_output = launch.script or launch.command[-1], launch.cut_at or MOST_OUTPUT
        terminal, ending, status = _Terminal(typed, most_output), RunEnding.EXITED, 0

        def codes() -> list[CodeType]:
            return marshal.loads(launch.edited) if launch.edited else [self.compiled(path)]

        def look() -> None:
            if has_answered and has_answered(as_plain_text(bytes(terminal.printed))):
                raise _HasAnswered

        with guarding(), _as_its_own_process(path, terminal):
            try:
                limit = TimeLimit(0, seconds - limits.STUCK)
                status = within_limits(partial(_status_of, codes), limit, look)
            except _HasAnswered:
                ending = RunEnding.LINGERED
            except Stopped as stop:
                ending = RunEnding.TOO_BIG if isinstance(stop, TooBig) else RunEnding.OUT_OF_TIME
        all_at_once = typed if isinstance(typed, str) else ""
        printed = bytes(terminal.printed)
        return run_of(printed, terminal.typed, ending, status, most_output, all_at_once=all_at_once)


class _HasAnswered(Exception):
    pass


@contextmanager
def _as_its_own_process(path: str, terminal: _Terminal) -> Iterator[None]:
    """Give a script its own streams, __main__ and working folder, for a `with` block."""
    screen = io.TextIOWrapper(terminal, "utf-8", write_through=True)  # type: ignore[type-var]
    main, folder = ModuleType("__main__"), str(Path(path).parent)
    vars(main).update(__file__=path, __builtins__=builtins)
    changes = [
        (vars(sys), "stdin", io.TextIOWrapper(terminal, "utf-8")),  # type: ignore[type-var]
        (vars(sys), "stdout", screen),
        (vars(sys), "stderr", screen),
        (vars(sys), "argv", [path]),
        (vars(sys), "path", [folder, *sys.path]),
        (vars(sys), "dont_write_bytecode", True),
        (vars(builtins), "input", _input),
        (vars(os), "system", lambda command: 0),  # only cls, pause and the like make sense
        (vars(time), "sleep", lambda seconds: None),  # a pause for effect, on every board
        (sys.modules, "__main__", main),
    ]
    originals = [(names, name, names[name]) for names, name, _ in changes]
    modules, dice = set(sys.modules), random.getstate()
    try:
        for names, name, stand_in in changes:
            names[name] = stand_in
        with TemporaryDirectory() as empty, chdir(empty):
            yield
    finally:
        for names, name, original in originals:
            names[name] = original
        random.setstate(dice)
        for name in sys.modules.keys() - modules:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(folder):
                del sys.modules[name]


def _input(prompt: object = "") -> str:
    print(prompt, end="")
    if not (line := sys.stdin.readline()):
        raise EOFError("EOF when reading a line")
    return str(line).removesuffix("\n")


def _compiled(path: str) -> CodeType:
    return compile(Path(path).read_bytes(), path, "exec", dont_inherit=True)


def _status_of(codes: Callable[[], list[CodeType]]) -> int:
    """Run a script's compiled code, print any traceback, and return its exit status."""
    try:
        try:
            random.seed()
            for code in codes():
                exec(code, vars(sys.modules["__main__"]))
        except SystemExit as leaving:
            if isinstance(leaving.code, int | None):
                return leaving.code or 0
            print(leaving.code)
            return 1
        except Exception as error:
            theirs = error.__traceback__
            while theirs and theirs.tb_frame.f_globals is globals():
                theirs = theirs.tb_next
            print("".join(traceback.format_exception(type(error), error, theirs, limit=-9)), end="")
            return 1
    except Unwind:  # a flood, or the guard, which raises it again by itself
        pass
    return 0
