"""Save a reader's player as a web page, which holds its move for each position that it can meet."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from html import escape
from pathlib import Path
from string import Template

from tictactoe.board import LINES, Board, empty_cells
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.calls.stale_definitions import stale_name
from tictactoe.diagnosis.error_words import did_not_run
from tictactoe.display import colours
from tictactoe.errors import InputError, brief
from tictactoe.exercises.saved_program import save_text
from tictactoe.exercises.tasks.comparisons import Comparison
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.unfinished import is_untouched, with_dots_left
from tictactoe.judging.judge import NOTHING_JUDGED, JudgedReplies
from tictactoe.judging.moves import move_in_reply
from tictactoe.judging.stages import explained, run_and_judge, without_our_errors
from tictactoe.judging.verdict import Explanation, Verdict, not_checked, verdict_of
from tictactoe.notation.cells import O, X
from tictactoe.players.adapter import inputs_wanted, player_inputs
from tictactoe.players.move import Function

NOT_SAVED = "Nothing is saved: the player fails on a position that it can meet."
ANY_LEGAL_MOVE = Comparison(
    lambda reply: _cell_in(reply) is not None, lambda reply: [move_in_reply(reply, False)[2]]
)


def save_page(filename: str, player: Callable[..., object], name: str = "") -> Verdict:
    """Write one HTML file, in which anybody can play a 3×3 player with no Python or network.

    It returns a verdict, and writes the file only if that passes. If a different file has the name,
    it is kept as NAME_old.html.
    """
    if not isinstance(filename, str | Path) or not Path(filename).name.strip(". "):
        raise InputError('The page needs a file name first, like save_page("mine.html", choose).')
    if not isinstance(name, str):
        raise InputError(f'The name is text in quotes, like name="Ada", and not {brief(name)}.')
    path = Path(filename)
    if path.suffix.lower() not in (".html", ".htm"):
        path = path.with_name(f"{path.name}.html")
    return without_our_errors(partial(_check_and_save, path, player, name))


def _check_and_save(path: Path, player: Function, name: str) -> Verdict:
    if stale := stale_name(player):
        return not_checked(did_not_run(stale))
    if is_untouched(player):
        return verdict_of(NOTHING_JUDGED, with_dots_left())
    task, first_cases = _task_for(inputs_wanted(player))
    runner = FunctionRunner(player)
    with runner.ready():
        judged = run_and_judge(first_cases, partial(task.run, runner))
        if not judged.passed:
            return explained(judged, lambda: _with_headline(task.explain(runner, judged)))
    save_text(path, _page(judged, name), replace=True)
    said = f"It holds its moves on the {len(judged.planned):,} positions that it can meet."
    return verdict_of(judged, Explanation((said,), f"Saved {path}"))


def _with_headline(failure: Explanation) -> Explanation:
    return replace(failure, headline=NOT_SAVED)


def _task_for(wanted: int) -> tuple[OnCases, list[Case]]:
    """Return a task that needs a legal move on every position met, and its first cases.

    Those are the first moves as X and as O, and their replies lead to all the others.
    """

    @cache
    def case_for(board: Board) -> Case:
        inputs = player_inputs(wanted, board, board.turn)
        is_swapped = wanted != 2 and board.turn == O
        caption = "It plays O here, so its input has the marks swapped." if is_swapped else ""
        return task.prepared(Case(inputs, empty_cells(board), board, caption, leads_to=following))

    def following(reply: Reply) -> list[Case]:
        cell = _cell_in(reply)
        return [] if cell is None else cases_after(Board(reply.case.board).play(cell))

    @cache
    def cases_after(moved: Board) -> list[Case]:
        answered = [] if moved.is_over else map(moved.play, empty_cells(moved))
        return [case_for(board) for board in answered if not board.is_over]

    def first_cases() -> list[Case]:
        return [case_for(Board()), *cases_after(Board())]

    task = OnCases(first_cases, ANY_LEGAL_MOVE, is_a_sample=True)
    return task, first_cases()


def _cell_in(reply: Reply) -> int | None:
    return move_in_reply(reply, wants_an_index=False)[0]


def _page(judged: JudgedReplies, name: str) -> str:
    """Return the HTML of the page, with the player's move on each position as a table.

    Where the player chose at random, the table has each move that was seen.
    """
    moves: dict[str, set[str]] = defaultdict(set)
    for reply in judged.replies:
        moves["".join(map(str, reply.case.board))].add(str(_cell_in(reply)))
    table = {board: "".join(sorted(cells)) for board, cells in sorted(moves.items())}
    title = " ".join(name.encode("utf-8", "replace").decode("utf-8").split())
    template = Path(__file__).with_name("saved_page.html").read_text(encoding="utf-8")
    return Template(template).substitute(
        title=escape(f"Tic-tac-toe, by {title}" if title else "Tic-tac-toe"),
        moves=json.dumps(table, separators=(",", ":")),
        lines=json.dumps(LINES),
        x=colours.COLOURS[X],
        o=colours.COLOURS[O],
        ink=colours.INK,
        faint=colours.FAINT,
        grid=colours.GRID,
        paper=colours.PAPER,
        last=colours.LAST_MOVE,
        won=colours.WINNING_LINE,
    )
