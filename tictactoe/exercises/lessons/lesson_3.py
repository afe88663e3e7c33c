"""The exercises and questions of lesson 3, lists and loops."""

from collections.abc import Iterator

from tictactoe.board import LINES, positions
from tictactoe.calls.replies import Case
from tictactoe.dialogue import SAMPLES
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import Choice, Question
from tictactoe.judging.player_task import AsAPlayer
from tictactoe.notation.cells import EMPTY, INDEXES, O, X


def _moves_left() -> Iterator[Case]:
    return (Case((list(board),), [board.count(EMPTY)], board) for board in positions())


def _lines_through() -> Iterator[Case]:
    return (Case((cell,), [sum(cell in line for line in LINES)]) for cell in range(9))


def _first_empty() -> Iterator[Case]:
    for board in (*SAMPLES, *positions()[::7]):
        for cells in ([3, 4, 5], [0, 1, 2], [8, 6, 2, 0], [4]):
            first = next((cell for cell in cells if board[cell] == EMPTY), None)
            yield Case((list(board), cells), [first], board)


def _cells_of() -> Iterator[Case]:
    for board in (*SAMPLES, *positions()):
        for mark in (X, O):
            yield Case((list(board), mark), [[at for at in range(9) if board[at] == mark]], board)


def _to_codes() -> Iterator[Case]:
    for board in positions():
        yield Case(("".join("_xo"[code] for code in board),), [list(board)], board)


EXERCISES: dict[str, Exercise] = {
    "loop-gaps": AsAPlayer("full-board"),
    "moves-left": OnCases(_moves_left),
    "count-lines": OnCases(_lines_through),
    "first-empty": OnCases(_first_empty, names=INDEXES),
    "cells-of": OnCases(_cells_of, names=INDEXES),
    "line-table": AsAPlayer("full-board", folds_suspects=True),
    "one-pass": AsAPlayer("full-board", folds_suspects=True),
    "to-codes": OnCases(_to_codes),
}


QUESTIONS: dict[str, Question] = {
    "index-six": Choice(
        "What will this print?",
        "print(LETTERS[6], board[6])",
        ("F 0", "G 1", "G 0"),
        "G 1",
        "Counting from 0, index 6 is the seventh place. That is G, and X has it.",
    ),
    "o-gap": Choice(
        "O has D and E. What will this print?",
        "print(find_gap(board, O))",
        ("2", "5", "6", "None"),
        "5",
        "The gap is F. It is in place 2 of the middle row, and that place holds index 5.",
    ),
}
