"""A player that moves where one side is furthest ahead: a tempting idea that can lose."""

from tictactoe.board import LINES, Line
from tictactoe.notation.cells import EMPTY, O, X, line_name
from tictactoe.players.move import Move, effect, situation

POINTS = {EMPTY: 0, X: -1, O: 1}


def triple_sums(board: object, me: int | None = None) -> Move:
    """Return a move in the first unfilled line whose sum of marks is furthest from zero."""
    cells, me = situation(board, me)

    def lead(line: Line) -> int:
        return abs(sum(POINTS[cells[cell]] for cell in line))

    line = max((line for line in LINES if any(cells[cell] == EMPTY for cell in line)), key=lead)
    cell = next(cell for cell in line if cells[cell] == EMPTY)
    return Move(cell, effect(cells, cell, me) or f"most extreme sum, in {line_name(line)}")
