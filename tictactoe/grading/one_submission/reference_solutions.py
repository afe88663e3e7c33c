"""Reference solutions to the workbook's and projects' helper functions.

Marking puts one in place of a student's wrong helper, so that a slip costs only its own task.
"""

from collections.abc import Sequence

from tictactoe.board import fork_cells, place, sides_with_a_line, winning_line
from tictactoe.notation.cells import LETTERS, X
from tictactoe.notation.text import as_code_grid
from tictactoe.players.move import effect
from tictactoe.players.top_row import top_row
from tictactoe.search.connect_four import LINES_OF_FOUR, landings
from tictactoe.search.minimax import value


def print_board(*cells: int) -> None:
    print(as_code_grid(cells))


def has_won(mark: int, *cells: int) -> bool:
    return mark in sides_with_a_line(cells)


def find_move(*cells: int) -> tuple[str, bool, bool]:
    """Return the assignment's move as a letter, with whether it wins and whether it blocks."""
    cell = top_row(cells, X).cell
    does = effect(cells, cell, X)
    return LETTERS[cell], does == "win", does == "block"


def winner(board: Sequence[int]) -> int | None:
    return min(sides_with_a_line(tuple(board)), default=None)


def forks(board: Sequence[int], mark: int) -> list[int]:
    return fork_cells(tuple(board), mark)


def minimax(board: Sequence[int], me: int) -> int:
    return value(tuple(board), me)


def drop(board: Sequence[int], column: int, mark: int) -> list[int]:
    return list(place(tuple(board), landings(tuple(board))[column], mark))


def four_winner(board: Sequence[int]) -> int | None:
    line = winning_line(tuple(board), LINES_OF_FOUR)
    return board[line[0]] if line else None


REFERENCE_SOLUTIONS = {
    solution.__name__: solution
    for solution in (print_board, has_won, find_move, winner, forks, minimax, drop, four_winner)
}
