"""The exercises and questions of lesson 8, bigger boards."""

from collections.abc import Iterator, Sequence
from itertools import product

from tictactoe.board import LINES, Line, empty_cells, other, place, positions
from tictactoe.calls.replies import Case
from tictactoe.exercises.tasks.code_requirements import CALLS_ITSELF
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import Choice, Question
from tictactoe.notation.cells import EMPTY, Cells, O, X
from tictactoe.search.shapes import lines_of

WON = 10**12


def _cell_at() -> Iterator[Case]:
    for cols in range(3, 8):
        for cell in range(4 * cols):
            yield Case((*divmod(cell, cols), cols), [cell])


def _lines_through() -> Iterator[Case]:
    for rows, cols, k in product((3, 4, 5), (3, 4, 5), (3, 4)):
        lines = lines_of(rows, cols, k)
        for cell in range(rows * cols):
            yield Case((cell, rows, cols, k), [sum(cell in line for line in lines)])


def _safe_k() -> Iterator[Case]:
    for n in range(3, 11):
        safe = [k for k in range(3, n + 1) if len(lines_of(n, n, k)) < 2 ** (k - 1)]
        yield Case((n,), [min(safe, default=None)])


def _guess(cells: Cells, lines: Sequence[Line]) -> int:
    """Return lesson 8's heuristic score for a board, which is positive where X is ahead."""
    total = 0
    for line in lines:
        codes = [cells[cell] for cell in line]
        for side, points in ((X, 1), (O, -1)):
            if codes.count(side) == len(line):
                return points * WON
            if side in codes and other(side) not in codes:
                total += points * 10 ** codes.count(side)
    return total


def _look_ahead(cells: Cells, me: int, depth: int) -> int:
    guess = _guess(cells, LINES)
    if depth == 0 or abs(guess) == WON or EMPTY not in cells:
        return guess * (depth + 1)
    values = [_look_ahead(place(cells, at, me), other(me), depth - 1) for at in empty_cells(cells)]
    return max(values) if me == X else min(values)


def _depths() -> Iterator[Case]:
    lines = [list(line) for line in LINES]
    for depth in range(3):
        for board in positions()[::-20]:
            guess = _look_ahead(board, board.turn, depth)
            yield Case((list(board), board.turn, lines, depth), [guess], board)


EXERCISES: dict[str, Exercise] = {
    "look-ahead-gaps": (OnCases(_depths), CALLS_ITSELF),
    "cell-at": OnCases(_cell_at),
    "lines-through": OnCases(_lines_through, folds_suspects=True),
    "safe-k": OnCases(_safe_k),
}


QUESTIONS: dict[str, Question] = {
    "lines-on-four": Choice(
        "How many lines are there on 4×4, with four in a row?",
        "print(len(make_lines(4, 4, 4)))",
        ("8", "10", "16"),
        "10",
        "There are four rows, four columns and two diagonals.",
        shows_code=False,
    ),
}
