"""What a reader's code gets in place of the screen, the keyboard and exit() while we call it."""

import builtins
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tictactoe.calls.stops import WantsInput

MOST_PRINTED = 2_000  # characters


class FirstWords(io.TextIOBase):
    """Stands in for the screen, and keeps only the start of what is printed."""

    text = ""
    is_in_use = True

    def write(self, text: str) -> int:
        if not self.is_in_use and sys.stderr is not self:
            return sys.stderr.write(text)  # logging keeps the stream that it first met
        self.text += text[: MOST_PRINTED - len(self.text)]
        return len(text)


def _refuse_input(prompt: str = "") -> str:
    raise WantsInput


@contextmanager
def harmless_builtins() -> Iterator[None]:
    """In a notebook exit() would end the kernel, input() would wait and display() would flood."""
    stand_ins = {"exit": sys.exit, "quit": sys.exit, "input": _refuse_input, "display": print}
    originals = [
        (names, name, names[name])
        for names in (vars(builtins), vars(sys.modules["__main__"]))
        for name in stand_ins
        if name in names and _is_standard(names[name])
    ]
    for names, name, _ in originals:
        names[name] = stand_ins[name]
    try:
        yield
    finally:
        for names, name, original in originals:
            names[name] = original


def _is_standard(value: object) -> bool:
    """False for a reader's own function or variable that happens to have the same name."""
    return callable(value) and getattr(value, "__module__", None) != "__main__"
