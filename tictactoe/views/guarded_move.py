"""Get one move from a reader's player within limits, for a widget or a table."""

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
    """Call a player for one move within the limits, and pass what it prints to `hear`.

    Any error or timeout in the player is raised as an InputError, except that NoMove stays NoMove.
    """
    reply = reply_to(lambda: player(cells, me), Case(), TimeLimit(cells.count(EMPTY)))
    hear(reply.printed)
    if reply.error and reply.error.is_a(NoMove):
        raise NoMove(explain_error(reply.error))
    if reply.error:
        raise InputError(error_with_line(reply.error))
    return Move(reply.result.cell, str(reply.result.reason))
