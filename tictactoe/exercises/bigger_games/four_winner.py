"""The Connect Four project's task of telling who has won."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tictactoe.board import place
from tictactoe.calls.best_effort import best_effort
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.display.board_html import grid_exhibit
from tictactoe.exercises.bigger_games.moves import stored
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.judging.judge import JudgedReplies
from tictactoe.judging.verdict import Explanation
from tictactoe.notation.cells import EMPTY, MARKS, Cells, O, X, listed
from tictactoe.search.connect_four import COLUMNS, LINES_OF_FOUR


def case_of(cells: Cells) -> Case:
    lines = [
        (a, b, c, d)
        for a, b, c, d in LINES_OF_FOUR
        if EMPTY != cells[a] == cells[b] == cells[c] == cells[d]
    ]
    if not lines:
        return Case((list(cells),), [None], cells, "Nobody has four in a row.", COLUMNS)
    winner, held = cells[lines[0][0]], sorted({cell for line in lines for cell in line})
    caption = f"{MARKS[winner]} holds {listed(map(str, held), 'and')}"
    if len({b - a for a, b, _, _ in lines}) > 1:
        caption += ", which make more than one line"
    elif len(lines) > 1:
        caption += f": {len(held)} in a row"
    return Case((list(cells),), [winner], cells, f"{caption}.", COLUMNS)


def _cases() -> Iterator[Case]:
    return (case_of(tuple(map(int, codes))) for codes in stored("four_winner"))


class FourWinner(OnCases):
    """The task of naming the winner, whose feedback shows the fewest pieces that fool the code."""

    def explain(self, runner: FunctionRunner, judged: JudgedReplies) -> Explanation:
        said = super().explain(runner, judged)
        if not said.failed_call:
            return said
        reply = said.failed_call.reply
        if (
            reply.case.right != [None]
            or type(reply.result) is not int
            or reply.result not in (X, O)
        ):
            return said
        with runner.ready():
            fewest = best_effort(partial(_fewest_pieces, runner, reply))
        if not fewest or fewest == reply.case.board or not any(fewest):
            return said
        more = f"It still returns {reply.result} when only these pieces are left:"
        return replace(said, parts=(*said.parts, more, grid_exhibit(fewest, COLUMNS)))


def _fewest_pieces(runner: FunctionRunner, reply: Reply) -> Cells:
    """Return the board without any piece that the function's wrong answer does not depend on."""
    cells = reply.case.board
    for at in [at for at, code in enumerate(cells) if code != EMPTY]:
        if runner.reply(case_of(place(cells, at, EMPTY))).result == reply.result:
            cells = place(cells, at, EMPTY)
    return cells


four_winner = FourWinner(_cases)
