"""The exercises and questions of lesson 3, lists and loops."""

from collections.abc import Iterator

from tictactoe.board import positions
from tictactoe.calls.replies import Case
from tictactoe.checking.player_task import AsAPlayer
from tictactoe.exercises.marking.exercise import Exercise
from tictactoe.exercises.marking.on_cases import OnCases
from tictactoe.exercises.marking.questions import Choice, Question
from tictactoe.notation.cells import EMPTY


def _moves_left() -> Iterator[Case]:
    return (Case((list(board),), [board.count(EMPTY)], board) for board in positions())


def _to_codes() -> Iterator[Case]:
    for board in positions():
        yield Case(("".join("_xo"[code] for code in board),), [list(board)], board)


EXERCISES: dict[str, Exercise] = {
    "loop-gaps": AsAPlayer("full-board"),
    "moves-left": OnCases(_moves_left),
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
