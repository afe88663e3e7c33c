"""Judge a player's answers, and put the result into words and pictures."""

from collections import Counter
from dataclasses import dataclass, field

from tictactoe.board import Board
from tictactoe.checking.answers import Answer
from tictactoe.checking.diagnosis import (
    dawdling,
    kind_of_miss,
    shared_causes,
    what_happened,
    wrong_kind_of_number,
)
from tictactoe.checking.panel import FAILED, PASSED, Exhibit, Panel, code
from tictactoe.checking.standards import allowed_moves
from tictactoe.game import Game, game_of
from tictactoe.look import LAST_MOVE, RIGHT, WRONG, board_html
from tictactoe.notation import EMPTY, MARKS, as_codes, as_mark_grid, cell_names, listed


@dataclass(frozen=True, repr=False)
class Verdict:
    checked: int
    failed: int
    counterexample: Board | None
    game: str  # for "never-loses", the letters of the shortest lost game
    _panel: Panel = field(compare=False)

    @property
    def passed(self) -> bool:
        return self.failed == 0

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return repr(self._panel)

    def _repr_html_(self) -> str:
        return self._panel._repr_html_()


def judge(
    rule: str,
    sides: tuple[int, ...],
    answers: list[Answer],
    lost_game: str = "",
    remarks: tuple[str, ...] = (),
) -> Verdict:
    misses = [a for a in answers if a.cell is None or a.cell not in allowed_moves(rule, a.board)]
    playing = "playing " + listed([MARKS[side] for side in sides], "and")
    if not misses:
        claim = "no game lost, over" if rule == "never-loses" else "right on all"
        headline = f'Passed "{rule}": {claim} {len(answers):,} positions, {playing}.'
        slow = dawdling(answers) if rule == "perfect" else ()
        return Verdict(len(answers), 0, None, "", Panel(PASSED, headline, (*slow, *remarks)))

    headline = (
        f'Failed "{rule}": wrong on {len(misses):,} of {len(answers):,} positions, {playing}.'
    )
    details: list[str | Exhibit] = []
    shown, introduction = misses[0], "The simplest miss"
    if answers[-1].ends_the_check:
        shown, introduction, lost_game = answers[-1], "The check stopped early, at this board", ""
    elif lost_game:
        met = [stage.cells for stage in _stages(lost_game)[-3::-2]]  # where the loser was to move
        shown = next(miss for miss in misses if miss.board in met)
        introduction = "Where it went wrong"
        details += [f"The shortest lost game is {', '.join(lost_game)}.", _game_strip(lost_game)]
        details.append(f'To step through it, run replay("{lost_game}"), from tictactoe.views.')

    details += _explained(rule, shown, introduction)
    if muddle := wrong_kind_of_number(answers):  # then the kinds of miss mean nothing
        details.insert(0, muddle)
    else:
        kinds = Counter(kind_of_miss(rule, miss) for miss in misses)
        counts = ", ".join(f"{kind} ({count:,})" for kind, count in kinds.most_common())
        details += [f"The misses by kind: {counts}."] if len(kinds) > 1 else []
        details += shared_causes(rule, answers, misses)
    panel = Panel(FAILED, headline, (*details, *remarks))
    return Verdict(len(answers), len(misses), shown.board, lost_game, panel)


def _explained(rule: str, miss: Answer, introduction: str) -> list[str | Exhibit]:
    board, right = miss.board, allowed_moves(rule, miss.board)
    shades = dict.fromkeys(right, RIGHT) | ({} if miss.cell is None else {miss.cell: WRONG})
    allowed = f"Allowed here: {cell_names(right)}." if right else "The top row is full here."
    if len(right) == board.count(EMPTY) > 3:
        allowed, shades = "Any empty cell is allowed here.", {}
    return [
        f"{introduction} ({as_codes(board)}, {MARKS[board.turn]} to move): "
        f"{kind_of_miss(rule, miss)}.",
        Exhibit(as_mark_grid(board), board_html(board, shades=shades)),
        f"{allowed} {what_happened(rule, miss)}",
        *([code(miss.line)] if miss.line else []),
    ]


def _stages(letters: str) -> list[Game]:
    game = game_of(letters)
    return [game.rewound(length) for length in range(len(letters) + 1)]


def _game_strip(letters: str) -> Exhibit:
    pictures = []
    for stage in _stages(letters)[1:]:
        shades = {} if stage.line else {stage.moves[-1].cell: LAST_MOVE}
        board = board_html(stage.cells, stage.line, shades, size=24)
        pictures.append(f'<div style="display:inline-block;margin-right:10px">{board}</div>')
    return Exhibit(as_mark_grid(game_of(letters).cells), f"<div>{''.join(pictures)}</div>")
