"""Classify a player's wrong move, as a missed win or a missed block for instance."""

from dataclasses import dataclass

from tictactoe.board import Board, Line, other, threats
from tictactoe.judging.moves import MissKind, MoveReply
from tictactoe.judging.rules import Rule
from tictactoe.notation.cells import X
from tictactoe.players.move import forks_after


@dataclass(frozen=True)
class Miss:
    """A position on which a player's move is wrong, with the kind of miss and the right moves."""

    reply: MoveReply
    kind: MissKind
    allowed: list[int]
    lines: frozenset[Line]  # those that a right move would have completed, or else blocked

    @property
    def board(self) -> Board:
        return self.reply.board


def miss_of(rule: Rule, reply: MoveReply) -> Miss:
    """Classify a wrong reply under a rule, and return it as a Miss."""
    board, me = reply.board, reply.board.turn
    allowed = rule.allowed(board, me)
    to_complete = _lines_with_gap_in(allowed, board, me)
    to_block = _lines_with_gap_in(allowed, board, other(me))
    if reply.why_no_move:
        kind = reply.why_no_move
    elif reply.cell not in rule.allowed(Board(), X):
        kind = MissKind.OUT_OF_REACH
    elif to_complete:
        kind = MissKind.MISSED_WIN
    elif to_block:
        kind = MissKind.MISSED_BLOCK
    elif reply.cell is not None and forks_after(board, reply.cell, me):
        kind = MissKind.FORK_ALLOWED
    else:
        kind = MissKind.RESULT_GIVEN_AWAY
    return Miss(reply, kind, allowed, to_complete or to_block)


def _lines_with_gap_in(cells: list[int], board: Board, side: int) -> frozenset[Line]:
    return frozenset(line for line, gap in threats(board, side).items() if gap in cells)
