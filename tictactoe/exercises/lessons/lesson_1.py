"""The exercises and questions of lesson 1, the board."""

from collections.abc import Iterator
from itertools import product

from tictactoe.board import Board, positions
from tictactoe.calls.replies import Case
from tictactoe.display.board_html import board_exhibit
from tictactoe.display.panel import Part
from tictactoe.errors import InputError
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.on_a_board import OnABoard
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import TRUE_OR_FALSE, Choice, Question
from tictactoe.notation.cells import EMPTY, LETTERS, O, X, cell_names

WANTED_BOARD = Board("O.X/.X./...")


def _in_codes(answer: object) -> Board:
    if not isinstance(answer, str) or not set(answer.split()) <= {"0", "1", "2"}:
        raise InputError('Use 0, 1 and 2, in quotes and with spaces, like "1 1 0 2 0 0 0 2 0".')
    return Board.parse(answer)


def _about_the_codes(board: Board) -> list[Part]:
    if differ := [cell for cell in range(9) if board[cell] != WANTED_BOARD[cell]]:
        advice = f"Look again at {cell_names(differ, 'and')}."
        return ["Your codes make this board.", board_exhibit(board), advice]
    return ["That is the board."]


def _has_room() -> Iterator[Case]:
    return (Case(row, [EMPTY in row]) for row in product(range(3), repeat=3))


def _first_free() -> Iterator[Case]:
    rows = product(range(3), repeat=3)
    return (Case(row, [LETTERS[row.index(EMPTY)]]) for row in rows if EMPTY in row)


def _has_won() -> Iterator[Case]:
    for board in positions():
        for mark in (X, O):
            yield Case((mark, *board), [board.winner == mark], board)


EXERCISES: dict[str, Exercise] = {
    "has-won": OnCases(_has_won),
    "board-codes": OnABoard(lambda board: board == WANTED_BOARD, _about_the_codes, _in_codes),
    "has-room": OnCases(_has_room),
    "first-free": OnCases(_first_free, folds_suspects=True),
}


QUESTIONS: dict[str, Question] = {
    "winning-test": Choice(
        "What will this print?",
        "a, b, c = 1, 1, 0\nprint(a == 1 and b == 1 and c == 0)",
        TRUE_OR_FALSE,
        "True",
        "X has A and B, and C is empty, so all three tests are true. That is a winning move.",
    ),
}
