"""One move by a reader's player, for a widget or a table."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tictactoe.calls.guard import Call, attempt
from tictactoe.diagnosis.error_words import error_with_line
from tictactoe.errors import InputError
from tictactoe.notation.cells import EMPTY, Cells
from tictactoe.players.move import Move, NoMove

Position = TypeVar("Position", bound=Cells)


def guarded_move(
    player: Callable[[Position, int], Move],
    cells: Position,
    me: int,
    hear: Callable[[str], object] = lambda printed: None,
) -> Move:
    """Whatever goes wrong in the player, apart from NoMove, comes out as a plain InputError."""
    [outcome] = attempt([Call(partial(player, cells, me), cells.count(EMPTY))])
    hear(outcome.printed)
    if isinstance(outcome.result, Move):
        return outcome.result
    if isinstance(outcome.error, NoMove):
        raise outcome.error
    raise InputError(error_with_line(outcome))
