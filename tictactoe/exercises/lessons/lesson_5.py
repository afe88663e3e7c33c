"""The exercises and questions of lesson 5, forks."""

from collections.abc import Iterator

from tictactoe.board import Board, empty_cells, fork_cells, other, unfinished, winning_cells
from tictactoe.calls.replies import Case
from tictactoe.display.board_html import board_exhibit
from tictactoe.display.panel import Part
from tictactoe.exercises.tasks.comparisons import SAME_CELLS, without_threats
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.on_a_board import OnABoard
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import Choice, Question
from tictactoe.judging.player_task import AsAPlayer
from tictactoe.notation.cells import INDEXES, MARKS, O, X, cell_names
from tictactoe.players.rules import CORNERS


def _is_fork() -> Iterator[Case]:
    for board in unfinished():
        forks = fork_cells(board, board.turn)
        for cell in empty_cells(board):
            yield Case((list(board), cell, board.turn), [cell in forks], board)


def _can_both_fork(board: Board) -> bool:
    return all(
        board.count(side) == 2 and fork_cells(board, side) and not winning_cells(board, side)
        for side in (X, O)
    )


def _about_the_forks(board: Board) -> list[Part]:
    for side in (X, O):
        if board.count(side) != 2:
            return [board_exhibit(board), f"{MARKS[side]} needs exactly two marks."]
        if gaps := winning_cells(board, side):
            return [board_exhibit(board), f"{MARKS[side]} already threatens {cell_names(gaps)}."]
    for side in (X, O):
        if not fork_cells(board, side):
            return [board_exhibit(board), f"{MARKS[side]} has no fork cell here."]
    x_forks, o_forks = (cell_names(fork_cells(board, side)) for side in (X, O))
    return [f"X can fork at {x_forks}, and O at {o_forks}."]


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
    "is-fork": OnCases(_is_fork, names=INDEXES, folds_suspects=True),
    "opposite": OnCases(_opposite),
    "patched": AsAPlayer("never-loses", folds_suspects=True),
    "both-fork": OnABoard(_can_both_fork, _about_the_forks),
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
