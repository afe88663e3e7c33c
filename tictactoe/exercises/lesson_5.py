"""The exercises of lesson 5, forks."""

from collections.abc import Iterator

from tictactoe.board import Board, empty_cells, fork_cells, unfinished, winning_cells
from tictactoe.display.board_html import board_exhibit
from tictactoe.exercises.cases import Case
from tictactoe.exercises.kinds import as_a_player, on_cases
from tictactoe.exercises.result import Exercise, Result, not_right, right
from tictactoe.notation.cells import INDEXES, MARKS, O, X, cell_names
from tictactoe.players.rules import CORNERS


def _is_fork() -> Iterator[Case]:
    for board in unfinished():
        forks = fork_cells(board, board.turn)
        for cell in empty_cells(board):
            yield Case((list(board), cell, board.turn), [cell in forks], board)


def _both_fork(answer: object) -> Result:
    board = Board.parse(answer)
    for side in (X, O):
        if board.count(side) != 2:
            return not_right(board_exhibit(board), f"{MARKS[side]} needs exactly two marks.")
        if gaps := winning_cells(board, side):
            return not_right(
                board_exhibit(board), f"{MARKS[side]} already threatens {cell_names(gaps)}."
            )
    for side in (X, O):
        if not fork_cells(board, side):
            return not_right(board_exhibit(board), f"{MARKS[side]} has no fork cell here.")
    x_forks, o_forks = (cell_names(fork_cells(board, side)) for side in (X, O))
    return right(f"X can fork at {x_forks}, and O at {o_forks}.")


def _opposite() -> Iterator[Case]:
    return (Case((corner,), [8 - corner]) for corner in CORNERS)


EXERCISES: dict[str, Exercise] = {
    "is-fork": on_cases(_is_fork, names=INDEXES, is_hunt=True),
    "opposite": on_cases(_opposite),
    "patched": as_a_player("never-loses", is_hunt=True),
    "both-fork": _both_fork,
}
