"""Read a player's reply as a move, in the same form for functions and for programs."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import cast

from tictactoe.board import Board
from tictactoe.calls.guard.limits import DidNotEnd, TooBig
from tictactoe.calls.replies import Reply
from tictactoe.errors import brief
from tictactoe.notation.cells import is_whole_number
from tictactoe.players.adapter import BadMove, ChangedBoard, NotACell, TakenCell, cell_chosen
from tictactoe.players.move import Move, NoMove


class MissKind(Enum):
    """The ways in which a player can be wrong on a position."""

    # The move is legal, but wrong.
    OUT_OF_REACH = auto()  # the rule does not allow that cell on any board
    MISSED_WIN = auto()
    MISSED_BLOCK = auto()
    FORK_ALLOWED = auto()
    RESULT_GIVEN_AWAY = auto()
    # There is no legal move.
    NO_CELL = auto()
    TAKEN_CELL = auto()
    CHANGED_BOARD = auto()
    WRONG_MARK = auto()
    NO_MOVE = auto()
    NO_NEW_BOARD = auto()
    ERROR = auto()
    CRASH = auto()
    ENDLESS_RECURSION = auto()
    DID_NOT_END = auto()
    FLOOD = auto()
    TOO_BIG = auto()


NEVER_CAME_BACK = (
    MissKind.ENDLESS_RECURSION,
    MissKind.DID_NOT_END,
    MissKind.FLOOD,
    MissKind.TOO_BIG,
)
KIND_OF_ERROR: dict[type[BaseException], MissKind] = {
    NotACell: MissKind.NO_CELL,
    TakenCell: MissKind.TAKEN_CELL,
    ChangedBoard: MissKind.CHANGED_BOARD,
    NoMove: MissKind.NO_MOVE,
    DidNotEnd: MissKind.DID_NOT_END,
    TooBig: MissKind.TOO_BIG,
    MemoryError: MissKind.TOO_BIG,
    RecursionError: MissKind.ENDLESS_RECURSION,
}


@dataclass(frozen=True, eq=False)
class MoveReply(Reply):
    """A reply read as a move: it has either a legal cell, or the reason why there is none."""

    cell: int | None = None
    why_no_move: MissKind | None = None
    complaint: str = ""  # about a function's result that is no legal move

    @property
    def board(self) -> Board:
        return cast(Board, self.case.board)

    @property
    def returned(self) -> object:
        return self.result.cell if isinstance(self.result, Move) else self.result


def move_in_reply(reply: Reply, wants_an_index: bool) -> tuple[int | None, MissKind | None, str]:
    """Return a reply's legal cell, the reason if it has none, and a sentence about that."""
    if isinstance(reply, MoveReply):
        return reply.cell, reply.why_no_move, reply.complaint
    if reply.error:
        kinds = [kind for error, kind in KIND_OF_ERROR.items() if reply.error.is_a(error)]
        return None, kinds[0] if kinds else MissKind.ERROR, ""
    try:
        cell = cell_chosen(reply.case.board, reply.result, reply.case.inputs[0], reply.inputs[0])
    except BadMove as bad:
        return None, KIND_OF_ERROR[type(bad)], str(bad)
    if wants_an_index and not is_whole_number(reply.result):
        advice = (
            f"Return the cell's index, {cell}, because the later steps look it up in the board."
        )
        return None, MissKind.NO_CELL, f"It returned {brief(reply.result)}. {advice}"
    return cell, None, ""


def as_move(reply: Reply, wants_an_index: bool) -> MoveReply:
    """Return the reply as a MoveReply, by reading its result as a move."""
    if isinstance(reply, MoveReply):
        return reply
    did = reply.result, reply.error, reply.printed, reply.inputs, reply.seed
    return MoveReply(reply.case, *did, *move_in_reply(reply, wants_an_index))
