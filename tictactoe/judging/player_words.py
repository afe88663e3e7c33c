"""Write the feedback on a player's whole check: its headline, its misses and its remarks."""

from collections import Counter

from tictactoe.board import winning_cells
from tictactoe.diagnosis.finding_words import (
    cause_parts,
    cell_to_paste,
    origin_parts,
    with_its_tree,
)
from tictactoe.diagnosis.findings import Findings
from tictactoe.display.board_html import board_html
from tictactoe.display.colours import LAST_MOVE
from tictactoe.display.panel import Exhibit, Part, tucked_away
from tictactoe.game import game_of
from tictactoe.judging.judged_moves import JudgedMoves
from tictactoe.judging.miss_words import (
    KIND_NAMES,
    ExplainNoMove,
    miss_parts,
    why_the_function_failed,
)
from tictactoe.judging.misses import Miss
from tictactoe.judging.patterns import Pattern, delayed_wins, pattern_in, shared_lines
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
    player: JudgedMoves,
    findings: Findings,
    folds_suspects: bool = False,
    explain_no_move: ExplainNoMove = why_the_function_failed,
    unreached: Miss | None = None,
) -> list[Part]:
    """Return the feedback on a failed player: its chief miss, the cause and its other misses.

    `unreached` is a miss by a copy, on a board that the check never came to.
    """
    chief = player.chief_miss
    assert chief
    parts = _lost_game(player.lost_game) if player.lost_game else []
    introduction = "Where it went wrong" if player.lost_game else "The simplest miss"
    parts += with_its_tree(miss_parts(chief, introduction, explain_no_move), findings)
    parts += origin_parts(findings)
    parts += _pattern(player, folds_suspects or not findings.suspects)
    parts += cause_parts(findings, folds_suspects)
    parts += _other_kinds(player, chief, explain_no_move)
    if player.stopped_early:
        parts.append("The check stopped early, so there may be more to find after this is mended.")
    if unreached:
        parts += miss_parts(
            unreached, "A copy of your code went on, and had this miss", explain_no_move
        )
    return parts


def _pattern(player: JudgedMoves, may_name_a_line: bool) -> list[Part]:
    pattern = pattern_in(player)
    if pattern is Pattern.SAME_LINE:
        # Beside a suspect it could mislead: a slip in one line's test can spoil another's boards.
        line = line_name(min(shared_lines(player.misses)))
        return [PATTERNS[pattern].format(line=line)] if may_name_a_line else []
    return [PATTERNS[pattern]] if pattern else []


def headline(player: JudgedMoves) -> str:
    name, checked = player.rule.name, player.checked
    playing = "playing " + listed([MARKS[side] for side in player.sides], "and")
    if not player.judged.passed:
        counts = f"{len(player.misses):,} of the {checked:,} positions tried"
        return (
            f'Failed "{name}": wrong on {counts if checked > 1 else "its first board"}, {playing}.'
        )
    claim = "no game lost, over" if player.rule.plays_on else "right on all"
    return f'Passed "{name}": {claim} {checked:,} positions, {playing}.'


def remarks_on_a_pass(player: JudgedMoves) -> list[Part]:
    remarks: list[Part] = []
    slow = [] if player.rule.plays_on else delayed_wins(player)
    if slow:
        board, cell, count = slow[0].board, slow[0].cell, len({move.board for move in slow})
        assert cell is not None
        # With chance, the count would depend on how many tries each position had.
        some = "some" if len(player.moves) > player.checked else f"{count:,}"
        remarks.append(
            f"A remark: on {some} of them it dawdles where it could win at once. On "
            f"{as_codes(board)} it plays {LETTERS[cell]}, which still wins, but "
            f"{cell_names(winning_cells(board, board.turn))} ends the game."
        )
    return remarks


def _other_kinds(player: JudgedMoves, chief: Miss, explain_no_move: ExplainNoMove) -> list[Part]:
    """Return feedback that counts the misses by kind, and shows examples of other kinds.

    Each way of giving no legal move gets an example, and all legal but wrong moves share one.
    """
    counts = Counter(miss.kind for miss in player.misses)
    parts: list[Part] = []
    if len(counts) > 1:
        kinds = [f"{KIND_NAMES[kind]} ({count:,})" for kind, count in counts.most_common()]
        parts.append(f"The misses by kind: {', '.join(kinds)}.")
    examples = {chief.reply.why_no_move: chief}
    for miss in player.misses:
        examples.setdefault(miss.reply.why_no_move, miss)
    others: list[Part] = []
    for miss in list(examples.values())[1:MOST_KINDS_DRAWN]:
        others += miss_parts(miss, "Another kind of miss", explain_no_move)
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
