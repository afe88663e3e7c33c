"""A wrong answer, and its kind."""

from dataclasses import dataclass
from enum import Enum, auto

from tictactoe.board import Board, Line, fork_cells, other, place, threats, winning_cells
from tictactoe.checking.rules import Rule
from tictactoe.notation.cells import X
from tictactoe.running.answers import Answer, Fault


class Blunder(Enum):
    """What is wrong with a move that is legal."""

    OUT_OF_REACH = auto()  # the rule does not allow that cell on any board
    MISSED_WIN = auto()
    MISSED_BLOCK = auto()
    FORK_ALLOWED = auto()
    RESULT_GIVEN_AWAY = auto()


@dataclass(frozen=True)
class Miss:
    answer: Answer
    kind: Fault | Blunder
    allowed: list[int]
    lines: frozenset[Line]  # those that a right move would have completed, or else blocked

    @property
    def board(self) -> Board:
        return self.answer.board


def miss_of(rule: Rule, answer: Answer) -> Miss:
    board, me = answer.board, answer.board.turn
    allowed = rule.allowed(board, me)
    to_complete = _lines_with_gap_in(allowed, board, me)
    to_block = _lines_with_gap_in(allowed, board, other(me))
    kind: Fault | Blunder
    if answer.fault:
        kind = answer.fault
    elif answer.cell not in rule.allowed(Board(), X):
        kind = Blunder.OUT_OF_REACH
    elif to_complete:
        kind = Blunder.MISSED_WIN
    elif to_block:
        kind = Blunder.MISSED_BLOCK
    elif forks_allowed(answer):
        kind = Blunder.FORK_ALLOWED
    else:
        kind = Blunder.RESULT_GIVEN_AWAY
    return Miss(answer, kind, allowed, to_complete or to_block)


def _lines_with_gap_in(cells: list[int], board: Board, side: int) -> frozenset[Line]:
    return frozenset(line for line, gap in threats(board, side).items() if gap in cells)


def forks_allowed(answer: Answer) -> list[int]:
    """The forks that the opponent can now make, with no threat of ours left to answer."""
    assert answer.cell is not None
    me = answer.board.turn
    after = place(answer.board, answer.cell, me)
    our_threats = set(winning_cells(after, me))
    return [cell for cell in fork_cells(after, other(me)) if our_threats <= {cell}]
