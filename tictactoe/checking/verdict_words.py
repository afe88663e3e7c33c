"""A whole verdict, in words and pictures."""

from collections import Counter

from tictactoe.board import winning_cells
from tictactoe.checking.miss_words import KIND_NAMES, WhyNoMove, miss_parts, why_the_function_failed
from tictactoe.checking.misses import Miss
from tictactoe.checking.patterns import Pattern, dawdles, pattern_in, shared_lines
from tictactoe.checking.player_verdict import PlayerVerdict
from tictactoe.diagnosis.findings import Findings
from tictactoe.diagnosis.words import cause_parts, cell_to_paste, origin_parts, with_its_tree
from tictactoe.display.board_html import board_html
from tictactoe.display.colours import LAST_MOVE
from tictactoe.display.panel import Exhibit, Part, tucked_away
from tictactoe.game import game_of
from tictactoe.notation.cells import LETTERS, MARKS, cell_names, line_name, listed
from tictactoe.notation.text import as_codes, as_mark_grid

PATTERNS = {
    Pattern.COUNTS_FROM_ONE: (
        "Every answer is right if it counts cells 1-9. Code counts them 0-8, so subtract 1."
    ),
    Pattern.ROW_AND_COLUMN: (
        "Every answer is right if it is a row and a column. The index is 3 * row + column."
    ),
    Pattern.RETURNS_SCORE: (
        "Every answer matches the board's value. Return the move that leads to that value."
    ),
    Pattern.SAME_LINE: "Every miss involves the line {line}.",
    Pattern.BLOCKS_FOR_A_WIN: "In every miss it blocked when it could have won.",
    Pattern.PUTS_OFF_A_WIN: (
        "No miss changes the result with best play: it puts off a win, or gives up a lost game."
    ),
    Pattern.ALL_FORKS: "Every miss allows a fork.",
    Pattern.ALL_AS_O: "Every miss is as O.",
}
MOST_KINDS_DRAWN = 4


def failure_parts(
    verdict: PlayerVerdict,
    findings: Findings,
    folds_suspects: bool = False,
    why_no_move: WhyNoMove = why_the_function_failed,
    unreached: Miss | None = None,
) -> list[Part]:
    """`unreached` is a miss by a copy, on a board that the check never came to."""
    chief = verdict.chief_miss
    assert chief
    parts = _lost_game(verdict.lost_game) if verdict.lost_game else []
    introduction = "Where it went wrong" if verdict.lost_game else "The simplest miss"
    parts += with_its_tree(miss_parts(chief, introduction, why_no_move), findings)
    parts += origin_parts(findings)
    parts += _pattern(verdict, folds_suspects or not findings.suspects)
    parts += cause_parts(findings, folds_suspects)
    parts += _other_kinds(verdict, chief, why_no_move)
    if verdict.stopped_early:
        parts.append("The check stopped early, so there may be more to find after this is mended.")
    if unreached:
        parts += miss_parts(
            unreached, "A copy of your code went on, and had this miss", why_no_move
        )
    return parts


def _pattern(verdict: PlayerVerdict, may_name_a_line: bool) -> list[Part]:
    pattern = pattern_in(verdict)
    if pattern is Pattern.SAME_LINE:
        # Beside a suspect it could mislead: a slip in one line's test can spoil another's boards.
        line = line_name(min(shared_lines(verdict.misses)))
        return [PATTERNS[pattern].format(line=line)] if may_name_a_line else []
    return [PATTERNS[pattern]] if pattern else []


def headline(verdict: PlayerVerdict) -> str:
    name, checked = verdict.rule.name, verdict.checked
    playing = "playing " + listed([MARKS[side] for side in verdict.sides], "and")
    if not verdict.verdict.passed:
        counts = f"{len(verdict.misses):,} of the {checked:,} positions tried"
        return (
            f'Failed "{name}": wrong on {counts if checked > 1 else "its first board"}, {playing}.'
        )
    claim = "no game lost, over" if verdict.rule.plays_on else "right on all"
    return f'Passed "{name}": {claim} {checked:,} positions, {playing}.'


def remarks_on_a_pass(verdict: PlayerVerdict) -> list[Part]:
    remarks: list[Part] = []
    slow = [] if verdict.rule.plays_on else dawdles(verdict)
    if slow:
        board, cell, count = slow[0].board, slow[0].cell, len({move.board for move in slow})
        assert cell is not None
        # With chance, the count would depend on how many tries each position had.
        some = "some" if len(verdict.moves) > verdict.checked else f"{count:,}"
        remarks.append(
            f"A remark: on {some} of them it dawdles where it could win at once. On "
            f"{as_codes(board)} it plays {LETTERS[cell]}, which still wins, but "
            f"{cell_names(winning_cells(board, board.turn))} ends the game."
        )
    return remarks


def _other_kinds(verdict: PlayerVerdict, chief: Miss, why_no_move: WhyNoMove) -> list[Part]:
    """Count every kind. Draw those that are no legal move, and one kind of bad move."""
    counts = Counter(miss.kind for miss in verdict.misses)
    parts: list[Part] = []
    if len(counts) > 1:
        kinds = [f"{KIND_NAMES[kind]} ({count:,})" for kind, count in counts.most_common()]
        parts.append(f"The misses by kind: {', '.join(kinds)}.")
    examples = {chief.reply.fault: chief}
    for miss in verdict.misses:
        examples.setdefault(miss.reply.fault, miss)
    others: list[Part] = []
    for miss in list(examples.values())[1:MOST_KINDS_DRAWN]:
        others += miss_parts(miss, "Another kind of miss", why_no_move)
    return [*parts, tucked_away("See the other kinds", others)] if others else parts


def _lost_game(letters: str) -> list[Part]:
    game, pictures = game_of(letters), []
    for length in range(1, len(letters) + 1):
        stage = game.rewound(length)
        shades = {} if stage.line else {stage.moves[-1].cell: LAST_MOVE}
        board = board_html(stage.cells, stage.line, shades, size=24)
        pictures.append(f'<div style="display:inline-block;margin-right:10px">{board}</div>')
    imports, call = "from tictactoe.views import replay", f'replay("{letters}")'
    return [
        f"The shortest lost game is {', '.join(letters)}.",
        Exhibit(as_mark_grid(game.cells), f"<div>{''.join(pictures)}</div>"),
        tucked_away("Step through this game", cell_to_paste("To step through it", imports, call)),
    ]
