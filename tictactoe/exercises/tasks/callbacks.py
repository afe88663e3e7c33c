"""Helpers for the callbacks that a check passes to the reader's code, such as scripted players.

These callbacks are objects and not functions, so that they can keep a log.
"""

from collections.abc import Callable, Sized
from typing import Any, TypeVar

from tictactoe.errors import brief
from tictactoe.players.move import NoMove

Class = TypeVar("Class", bound=type[Any])


def shown_as_a_function(name: str) -> Callable[[Class], Class]:
    """Return a class decorator that makes Python's errors call its objects a function.

    The errors then speak of what the task promised, and not of our class.
    """

    def renamed(ours: Class) -> Class:
        ours.__name__, ours.__call__.__qualname__ = "function", name
        return ours

    return renamed


def refuse_all_but_a_board(board: object, call: str) -> None:
    if not isinstance(board, Sized) or len(board) != 9:
        raise NoMove(f"In `{call}` the board has to be nine codes, and it gave {brief(board)}.")
