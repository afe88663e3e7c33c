"""The four rules: which boards each one asks about, and which moves it allows there."""

from tictactoe.board import TOP_ROW, Board, empty_cells, other, positions, winning_cells
from tictactoe.notation import EMPTY
from tictactoe.search.minimax import move_scores, sign

RULES = ("top-row", "full-board", "never-loses", "perfect")

# The assignment wants no move here, so any answer will do. But the player has to come back.
FULL_TOP_ROW = Board("XOX/.O./...")


def boards_for(rule: str, sides: tuple[int, ...]) -> list[Board]:
    """The simplest come first. "never-loses" has no list: its boards depend on the player."""
    boards = [board for board in positions() if board.turn in sides and not board.is_over]
    return [board for board in boards if EMPTY in board[:3]] if rule == "top-row" else boards


def allowed_moves(rule: str, board: Board, side: int | None = None) -> list[int]:
    me = side or board.turn
    if rule in ("top-row", "full-board"):
        free = [cell for cell in empty_cells(board) if rule == "full-board" or cell in TOP_ROW]
        wins = [cell for cell in winning_cells(board, me) if cell in free]
        blocks = [cell for cell in winning_cells(board, other(me)) if cell in free]
        return wins or blocks or free
    results = {cell: sign(score) for cell, score in move_scores(board, me).items()}
    good_enough = max(results.values())
    if rule == "never-loses":  # a move that walks into a forced loss is where a game is lost
        good_enough = min(good_enough, 0)
    return [cell for cell, result in results.items() if result >= good_enough]
