"""A whole verdict, in words and pictures."""

from collections import Counter

from tictactoe.board import winning_cells
from tictactoe.checking.answers import Fault
from tictactoe.checking.judge import Findings, chief_miss
from tictactoe.checking.miss_words import KIND_NAMES, WhyNoMove, miss_parts, why_the_function_failed
from tictactoe.checking.misses import Miss
from tictactoe.checking.patterns import Pattern, dawdles, pattern_in, shared_lines
from tictactoe.checking.review import Review
from tictactoe.diagnosis.words import answer_parts, cause_parts
from tictactoe.display.board_html import board_html
from tictactoe.display.colours import LAST_MOVE
from tictactoe.display.panel import FAILED, PASSED, Exhibit, Panel, Part, code
from tictactoe.game import game_of
from tictactoe.notation.cells import LETTERS, MARKS, cell_names, line_name, listed
from tictactoe.notation.text import as_codes, as_mark_grid

PATTERNS = {
    Pattern.COUNTS_FROM_ONE: (
        "Every answer is an empty cell if it counts cells 1-9. Code counts them 0-8, so subtract 1."
    ),
    Pattern.RETURNS_SCORE: (
        "Every answer matches the board's value. Return the move that leads to that value."
    ),
    Pattern.SAME_LINE: "Every miss needs the line {line}.",
    Pattern.BLOCKS_FOR_A_WIN: "In every miss it blocked when it could have won.",
    Pattern.PUTS_OFF_A_WIN: (
        "No miss changes the result with best play: it puts off a win, or gives up a lost game."
    ),
    Pattern.ALL_FORKS: "Every miss allows a fork.",
    Pattern.ALL_AS_O: "Every miss is as O.",
}
MOST_KINDS_DRAWN = 4


def verdict_panel(
    review: Review, is_hunt: bool = False, why_no_move: WhyNoMove = why_the_function_failed
) -> Panel:
    findings, evidence = review.findings, review.evidence
    chief = chief_miss(findings)
    if chief is None:
        return Panel(PASSED, headline(findings), tuple(_remarks_on_a_pass(review)))
    parts: list[Part] = []
    if review.also_passes:
        parts.append(f'It passes the rule "{review.also_passes}". Is that the one that you meant?')
    if findings.lost_game:
        parts += _lost_game(findings.lost_game)
    parts += miss_parts(
        chief, "Where it went wrong" if findings.lost_game else "The simplest miss", why_no_move
    )
    parts += [] if chief.kind is Fault.CHANGED_BOARD else answer_parts(evidence)
    parts += _pattern(review, is_hunt)
    parts += cause_parts(evidence, is_hunt)
    parts += _other_kinds(findings, chief, why_no_move)
    if findings.stopped_early:
        parts.append("The check stopped early, so there may be more to find after this is mended.")
    return Panel(FAILED, headline(findings), tuple(parts))


def _pattern(review: Review, is_hunt: bool) -> list[Part]:
    pattern = pattern_in(review.findings)
    if pattern is None:
        return []
    if pattern is Pattern.SAME_LINE:
        # A slip in one line's test can spoil the boards that need another line.
        if review.evidence.suspects and not is_hunt:
            return []
        return [PATTERNS[pattern].format(line=line_name(min(shared_lines(review.findings.misses))))]
    return [PATTERNS[pattern]]


def headline(findings: Findings) -> str:
    name, checked = findings.rule.name, findings.checked
    playing = "playing " + listed([MARKS[side] for side in findings.sides], "and")
    if findings.misses:
        counts = f"{len(findings.misses):,} of the {checked:,} positions tried"
        return (
            f'Failed "{name}": wrong on {counts if checked > 1 else "its first board"}, {playing}.'
        )
    claim = "no game lost, over" if findings.rule.plays_on else "right on all"
    return f'Passed "{name}": {claim} {checked:,} positions, {playing}.'


def _remarks_on_a_pass(review: Review) -> list[Part]:
    remarks: list[Part] = [review.chance] if review.chance else []
    if review.untried_side:
        remarks.append("O was not tried. To be checked on both sides, a player takes (board, me).")
    slow = [] if review.findings.rule.plays_on else dawdles(review.findings)
    if slow:
        board, cell, count = slow[0].board, slow[0].cell, len({answer.board for answer in slow})
        assert cell is not None
        remarks.append(
            f"A remark: on {count:,} of them it dawdles where it could win at once. On "
            f"{as_codes(board)} it plays {LETTERS[cell]}, which still wins, but "
            f"{cell_names(winning_cells(board, board.turn))} ends the game."
        )
    return remarks


def _other_kinds(findings: Findings, chief: Miss, why_no_move: WhyNoMove) -> list[Part]:
    """Count every kind. Draw those that are no legal move, and one kind of bad move."""
    counts = Counter(miss.kind for miss in findings.misses)
    parts: list[Part] = []
    if len(counts) > 1:
        kinds = [f"{KIND_NAMES[kind]} ({count:,})" for kind, count in counts.most_common()]
        parts.append(f"The misses by kind: {', '.join(kinds)}.")
    examples = {chief.answer.fault: chief}
    for miss in findings.misses:
        examples.setdefault(miss.answer.fault, miss)
    for miss in list(examples.values())[1:MOST_KINDS_DRAWN]:
        parts += miss_parts(miss, "Another kind of miss", why_no_move)
    return parts


def _lost_game(letters: str) -> list[Part]:
    game, pictures = game_of(letters), []
    for length in range(1, len(letters) + 1):
        stage = game.rewound(length)
        shades = {} if stage.line else {stage.moves[-1].cell: LAST_MOVE}
        board = board_html(stage.cells, stage.line, shades, size=24)
        pictures.append(f'<div style="display:inline-block;margin-right:10px">{board}</div>')
    return [
        f"The shortest lost game is {', '.join(letters)}.",
        Exhibit(as_mark_grid(game.cells), f"<div>{''.join(pictures)}</div>"),
        "To step through it, run this in a new cell:",
        code(f'from tictactoe.views import replay\nreplay("{letters}")'),
    ]
