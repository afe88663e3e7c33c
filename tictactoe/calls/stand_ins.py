"""What a reader's code gets in place of the screen, the keyboard and exit() while we call it."""

import builtins
import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, sleep

from tictactoe.host import TICK

MOST_PRINTED = 2_000  # characters


class WantsInput(BaseException):
    """The code called input(), and nobody is there to type."""


class PrintedText(io.TextIOBase):
    """In a `with`, it takes all that is printed, and keeps the start as `text`."""

    text = ""

    def __enter__(self) -> "PrintedText":
        self.real, sys.stdout, sys.stderr = (sys.stdout, sys.stderr), self, self
        return self

    def __exit__(self, *_: object) -> None:
        sys.stdout, sys.stderr = self.real

    def write(self, text: str) -> int:
        if self not in (sys.stdout, sys.stderr):
            return sys.stderr.write(text)  # logging keeps the stream that it first met
        self.text += text[: MOST_PRINTED - len(self.text)]
        return len(text)


def _refuse_input(prompt: str = "") -> str:
    raise WantsInput


def _sleep_in_naps(seconds: float) -> None:
    end = monotonic() + seconds
    while (left := end - monotonic()) > 0:
        sleep(min(left, TICK))


@contextmanager
def stand_ins() -> Iterator[None]:
    """In a notebook exit() would end the kernel, input() would wait and display() would flood.

    One long sleep could not be stopped everywhere, and deeper recursion could crash Python.
    """
    harmless = {"exit": sys.exit, "quit": sys.exit, "input": _refuse_input, "display": print}
    harmless |= {"sleep": _sleep_in_naps, "setrecursionlimit": lambda limit: None}
    originals = [
        (names, name, names[name])
        for names in map(vars, (builtins, sys, time, sys.modules["__main__"]))
        for name in harmless
        if name in names and _is_standard(names[name])
    ]
    for names, name, _ in originals:
        names[name] = harmless[name]
    try:
        yield
    finally:
        for names, name, original in originals:
            if names.get(name) is harmless[name]:  # and not one that the code has just defined
                names[name] = original


def _is_standard(value: object) -> bool:
    """False for a reader's own function or variable that happens to have the same name."""
    return callable(value) and getattr(value, "__module__", None) != "__main__"
