"""One move by a reader's player, for a widget or a table."""

from collections.abc import Callable
from typing import TypeVar

from tictactoe.calls.guard.limits import TimeLimit
from tictactoe.calls.replies import Case, reply_to
from tictactoe.diagnosis.error_words import error_with_line, explain_error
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
    reply = reply_to(lambda: player(cells, me), Case(), TimeLimit(cells.count(EMPTY)))
    hear(reply.printed)
    if reply.error and reply.error.is_a(NoMove):
        raise NoMove(explain_error(reply.error))
    if reply.error:
        raise InputError(error_with_line(reply.error))
    return Move(reply.result.cell, str(reply.result.reason))
