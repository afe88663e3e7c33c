"""The parts of the assignment's mark. Each is judged so that one slip costs one part."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from statistics import mean

from tictactoe.board import Board, place
from tictactoe.checking.moves import Fault
from tictactoe.checking.rules import Rule
from tictactoe.grading.marking.strategy import Score, Strategy, score_of
from tictactoe.notation.cells import EMPTY, Cells, X
from tictactoe.programs.reading.lapses import Lapse, lapses_in
from tictactoe.programs.reading.sentences import (
    Meaning,
    announcements_in,
    is_unclear,
    letters_named,
    usual_words,
)
from tictactoe.programs.reading.transcript import Said, changed_cells
from tictactoe.programs.session import ProgramReply


class MarkPart(Enum):
    """Each with its heading and its weight."""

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


BY_LINES = (MarkPart.WINS, MarkPart.BLOCKS)
STRATEGY = (*BY_LINES, MarkPart.ORDER, MarkPart.FREE_CELL)
ANNOUNCING = (Meaning.WIN, Meaning.BLOCK, Meaning.WIN_OR_BLOCK)


@dataclass(frozen=True)
class Reading:
    scores: dict[MarkPart, tuple[Score, ...]]  # which have equal shares of their part
    replies: Mapping[Board, ProgramReply]
    moves: Mapping[Board, int]
    right: Collection[Board]
    words: Mapping[str, str]  # its usual ones for a win, a block and neither
    is_unclear: bool  # what its words go with
    is_perfect: bool = False

    def share(self, part: MarkPart) -> float:
        if self.is_perfect and part in STRATEGY:
            return 1
        return mean(score.share for score in self.scores[part])

    @property
    def total(self) -> float:
        return sum(part.weight * self.share(part) for part in MarkPart)


def reading_under(rule: Rule, replies: Sequence[ProgramReply], has_a_prompt: bool) -> Reading:
    answered = {a.board: a for a in replies if rule.allowed(a.board, X)}
    runs = {board: reply.said for board, reply in answered.items()}
    letters = letters_named(runs)
    moved_twice = {board for board, reply in answered.items() if len(new_xs(reply)) > 1}
    meant = {board: _move_meant(rule, reply, letters[board]) for board, reply in answered.items()}
    moves = {b: cell for b, cell in meant.items() if cell is not None and b not in moved_twice}
    legal = {board: cell for board, cell in moves.items() if board[cell] == EMPTY}
    said = announcements_in(runs, legal)
    announced = {b: said[b].meaning for b in legal if said[b].meaning in ANNOUNCING}
    strategy = Strategy(rule, moves, announced)
    lapses = {board: set(lapses_in(answered[board], legal[board], said[board])) for board in legal}
    first = {b: runs[b].shows_the_board_first and not runs[b].misdraws_first for b in moves or runs}
    drawn = {board: _shows(runs[board], place(board, cell, X)) for board, cell in legal.items()}
    scores = {
        MarkPart.PROMPT: (Score(has_a_prompt, 1),),
        MarkPart.FIRST_BOARD: (score_of(first),),
        MarkPart.WINS: (strategy.wins,),
        MarkPart.BLOCKS: (strategy.blocks,),
        MarkPart.ORDER: (strategy.order(moved_twice),),
        MarkPart.FREE_CELL: (strategy.free_cell(),),
        MarkPart.SENTENCE: (_naming(lapses, strategy), _announcing(lapses, strategy)),
        MarkPart.NEW_BOARD: (score_of(drawn),),
    }
    words, meanings = usual_words(runs, legal), [each.meaning for each in said.values()]
    return Reading(scores, answered, moves, strategy.right, words, is_unclear(meanings))


def _shows(said: Said, new_board: Cells) -> bool:
    """If both boards are misdrawn, the first has paid for it."""
    return said.after == new_board and (said.misdraws_first or not said.misdraws_new)


def _move_meant(rule: Rule, reply: ProgramReply, letters: tuple[int, ...]) -> int | None:
    """The cell on its new board. If that is missing or wrong, the one it names may be right."""
    if len(letters) == 1:
        is_named_rightly = letters[0] in rule.allowed(reply.board, X) and not reply.is_right
        return letters[0] if reply.cell is None or is_named_rightly else reply.cell
    changed = changed_cells(reply.board, reply.said.after or reply.board)
    return changed[0] if reply.fault is Fault.TAKEN_CELL else reply.cell


def new_xs(reply: ProgramReply) -> list[int]:
    board, after = reply.board, reply.said.after or reply.board
    return [
        cell for cell in changed_cells(board, after) if (board[cell], after[cell]) == (EMPTY, X)
    ]


def _naming(lapses: Mapping[Board, set[Lapse]], strategy: Strategy) -> Score:
    unnamed = Lapse.NO_LETTER, Lapse.WRONG_LETTER
    return score_of({b: lapses[b].isdisjoint(unnamed) for b in lapses if b in strategy.right})


def _announcing(lapses: Mapping[Board, set[Lapse]], strategy: Strategy) -> Score:
    """Over the wins and blocks that it means, and the moves that it wrongly calls one."""
    # A false claim beside a lost line is most likely that line, mistyped, which has cost already.
    sides = {Lapse.FALSE_WIN: strategy.wins, Lapse.FALSE_BLOCK: strategy.blocks}
    paid_for, meant = {lapse for lapse, score in sides.items() if score.failing}, strategy.meant()
    excused = {board for board, found in lapses.items() if found & paid_for}
    results = {
        board: found.isdisjoint({Lapse.SILENT_WIN, Lapse.SILENT_BLOCK, *sides})
        for board, found in lapses.items()
        if (board in meant or found & sides.keys()) and board not in excused
    }
    return replace(score_of(results), excused=len(excused))
