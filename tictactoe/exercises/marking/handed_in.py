"""For the functions that a check hands to the reader's code. They are objects, to keep a log."""

from collections.abc import Callable, Sized
from typing import Any, TypeVar

from tictactoe.errors import brief
from tictactoe.players.move import NoMove

Class = TypeVar("Class", bound=type[Any])


def shown_as_a_function(name: str) -> Callable[[Class], Class]:
    """So that Python's own errors speak of what the task promised, and not of our class."""

    def renamed(ours: Class) -> Class:
        ours.__name__, ours.__call__.__qualname__ = "function", name
        return ours

    return renamed


def refuse_all_but_a_board(board: object, call: str) -> None:
    if not isinstance(board, Sized) or len(board) != 9:
        raise NoMove(f"In `{call}` the board has to be nine codes, and it gave {brief(board)}.")
