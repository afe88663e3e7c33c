"""A player's reply, read as a move. Functions and programs both come to this."""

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


class Fault(Enum):
    """Why a reply holds no legal move."""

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


NEVER_CAME_BACK = (Fault.ENDLESS_RECURSION, Fault.DID_NOT_END, Fault.FLOOD, Fault.TOO_BIG)
FAULTS: dict[type[BaseException], Fault] = {
    NotACell: Fault.NO_CELL,
    TakenCell: Fault.TAKEN_CELL,
    ChangedBoard: Fault.CHANGED_BOARD,
    NoMove: Fault.NO_MOVE,
    DidNotEnd: Fault.DID_NOT_END,
    TooBig: Fault.TOO_BIG,
    MemoryError: Fault.TOO_BIG,
    RecursionError: Fault.ENDLESS_RECURSION,
}


@dataclass(frozen=True, eq=False)
class MoveReply(Reply):
    """It has a legal move, or else a fault."""

    cell: int | None = None
    fault: Fault | None = None
    complaint: str = ""  # about a function's result that is no legal move

    @property
    def board(self) -> Board:
        return cast(Board, self.case.board)

    @property
    def returned(self) -> object:
        return self.result.cell if isinstance(self.result, Move) else self.result


def move_in(reply: Reply, wants_an_index: bool) -> tuple[int | None, Fault | None, str]:
    """Its cell, its fault and our complaint."""
    if isinstance(reply, MoveReply):
        return reply.cell, reply.fault, reply.complaint
    if reply.error:
        faults = [fault for kind, fault in FAULTS.items() if reply.error.is_a(kind)]
        return None, faults[0] if faults else Fault.ERROR, ""
    try:
        cell = cell_chosen(reply.case.board, reply.result, reply.case.inputs[0], reply.inputs[0])
    except BadMove as bad:
        return None, FAULTS[type(bad)], str(bad)
    if wants_an_index and not is_whole_number(reply.result):
        advice = (
            f"Return the cell's index, {cell}, because the later steps look it up in the board."
        )
        return None, Fault.NO_CELL, f"It returned {brief(reply.result)}. {advice}"
    return cell, None, ""


def as_move(reply: Reply, wants_an_index: bool) -> MoveReply:
    if isinstance(reply, MoveReply):
        return reply
    did = reply.result, reply.error, reply.printed, reply.inputs, reply.seed
    return MoveReply(reply.case, *did, *move_in(reply, wants_an_index))
