"""The parts of the assignment's mark. Each is judged so that one slip costs one part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from tictactoe.board import Board, place
from tictactoe.checking.rules import Rule
from tictactoe.grading.marking.strategy import Score, Strategy, share_of
from tictactoe.notation.cells import EMPTY, X
from tictactoe.programs.reading.manners import Lapse, lapses_in
from tictactoe.programs.reading.speech import (
    Meaning,
    is_unclear,
    letters_named,
    listen,
    usual_words,
)
from tictactoe.programs.reading.transcript import changed_cells
from tictactoe.programs.session import ProgramAnswer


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


STRATEGY = (MarkPart.WINS, MarkPart.BLOCKS, MarkPart.ORDER, MarkPart.FREE_CELL)
ANNOUNCING = (Meaning.WIN, Meaning.BLOCK, Meaning.WIN_OR_BLOCK)


@dataclass(frozen=True)
class Reading:
    scores: dict[MarkPart, Score]
    moves: Mapping[Board, int]
    words: Mapping[str, str]  # its usual ones for a win, a block and neither
    is_unclear: bool  # what its words go with

    @property
    def total(self) -> float:
        return sum(part.weight * score.share for part, score in self.scores.items())


def reading_under(
    rule: Rule, answers: Sequence[ProgramAnswer], has_a_prompt: bool, draws_in_order: bool
) -> Reading:
    answered = {a.board: a for a in answers if rule.allowed(a.board, X)}
    runs = {board: answer.said for board, answer in answered.items()}
    letters = letters_named(runs)
    meant = {board: _move_meant(rule, answer, letters[board]) for board, answer in answered.items()}
    moves = {board: cell for board, cell in meant.items() if cell is not None}
    heard = listen(runs, moves)
    strategy = Strategy(rule, moves, {b for b in moves if heard[b].meaning in ANNOUNCING})
    moved_twice = {board for board in moves if len(_new_xs(answered[board])) > 1}
    lapses = {
        board: set(lapses_in(answered[board], moves[board], heard[board]))
        for board in moves
        if board in strategy.right
    }
    first = {b: runs[b].shows_the_board_first and draws_in_order for b in moves or runs}
    scores = {
        MarkPart.PROMPT: Score(float(has_a_prompt)),
        MarkPart.FIRST_BOARD: share_of(first),
        MarkPart.WINS: strategy.wins,
        MarkPart.BLOCKS: strategy.blocks,
        MarkPart.ORDER: strategy.order(moved_twice),
        MarkPart.FREE_CELL: strategy.free_cell(),
        MarkPart.SENTENCE: _sentence(lapses, strategy.meant()),
        MarkPart.NEW_BOARD: share_of({b: runs[b].after == place(b, moves[b], X) for b in moves}),
    }
    meanings = [each.meaning for each in heard.values()]
    return Reading(scores, moves, usual_words(runs, moves), is_unclear(meanings))


def _move_meant(rule: Rule, answer: ProgramAnswer, letters: tuple[int, ...]) -> int | None:
    """The cell on its new board. If that is missing or wrong, the one it names may be right."""
    if len(letters) == 1:
        is_named_rightly = letters[0] in rule.allowed(answer.board, X) and not rule.accepts(answer)
        return letters[0] if answer.cell is None or is_named_rightly else answer.cell
    if answer.cell is None:  # it may have made a move, and then another
        return next((cell for cell in letters if cell in _new_xs(answer)), None)
    return answer.cell


def _new_xs(answer: ProgramAnswer) -> list[int]:
    board, after = answer.board, answer.said.after or answer.board
    return [
        cell for cell in changed_cells(board, after) if (board[cell], after[cell]) == (EMPTY, X)
    ]


def _sentence(lapses: Mapping[Board, set[Lapse]], meant: set[Board]) -> Score:
    """Half for the cell. Half for saying win or block when that is so, and only then."""

    def without(*kinds: Lapse) -> dict[Board, bool]:
        return {board: found.isdisjoint(kinds) for board, found in lapses.items()}

    letter = share_of(without(Lapse.NO_LETTER, Lapse.WRONG_LETTER))
    honesty = share_of(without(Lapse.FALSE_WIN, Lapse.FALSE_BLOCK))
    # On a line that it lacks, it can win by luck and not know it. That is not the sentence's fault.
    tells = without(Lapse.SILENT_WIN, Lapse.SILENT_BLOCK)
    reason = share_of({board: is_told for board, is_told in tells.items() if board in meant})
    failing = dict.fromkeys(letter.failing + reason.failing + honesty.failing)
    return Score((letter.share + reason.share * honesty.share) / 2, tuple(failing))
