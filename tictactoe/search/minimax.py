"""Solve the 3×3 board by minimax, to give the true result of every move."""

from functools import cache

from tictactoe.board import empty_cells, other, place, winning_cells, winning_line
from tictactoe.notation.cells import EMPTY, Cells, X


@cache
def score(cells: Cells, mover: int) -> int:
    """Return the result with best play for the side to move: above 0 a win, 0 a draw, else a loss.

    A win counts 1, and 1 more for each cell left empty, so that a quicker win is worth more.
    """
    if line := winning_line(cells):
        size = 1 + cells.count(EMPTY)
        return size if cells[line[0]] == mover else -size
    return max(move_scores(cells, mover).values(), default=0)


def move_scores(cells: Cells, me: int) -> dict[int, int]:
    """Return each empty cell, with my minimax score if I play there."""
    return {cell: -score(place(cells, cell, me), other(me)) for cell in empty_cells(cells)}


def best_cell(cells: Cells, me: int) -> int:
    """Return the cell with the quickest win, or else a draw, or else the slowest loss."""
    scores = move_scores(cells, me)
    blocks = winning_cells(cells, other(me))
    # Facing two threats, all moves lose alike. Blocking one at least asks a question.
    return max(scores, key=lambda cell: (scores[cell], cell in blocks))


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def value(cells: Cells, mover: int) -> int:
    """Return the result with best play: 1 if X wins, 0 for a draw, -1 if O wins."""
    return sign(score(cells, mover)) * (1 if mover == X else -1)


def results_by_cell(cells: Cells, me: int) -> dict[int, str]:
    """Return each empty cell with its result in words, like "draw" or "wins in 2".

    The number counts the winner's own moves.
    """
    results = {}
    for cell, points in move_scores(cells, me).items():
        moves_by_both = cells.count(EMPTY) - (abs(points) - 1)
        verb = "wins" if points > 0 else "loses"
        results[cell] = f"{verb} in {(moves_by_both + 1) // 2}" if points else "draw"
    return results
