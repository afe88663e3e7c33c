"""A wrong move, and its kind."""

from dataclasses import dataclass
from enum import Enum, auto

from tictactoe.board import Board, Line, other, threats
from tictactoe.checking.moves import Fault, MoveReply
from tictactoe.checking.rules import Rule
from tictactoe.notation.cells import X
from tictactoe.players.move import forks_after


class Blunder(Enum):
    """What is wrong with a move that is legal."""

    OUT_OF_REACH = auto()  # the rule does not allow that cell on any board
    MISSED_WIN = auto()
    MISSED_BLOCK = auto()
    FORK_ALLOWED = auto()
    RESULT_GIVEN_AWAY = auto()


@dataclass(frozen=True)
class Miss:
    reply: MoveReply
    kind: Fault | Blunder
    allowed: list[int]
    lines: frozenset[Line]  # those that a right move would have completed, or else blocked

    @property
    def board(self) -> Board:
        return self.reply.board


def miss_of(rule: Rule, reply: MoveReply) -> Miss:
    board, me = reply.board, reply.board.turn
    allowed = rule.allowed(board, me)
    to_complete = _lines_with_gap_in(allowed, board, me)
    to_block = _lines_with_gap_in(allowed, board, other(me))
    kind: Fault | Blunder
    if reply.fault:
        kind = reply.fault
    elif reply.cell not in rule.allowed(Board(), X):
        kind = Blunder.OUT_OF_REACH
    elif to_complete:
        kind = Blunder.MISSED_WIN
    elif to_block:
        kind = Blunder.MISSED_BLOCK
    elif reply.cell is not None and forks_after(board, reply.cell, me):
        kind = Blunder.FORK_ALLOWED
    else:
        kind = Blunder.RESULT_GIVEN_AWAY
    return Miss(reply, kind, allowed, to_complete or to_block)


def _lines_with_gap_in(cells: list[int], board: Board, side: int) -> frozenset[Line]:
    return frozenset(line for line, gap in threats(board, side).items() if gap in cells)
