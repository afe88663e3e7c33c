"""The errors for bad input, which a user sees as one sentence with no traceback."""

import re
from collections import deque
from dataclasses import is_dataclass

BRIEF = 60  # characters


class InputError(ValueError):
    """Raised when something that the user gave us cannot be used."""

    def _render_traceback_(self) -> list[str]:
        # Jupyter shows this in place of a traceback through our code.
        return [f"{type(self).__name__}: {self}"]


class BoardError(InputError):
    """Raised when a board cannot be read, or a move cannot be played on it."""


class Interrupted(KeyboardInterrupt):
    """A KeyboardInterrupt that Jupyter shows as one sentence, with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return ["KeyboardInterrupt: you stopped this cell. Run it again to start over."]


def brief(value: object, most: int = BRIEF) -> str:
    """Return a value's repr, cut short enough to quote in a message."""
    try:
        text = f"a big {type(value).__name__}" if _is_big(value) else repr(value)
        if text.startswith("<"):  # an address would differ from run to run
            text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)
        text = re.sub(r"^<[\w.<>]*?(\w+) object>$", r"an object of the class \1", text)
    except Exception:  # a huge number, or a broken __repr__
        text = f"a {type(value).__name__}"
    return clipped(text, most)


def clipped(text: str, most: int = BRIEF) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def _is_big(value: object) -> bool:
    """Tell whether a value has so many items that its repr would be slow to make."""
    parts, size = [value], 0
    for part in parts:  # it grows as we go
        inside = vars(part) if is_dataclass(part) and hasattr(part, "__dict__") else part
        if isinstance(inside, (dict, list, tuple, set, deque)):
            if (size := size + len(inside)) >= 200:
                return True
            items = inside.values() if isinstance(inside, dict) else inside
            parts += [item for item in items if type(item) not in (int, str)]
    return False


class ArgumentError(InputError):
    """An InputError with two wordings of its advice: one for Python, and one for a terminal."""

    def __init__(self, cause: str, in_python: str, in_a_terminal: str) -> None:
        super().__init__(f"{cause}, like {in_python}.")
        self.for_a_terminal = f"{cause}, like {in_a_terminal}."
