"""Produce the exact text of the assignment's one-move dialogue."""

from tictactoe.board import Board, place, sides_with_a_line
from tictactoe.notation.cells import MARKS, X
from tictactoe.notation.text import as_code_grid, as_codes
from tictactoe.players.move import NoMove, Player, effect

PROMPT = "Enter board state as 9 integers, 0-2:"
SAMPLES = tuple(map(Board, ("1 1 0 2 0 0 0 2 0", "1 0 0 0 2 0 0 2 1", "0 0 2 0 0 0 1 0 0")))
ENDINGS = {"win": " to win!", "block": " to block.", "": ""}
NEW_BOARD = "New board:"


def reply(board: Board, player: Player) -> str:
    """Return all that the assignment's program prints once it has read the board."""
    lines = ["Current board:", as_code_grid(board)]
    if board.is_over:
        return "\n".join([*lines, how_it_ended(board)])
    try:
        move = player(board, X)
    except NoMove as why:
        return "\n".join([*lines, str(why)])
    lines.append(f"X moves to {move.letter}{ENDINGS[effect(board, move.cell, X)]}")
    return "\n".join([*lines, NEW_BOARD, as_code_grid(place(board, move.cell, X))])


def dialogue(board: Board, player: Player) -> str:
    """Return the whole dialogue as a terminal shows it: prompt, typed line and reply."""
    return "\n".join([PROMPT, as_codes(board), reply(board, player)])


def how_it_ended(board: Board) -> str:
    if len(sides_with_a_line(board)) == 2:
        return "The game is over: both X and O have three in a row."
    if board.winner:
        return f"The game is over: {MARKS[board.winner]} has won."
    return "The game is over: it is a draw."
