"""The exercises and questions of lesson 1, the board."""

from collections.abc import Iterator
from itertools import product

from tictactoe.board import Board, positions, unfinished
from tictactoe.display.board_html import board_exhibit
from tictactoe.exercises.marking.cases import Case
from tictactoe.exercises.marking.kinds import OnCases
from tictactoe.exercises.marking.questions import TRUE_OR_FALSE, Choice, Question
from tictactoe.exercises.marking.result import Exercise, Result, not_right, right
from tictactoe.notation.cells import EMPTY, LETTERS, O, X, cell_names


def _board_codes(answer: object) -> Result:
    if not isinstance(answer, str) or not set(answer.split()) <= {"0", "1", "2"}:
        return not_right('Use 0, 1 and 2, in quotes and with spaces, like "1 1 0 2 0 0 0 2 0".')
    board, wanted = Board.parse(answer), Board.parse("O.X/.X./...")
    if differ := [cell for cell in range(9) if board[cell] != wanted[cell]]:
        advice = f"Look again at {cell_names(differ, 'and')}."
        return not_right("Your codes make this board.", board_exhibit(board), advice)
    return right("That is the board.")


def _has_room() -> Iterator[Case]:
    return (Case(row, [EMPTY in row]) for row in product(range(3), repeat=3))


def _first_free() -> Iterator[Case]:
    rows = product(range(3), repeat=3)
    return (Case(row, [LETTERS[row.index(EMPTY)]]) for row in rows if EMPTY in row)


def _whose_turn() -> Iterator[Case]:
    return (Case(tuple(board), [board.turn], board) for board in unfinished())


def _has_won() -> Iterator[Case]:
    for board in positions():
        for mark in (X, O):
            yield Case((mark, *board), [board.winner == mark], board)


EXERCISES: dict[str, Exercise] = {
    "has-won": OnCases(_has_won),
    "board-codes": _board_codes,
    "has-room": OnCases(_has_room),
    "first-free": OnCases(_first_free, is_hunt=True),
    "whose-turn": OnCases(_whose_turn),
}


QUESTIONS: dict[str, Question] = {
    "all-true": Choice(
        "What will this print?",
        "print(a == 1 and b == 1 and c == 0)",
        TRUE_OR_FALSE,
        "True",
        "X has A and B, and C is empty, so all three tests are true. That is a winning move.",
    ),
    "winning-test": Choice(
        "What will this print?",
        "a, b, c = 1, 1, 0\nprint(a == 1 and b == 1 and c == 0)",
        TRUE_OR_FALSE,
        "True",
        "X has A and B, and C is empty, so all three tests are true. That is a winning move.",
    ),
    "total": Choice(
        "X and O have each moved twice. What do the nine codes add up to?",
        "print(1 + 2 + 1 + 2)",
        ("4", "5", "6"),
        "6",
        "Each X adds 1 and each O adds 2, so every pair of moves adds 3.",
        shows_code=False,
    ),
}
