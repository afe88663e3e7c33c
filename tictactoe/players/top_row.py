"""The assignment's player, which moves only in cells A, B and C."""

from tictactoe.board import TOP_ROW, other, winning_cells
from tictactoe.notation.cells import EMPTY, MARKS
from tictactoe.players.move import Move, NoMove, situation

FREE_CELL_ORDER = (1, 0, 2)  # B, A, C, which reproduces the assignment's third sample


def top_row(board: object, me: int | None = None) -> Move:
    """Return a move in the top row: a win, or else a block, or else a free cell."""
    board, me = situation(board, me)
    for reason, side in (("win", me), ("block", other(me))):
        for cell in winning_cells(board, side):
            if cell in TOP_ROW:
                return Move(cell, reason)
    for cell in FREE_CELL_ORDER:
        if board[cell] == EMPTY:
            return Move(cell, "free cell")
    raise NoMove(f"{MARKS[me]} has no move in the top row.")
