"""The exercises and questions of lesson 5, forks."""

from collections.abc import Iterator

from tictactoe.board import Board, empty_cells, fork_cells, other, unfinished, winning_cells
from tictactoe.display.board_html import board_exhibit
from tictactoe.exercises.marking.cases import SAME_CELLS, Case, without_threats
from tictactoe.exercises.marking.kinds import AsAPlayer, OnCases
from tictactoe.exercises.marking.questions import Choice, Question
from tictactoe.exercises.marking.result import Exercise, Result, not_right, right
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


def _safe_threats() -> Iterator[Case]:
    for board in without_threats():
        me = board.turn
        if fork_cells(board, me):
            continue  # rule 3 would have come first
        safe = []
        for cell in empty_cells(board):
            after = board.play(cell)
            answers = winning_cells(after, me)
            if answers and answers[0] not in fork_cells(after, other(me)):
                safe.append(cell)
        yield Case((list(board), me), [safe], board)


EXERCISES: dict[str, Exercise] = {
    "safe-threats": OnCases(_safe_threats, SAME_CELLS, names=INDEXES),
    "is-fork": OnCases(_is_fork, names=INDEXES, is_hunt=True),
    "opposite": OnCases(_opposite),
    "patched": AsAPlayer("never-loses", is_hunt=True),
    "both-fork": _both_fork,
}


QUESTIONS: dict[str, Question] = {
    "same-list": Choice(
        "What will this print?",
        "row = [0, 0, 0]\ntrial = row\ntrial[0] = 1\nprint(row)",
        ("[0, 0, 0]", "[1, 0, 0]"),
        "[1, 0, 0]",
        "trial = row does not make a second list. It gives the same list a second name.",
    ),
}
