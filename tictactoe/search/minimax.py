"""The true result of every move on the 3×3 board."""

from functools import cache

from tictactoe.board import empty_cells, other, place, winning_cells, winning_line
from tictactoe.notation.cells import EMPTY, Cells, X


@cache
def score(cells: Cells, mover: int) -> int:
    """How the game ends for the side to move: above 0 a win, 0 a draw, below 0 a loss.

    A win counts 1, and 1 more for each cell left empty, so that a quicker win is worth more.
    """
    if line := winning_line(cells):
        size = 1 + cells.count(EMPTY)
        return size if cells[line[0]] == mover else -size
    return max(move_scores(cells, mover).values(), default=0)


def move_scores(cells: Cells, me: int) -> dict[int, int]:
    """Each empty cell, with my score if I play there."""
    return {cell: -score(place(cells, cell, me), other(me)) for cell in empty_cells(cells)}


def best_cell(cells: Cells, me: int) -> int:
    """The quickest win, else a draw, else the slowest loss."""
    scores = move_scores(cells, me)
    blocks = winning_cells(cells, other(me))
    # Facing two threats, all moves lose alike. Blocking one at least asks a question.
    return max(scores, key=lambda cell: (scores[cell], cell in blocks))


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def value(cells: Cells, mover: int) -> int:
    """1 if X wins with best play, 0 for a draw, -1 if O wins."""
    return sign(score(cells, mover)) * (1 if mover == X else -1)


def move_results(cells: Cells, me: int) -> dict[int, str]:
    """Each empty cell, with its result in words. "In 2" counts the winner's own moves."""
    results = {}
    for cell, points in move_scores(cells, me).items():
        moves_by_both = cells.count(EMPTY) - (abs(points) - 1)
        verb = "wins" if points > 0 else "loses"
        results[cell] = f"{verb} in {(moves_by_both + 1) // 2}" if points else "draw"
    return results
