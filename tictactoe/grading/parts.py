"""The parts of the assignment's mark. Each is judged so that one slip costs one part."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from math import floor

from tictactoe.board import Board, Line, place, threats
from tictactoe.checking.rules import Rule
from tictactoe.notation.cells import O, X
from tictactoe.programs.reading.manners import Lapse, lapses_in
from tictactoe.programs.reading.transcript import Said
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


@dataclass(frozen=True)
class Score:
    share: float
    failing: tuple[Board, ...] = ()


STRATEGY = (MarkPart.WINS, MarkPart.BLOCKS, MarkPart.ORDER, MarkPart.FREE_CELL)
Stake = tuple[int, Line, int]  # a side could complete this line at this cell


def points(part: MarkPart, score: Score) -> float:
    return (
        floor(round(100 * part.weight * score.share, 6)) / 100
    )  # down, so that full means faultless


def scores_under(
    rule: Rule, answers: Iterable[ProgramAnswer], has_a_prompt: bool
) -> dict[MarkPart, Score]:
    answered = {answer.board: answer for answer in answers}
    boards = [board for board in rule.positions() if board.turn == X]
    moves = {board: move_meant(rule, answered[board]) for board in boards if board in answered}
    right = {board for board in boards if moves.get(board) in rule.allowed(board, X)}
    stakes = {board: _stakes(rule, board) for board in boards}

    alone: dict[Stake, list[Board]] = defaultdict(list)
    for board in boards:
        if len(stakes[board]) == 1:
            alone[stakes[board][0]].append(board)
    missed = {stake[:2] for stake, its_boards in alone.items() if not right.issuperset(its_boards)}
    known = {stake for stake in alone if stake[:2] not in missed}

    def by_lines(side: int) -> Score:
        wrong_on: dict[Line, list[Board]] = defaultdict(list)
        for (whose, line, _), its_boards in alone.items():
            if whose == side:
                wrong_on[line] += [board for board in its_boards if board not in right]
        failing = [wrong[0] for wrong in wrong_on.values() if wrong]
        return Score(1 - len(failing) / len(wrong_on), tuple(failing))

    def shows_the_order(board: Board) -> bool:
        """Only where it chooses between lines that it has. A missing line costs its own part."""
        if board not in right and len(stakes[board]) > 1 and known.issuperset(stakes[board]):
            return True
        took_one = moves.get(board) in [cell for _, _, cell in stakes[board]]
        return took_one and _is_a_choice(stakes[board]) and mostly_known.issuperset(stakes[board])

    mostly_known = {s for s, its in alone.items() if len(right & set(its)) >= 0.8 * len(its)}
    choices = list(filter(shows_the_order, boards))
    # On a line that it lacks, it can win by luck and not know it. That is not the sentence's fault.
    meant = {board for stake in known for board in alone[stake]}
    moved = [(answered[board], move) for board, move in moves.items() if move is not None]
    shown = [answer for answer, _ in moved] or list(answered.values())
    return {
        MarkPart.PROMPT: Score(float(has_a_prompt)),
        MarkPart.FIRST_BOARD: _share({a.board: _shows_it_first(a.said) for a in shown}),
        MarkPart.WINS: by_lines(X),
        MarkPart.BLOCKS: by_lines(O),
        MarkPart.ORDER: _share({board: board in right for board in choices}),
        MarkPart.FREE_CELL: _share(
            {board: board in right for board in boards if not stakes[board]}
        ),
        MarkPart.SENTENCE: _sentence([pair for pair in moved if pair[0].board in right], meant),
        MarkPart.NEW_BOARD: _share(
            {a.board: a.said.after == place(a.board, move, X) for a, move in moved}
        ),
    }


def move_meant(rule: Rule, answer: ProgramAnswer) -> int | None:
    """The cell on its new board. If that is missing or wrong, the one it names may be right."""
    letters = answer.said.letters
    named = letters[0] if len(letters) == 1 else None
    is_named_rightly = named in rule.allowed(answer.board, X) and not rule.accepts(answer)
    return named if answer.cell is None or is_named_rightly else answer.cell


def _shows_it_first(said: Said) -> bool:
    return said.shows_the_board_first and said.draws_in_order


def _stakes(rule: Rule, board: Board) -> list[Stake]:
    reach = rule.allowed(Board(), X)
    return [
        (side, line, gap)
        for side in (X, O)
        for line, gap in threats(board, side).items()
        if gap in reach
    ]


def _is_a_choice(stakes: list[Stake]) -> bool:
    wins, blocks = ({cell for side, _, cell in stakes if side == wanted} for wanted in (X, O))
    return bool(wins and blocks) and wins.isdisjoint(blocks)


def _share(results: Mapping[Board, bool]) -> Score:
    failing = tuple(board for board, is_right in results.items() if not is_right)
    return Score(1 - len(failing) / len(results) if results else 0, failing)


def _sentence(moved: list[tuple[ProgramAnswer, int]], meant: set[Board]) -> Score:
    """Half for the letter. Half for saying win or block when that is so, and only then."""
    names, tells, boasts = {}, {}, {}
    for answer, move in moved:
        lapses = set(lapses_in(answer, move))
        names[answer.board] = lapses.isdisjoint({Lapse.NO_LETTER, Lapse.WRONG_LETTER})
        boasts[answer.board] = lapses.isdisjoint({Lapse.FALSE_WIN, Lapse.FALSE_BLOCK})
        if answer.board in meant:
            tells[answer.board] = lapses.isdisjoint({Lapse.SILENT_WIN, Lapse.SILENT_BLOCK})
    letter, reason, honesty = _share(names), _share(tells), _share(boasts)
    failing = dict.fromkeys(letter.failing + reason.failing + honesty.failing)
    return Score((letter.share + reason.share * honesty.share) / 2, tuple(failing))
