"""The exercises of lesson 8, bigger boards."""

from collections.abc import Iterator
from itertools import product

from tictactoe.exercises.cases import Case
from tictactoe.exercises.kinds import on_cases
from tictactoe.exercises.result import Exercise
from tictactoe.search.shapes import lines_of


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


EXERCISES: dict[str, Exercise] = {
    "cell-at": on_cases(_cell_at),
    "lines-through": on_cases(_lines_through, is_hunt=True),
    "safe-k": on_cases(_safe_k),
}
