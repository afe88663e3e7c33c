"""Score each part of a program's mark, such as its wins, its blocks and its sentence.

A part's score is the share of its boards that are right, beyond what a guess gets.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache

from tictactoe.board import Board, winning_cells
from tictactoe.judging.rules import Rule
from tictactoe.notation.cells import EMPTY, O, X
from tictactoe.players.move import effect
from tictactoe.programs.reading.sentences import Announcement, announcements_in, letters_named
from tictactoe.programs.session import ProgramReply


class MarkPart(Enum):
    """A part of a program's mark, with its heading and its weight."""

    PROMPT = "prompt", 5
    FIRST_BOARD = "first board", 10
    WINS = "wins", 20
    BLOCKS = "blocks", 20
    ORDER = "win before block", 10
    FREE_CELL = "free cell", 10
    SENTENCE = "sentence", 15
    NEW_BOARD = "new board", 10

    def __init__(self, heading: str, weight: int) -> None:
        self.heading, self.weight = heading, weight


@dataclass(frozen=True)
class Score:
    """One part's result: how many boards count for it, and on which the program is wrong."""

    boards: int
    wrong: list[Board]
    guessed: int = 0  # the boards on which a random free cell would be right

    @property
    def right(self) -> int:
        return self.boards - len(self.wrong)

    @property
    def share(self) -> float:
        return max(0, self.right - self.guessed) / (self.boards - self.guessed)


@dataclass(frozen=True)
class ScoredRuns:
    """A program's runs under one rule, with its moves and its score for each part of the mark."""

    rule: Rule
    scores: dict[MarkPart, Score]
    replies: Mapping[Board, ProgramReply]
    moves: Mapping[Board, int]
    announcements: Mapping[Board, Announcement]  # of the right moves

    @property
    def total(self) -> float:
        return sum(part.weight * score.share for part, score in self.scores.items())


def score_runs(rule: Rule, replies: Sequence[ProgramReply], has_a_prompt: bool) -> ScoredRuns:
    """Score a program's replies under a rule, for each part of the mark."""
    stakes = _at_stake(rule)
    answered = {reply.board: reply for reply in replies if reply.board in stakes}
    runs = {board: reply.said for board, reply in answered.items()}
    moves = _moves_in(answered)
    right = {board: cell for board, cell in moves.items() if rule.allows(board, cell)}
    said = announcements_in(runs, right)
    right_on = {
        MarkPart.PROMPT: stakes if has_a_prompt else (),
        MarkPart.FIRST_BOARD: {
            b for b in runs if runs[b].shows_the_board_first and not runs[b].misdraws_first
        },
        MarkPart.SENTENCE: {
            b for b in right if said[b].names(right[b]) and said[b].claim == effect(b, right[b], X)
        },
        MarkPart.NEW_BOARD: {b for b in right if runs[b].after and not runs[b].misdraws_new},
    }
    scores = {}
    for part in MarkPart:
        boards = [board for board in stakes if part in right_on or stakes[board] is part]
        wrong = [board for board in boards if board not in right_on.get(part, right)]
        can_be_guessed = part in (MarkPart.WINS, MarkPart.BLOCKS, MarkPart.ORDER)
        scores[part] = Score(len(boards), wrong, _guessed(rule, boards) if can_be_guessed else 0)
    return ScoredRuns(rule, scores, answered, moves, said)


def _moves_in(replies: Mapping[Board, ProgramReply]) -> dict[Board, int]:
    """Return the program's move on each board where it can be told.

    That is the cell that gets an X or, if no changed board is shown, the one cell that it names.
    """
    letters = letters_named({board: reply.said for board, reply in replies.items()})
    moves = {}
    for board, reply in replies.items():
        if reply.cell is not None:
            moves[board] = reply.cell
        elif reply.said.after is None and len(letters[board]) == 1:
            [moves[board]] = letters[board]
    return moves


def _free_cells(rule: Rule, board: Board) -> set[int]:
    return {cell for cell in rule.allowed(Board(), X) if board[cell] == EMPTY}


@cache
def _at_stake(rule: Rule) -> dict[Board, MarkPart]:
    """Return each of the rule's boards, with the part of the mark that its move counts for."""
    stakes = {}
    for board in [board for board in rule.positions() if board.turn == X]:
        wins, blocks = (_free_cells(rule, board) & {*winning_cells(board, side)} for side in (X, O))
        if wins:
            stakes[board] = MarkPart.ORDER if blocks and not wins & blocks else MarkPart.WINS
        else:
            stakes[board] = MarkPart.BLOCKS if blocks else MarkPart.FREE_CELL
    return stakes


def _guessed(rule: Rule, boards: list[Board]) -> int:
    return round(sum(len(rule.allowed(b, X)) / len(_free_cells(rule, b)) for b in boards))
