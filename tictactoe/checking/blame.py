"""Say what stopped a reader's code, and at which of their own lines."""

import linecache
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

from tictactoe.errors import InputError
from tictactoe.players.adapter import BadAnswer
from tictactoe.players.move import NoMove

NOT_THE_READERS = (
    str(Path(__file__).parent.parent / "_")[:-1],  # our folder, with its closing separator
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
    "<frozen",
)


class EndlessLoop(BaseException):
    """Not an Exception, so that the reader's `except Exception` lets it through."""


class WantsInput(BaseException):
    """The code called input(), and nobody is there to type."""


class Interrupted(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        return ["KeyboardInterrupt: you stopped this cell. Run it again to start over."]


def own_line(innermost_first: Iterable[tuple[FrameType, int]]) -> str:
    for frame, number in innermost_first:
        code = frame.f_code
        if number and not code.co_filename.startswith(NOT_THE_READERS):
            text = linecache.getline(code.co_filename, number).strip()
            return f"Line {number}, in {code.co_name}" + (f": {text[:200]}" if text else "")
    return ""


def explain_error(error: BaseException, printed: str = "") -> str:
    if isinstance(error, EndlessLoop):
        return (
            "It was stopped, because it seems to be in an endless loop. "
            "What would have to happen for the loop to end, and can that happen here?"
        )
    if isinstance(error, RecursionError):
        return (
            "It calls itself without end (RecursionError). A recursive function needs a case "
            "that stops, and each call must come closer to that case."
        )
    if isinstance(error, SystemExit):
        return "It called exit(), which ends a whole program. Use return to leave a function."
    if isinstance(error, WantsInput):
        return "It called input(), but nobody is typing: it has to work from what it is given."
    if isinstance(error, InputError | NoMove):
        returned_none = (
            isinstance(error, BadAnswer) and error.kind == "no cell" and error.answer is None
        )
        if returned_none and printed.strip():
            return printed_not_returned(printed)
        return str(error)
    return f"It stopped with an error. {type(error).__name__}: {str(error)[:300]}"


def printed_not_returned(printed: str) -> str:
    first_line = printed.strip().splitlines()[0][:60]
    return f'It printed "{first_line}" and returned nothing. Use return, not print.'
