"""Replace print's output, input() and exit() with harmless versions while a reader's code runs."""

import builtins
import io
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic, sleep
from typing import Any

from tictactoe.host import TICK, notebook_shell

MOST_PRINTED = 2_000  # characters
Replacement = tuple[dict[str, Any], str, object]  # a namespace, a name and its stand-in


class WantsInput(BaseException):
    """Raised when the reader's code calls input(), since nobody is there to type."""


class PrintedText(io.TextIOBase):
    """A context manager that captures stdout and stderr, and keeps the start of them as `text`."""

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
    """Replace exit, input, sleep and display with harmless versions, for a `with` block.

    In a notebook exit() would end the kernel, input() would wait and display() would flood. One
    long sleep could not be stopped everywhere, and deeper recursion could crash Python.
    """
    with ExitStack() as stack:
        for names, name, stand_in in (*_for_functions(), *_for_the_page()):
            stack.callback(_put_back, names, name, stand_in, names.get(name))
            names[name] = stand_in
        yield


def _for_functions() -> list[Replacement]:
    """Return the replacements for exit, quit, input, sleep and setrecursionlimit."""
    harmless: dict[str, object] = {"exit": sys.exit, "quit": sys.exit, "input": _refuse_input}
    harmless |= {"sleep": _sleep_in_naps, "setrecursionlimit": lambda limit: None}
    main = vars(sys.modules["__main__"])
    standard = [
        (names, name, harmless[name])
        for names in map(vars, (builtins, sys, time))
        for name in harmless
        if name in names
    ]
    # A notebook may have imported one. But its own function of the same name is left alone.
    originals = [getattr(notebook_shell(), "exiter", None), *(at[name] for at, name, _ in standard)]
    return standard + [
        (main, name, harmless[name])
        for name in harmless
        if callable(main.get(name)) and any(main[name] is each for each in originals)
    ]


def _for_the_page() -> list[Replacement]:
    """Return replacements that turn a notebook's display() into print(), and clear nothing."""
    shell = notebook_shell()
    if shell is None:
        return []

    def as_text(thing: object, **_: object) -> tuple[dict[str, str], dict[str, str]]:
        return {"text/plain": str(thing)}, {}

    def publish(data: dict[str, str], *_: object, **__: object) -> None:
        print(data.get("text/plain", ""))

    return [
        (vars(shell.display_formatter), "format", as_text),
        (vars(shell.display_pub), "publish", publish),
        (vars(shell.display_pub), "clear_output", lambda wait=False: None),
    ]


def _put_back(names: dict[str, Any], name: str, stand_in: object, original: object) -> None:
    if names.get(name) is not stand_in:  # the code has defined one of its own since
        return
    if original is None:
        del names[name]
    else:
        names[name] = original
