"""One move by a reader's player, for a widget or a table."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tictactoe.checking.words.errors import error_with_line
from tictactoe.notation.cells import EMPTY, Cells
from tictactoe.notation.errors import InputError
from tictactoe.players.move import Move, NoMove
from tictactoe.running.guard import Call, attempt

Position = TypeVar("Position", bound=Cells)


def guarded_move(player: Callable[[Position, int], Move], cells: Position, me: int) -> Move:
    """Whatever goes wrong in the player, apart from NoMove, comes out as a plain InputError."""
    [outcome] = attempt([Call(partial(player, cells, me), cells.count(EMPTY))])
    if isinstance(outcome.result, Move):
        return outcome.result
    if isinstance(outcome.error, NoMove):
        raise outcome.error
    raise InputError(error_with_line(outcome))
