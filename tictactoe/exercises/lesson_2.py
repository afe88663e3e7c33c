"""The exercises of lesson 2, the if/else chain."""

from collections.abc import Iterator

from tictactoe.board import TOP_ROW, positions, winning_cells
from tictactoe.checking.rules import RULES, top_row_boards
from tictactoe.exercises.cases import Case
from tictactoe.exercises.kinds import on_cases
from tictactoe.exercises.result import Exercise
from tictactoe.notation.cells import LETTERS, O, X


def _wins_at_b() -> Iterator[Case]:
    return (Case(tuple(board), [1 in winning_cells(board, X)], board) for board in positions())


def _find_block() -> Iterator[Case]:
    for board in top_row_boards():
        blocks = [cell for cell in winning_cells(board, O) if cell in TOP_ROW]
        yield Case(tuple(board), [LETTERS[cell] for cell in blocks] or [""], board)


def _bottom_row() -> Iterator[Case]:
    for board in top_row_boards():
        flipped = board[6:] + board[3:6] + board[:3]
        letters = [LETTERS[6 + cell] for cell in RULES["top-row"].allowed(board, X)]
        yield Case(flipped, letters, flipped)


EXERCISES: dict[str, Exercise] = {
    "wins-at-b": on_cases(_wins_at_b),
    "find-block": on_cases(_find_block, is_hunt=True),
    "bottom-row": on_cases(_bottom_row),
}
