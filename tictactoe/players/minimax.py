"""The perfect player, which uses minimax."""

from tictactoe.players.move import Move, effect, situation
from tictactoe.search.minimax import best_cell, results_by_cell


def minimax(board: object, me: int | None = None) -> Move:
    """Return the move with the quickest win, or else a draw, or else the slowest loss."""
    cells, side = situation(board, me)
    cell = best_cell(cells, side)
    return Move(cell, effect(cells, cell, side) or results_by_cell(cells, side)[cell])
