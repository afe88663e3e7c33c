"""The perfect player."""

from tictactoe.players.move import Move, effect, situation
from tictactoe.search.minimax import best_cell, move_results


def minimax(board: object, me: int | None = None) -> Move:
    """Take the quickest win, else a draw, else the slowest loss."""
    cells, side = situation(board, me)
    cell = best_cell(cells, side)
    return Move(cell, effect(cells, cell, side) or move_results(cells, side)[cell])
