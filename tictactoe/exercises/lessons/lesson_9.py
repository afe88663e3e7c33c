"""The exercises and questions of lesson 9, any game."""

from collections.abc import Iterator
from functools import cache
from statistics import fmean

from tictactoe.board import Board, empty_cells, positions
from tictactoe.calls.replies import Case
from tictactoe.exercises.tasks.comparisons import CLOSE_NUMBER, SAME_CELLS
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import Choice, Question
from tictactoe.notation.cells import EMPTY, O, X


def _takes() -> Iterator[Case]:
    return (Case((stones,), [stones % 3]) for stones in range(1, 1_000) if stones % 3)


def _odd_moves() -> Iterator[Case]:
    for stones in range(1, 8):
        for taken in ([], [X], [X, O, O, O]):
            yield Case((taken + [EMPTY] * stones,), [[n for n in (1, 3, 4) if n <= stones]])


@cache
def _average(board: Board) -> float:
    if board.is_over:
        return {X: 1, O: -1, None: 0}[board.winner]
    return fmean(_average(board.play(cell)) for cell in empty_cells(board))


def _averages() -> Iterator[Case]:
    for board in reversed(positions()):  # the base cases first
        if board.count(EMPTY) <= 6:
            yield Case((list(board), board.turn), [round(_average(board), 9)], board)


EXERCISES: dict[str, Exercise] = {
    "nim-take": OnCases(_takes),
    "odd-moves": OnCases(_odd_moves, SAME_CELLS, folds_suspects=True),
    "endless-playouts": OnCases(_averages, CLOSE_NUMBER, is_search=True),
}


QUESTIONS: dict[str, Question] = {
    "six-stones": Choice(
        "There are six stones, and X is to move. Who wins, with best play?",
        'print({1: "X", -1: "O"}[minimax([EMPTY] * 6, X, NIM)])',
        ("X", "O"),
        "O",
        "X has to leave five or four. Either way O can leave three, and in the tree you saw "
        "what three does to the side that faces it.",
        shows_code=False,
    ),
}
