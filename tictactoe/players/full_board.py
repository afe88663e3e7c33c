"""The player that wins or blocks anywhere on the board."""

from tictactoe.board import other, winning_cells
from tictactoe.notation.cells import EMPTY
from tictactoe.players.move import Move, situation


def full_board(board: object, me: int | None = None) -> Move:
    """Return a winning move, or else a block, or else the first free cell."""
    board, me = situation(board, me)
    if wins := winning_cells(board, me):
        return Move(wins[0], "win")
    if blocks := winning_cells(board, other(me)):
        return Move(blocks[0], "block")
    return Move(board.index(EMPTY), "free cell")
