"""The exercises and questions of lesson 6, minimax."""

from collections.abc import Iterator
from functools import cache
from math import factorial

from tictactoe.board import Board, empty_cells, positions, unfinished
from tictactoe.calls.replies import Case
from tictactoe.exercises.tasks.code_requirements import CALLS_ITSELF, IS_RECURSIVE
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import Choice, Question, TreeValues
from tictactoe.exercises.tasks.search_size import RIGHT_VALUES
from tictactoe.judging.rules import RULES
from tictactoe.notation.cells import EMPTY, INDEXES


def _orders() -> Iterator[Case]:
    return (Case((n,), [factorial(n)]) for n in range(10))


def _length_from(board: Board) -> int:
    return 0 if board.is_over else 1 + _length_from(board.play(board.index(EMPTY)))


def _moves_to_end() -> Iterator[Case]:
    for board in reversed(positions()):  # the base cases first
        yield Case((list(board), board.turn), [_length_from(board)], board)


def _best_for() -> Iterator[Case]:
    for board in unfinished():
        if board.count(EMPTY) <= 6:
            yield Case(
                (list(board), board.turn), RULES["perfect"].allowed(board, board.turn), board
            )


@cache
def _draws(board: Board) -> int:
    if board.is_over:
        return int(board.winner is None)
    return sum(_draws(board.play(cell)) for cell in empty_cells(board))


def _count_draws() -> Iterator[Case]:
    for board in reversed(positions()):  # the base cases first
        if board.count(EMPTY) <= 6:
            yield Case((list(board), board.turn), [_draws(board)], board)


EXERCISES: dict[str, Exercise] = {
    "minimax-gaps": (RIGHT_VALUES, CALLS_ITSELF),
    "orders": (OnCases(_orders), IS_RECURSIVE),
    "moves-to-end": (OnCases(_moves_to_end, names=INDEXES), IS_RECURSIVE),
    "best-for": OnCases(_best_for, names=INDEXES, folds_suspects=True, is_search=True),
    "count-draws": OnCases(_count_draws, is_search=True),
}


QUESTIONS: dict[str, Question] = {
    "tree-ahead": TreeValues("XOO/.OX/.X."),
    "first-move": Choice(
        "With best play on both sides, which first move wins for X?",
        "values = [minimax(after([EMPTY] * 9, cell, X), O) for cell in [0, 1, 4]]\n"
        'print("none of them" if values == [0, 0, 0] else values)',
        ("a corner", "a side", "the centre", "none of them"),
        "none of them",
        "Each is worth 0. Between perfect players the game is always drawn, "
        "which is why you could not win in lesson 1.",
        shows_code=False,
    ),
}
