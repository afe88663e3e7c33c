"""The exercises and questions of lesson 11, tree search."""

from collections.abc import Iterator
from itertools import product
from math import log, sqrt

from tictactoe.board import Board, empty_cells, other, unfinished
from tictactoe.calls.replies import Case
from tictactoe.exercises.tasks.comparisons import CLOSE_NUMBER, RIGHT_RESULT, naming_slips
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import Choice, Question
from tictactoe.notation.cells import Cells, O, X

VALUE_OF_WIN = {X: 1, O: -1}


def _worths() -> Iterator[Case]:
    return (Case((side, n), [n * VALUE_OF_WIN[side]]) for side, n in product((X, O), (1, -1, 0)))


def _appeal(total: float, tries: int, in_the_log: int) -> float:
    return total / tries + 1.4 * sqrt(log(in_the_log) / tries)


def _appeals() -> Iterator[Case]:
    for tries, others, total in product((1, 2, 5, 40), (6, 19, 500), (1, 0, -1)):
        visits, totals = {"top": tries + others, "C": tries}, {"top": 3, "C": total}
        yield Case(("top", "C", visits, totals), [_appeal(total, tries, tries + others)])


def _gains_on(path: list[Cells], ending: int) -> list[int]:
    return [ending * VALUE_OF_WIN[other(Board(cells).turn)] for cells in path]


def _gains() -> Iterator[Case]:
    for start, length, ending in product(unfinished()[:400:40], (3, 1, 2, 4), (1, -1, 0)):
        path = [start]
        while len(path) < length and not path[-1].is_over:
            path.append(path[-1].play(empty_cells(path[-1])[-1]))
        if not path[-1].is_over:  # or not every ending could follow
            boards = [tuple(board) for board in path]
            yield Case((boards, ending), [_gains_on(boards, ending)])


def _counted(path: list[str], visits: dict[str, int]) -> dict[str, int]:
    return visits | {board: visits.get(board, 0) + 1 for board in path}


def _countings() -> Iterator[Case]:
    paths = (["top", "C"], ["top"], ["top", "E"], ["top", "C", "CI"], ["top", "E", "ED", "EDG"])
    trees = (
        {"top": 1},
        dict[str, int](),
        {"top": 3, "C": 1, "E": 1},
        {"top": 9, "C": 2, "E": 6, "ED": 4},
    )
    return (Case((path, tree), [_counted(path, tree)]) for tree, path in product(trees, paths))


EXERCISES: dict[str, Exercise] = {
    "worth-for": OnCases(
        _worths,
        naming_slips(
            RIGHT_RESULT,
            {"a draw counts as a loss": lambda side, ending: ending * VALUE_OF_WIN[side] or -1},
        ),
        folds_suspects=True,
    ),
    "appeal": OnCases(
        _appeals,
        naming_slips(
            CLOSE_NUMBER,
            {
                "the choice's own visits are in the logarithm": lambda _, at, visits, totals: (
                    _appeal(totals[at], visits[at], visits[at])
                )
            },
        ),
    ),
    "gains": OnCases(
        _gains,
        naming_slips(
            RIGHT_RESULT,
            {
                "every board counts for X": lambda path, ending: [ending] * len(path),
                "the list is backwards": lambda path, ending: _gains_on(path, ending)[::-1],
                "each board counts for the side that is to move": lambda path, ending: _gains_on(
                    path, -ending
                ),
            },
        ),
    ),
    "counted": OnCases(
        _countings,
        naming_slips(
            RIGHT_RESULT,
            {"only the last board is counted": lambda path, visits: _counted(path[-1:], visits)},
        ),
    ),
}


QUESTIONS: dict[str, Question] = {
    "same-average": Choice(
        "Two moves both average 0.2. One has had 5 playouts and one 50. Which is tried next?",
        'print("the one with 5" if balanced(1, 5, 55) > balanced(10, 50, 55) else "the other")',
        ("the one with 5", "the one with 50"),
        "the one with 5",
        "Their averages are equal, so the bonus decides, and it is bigger after fewer tries.",
        shows_code=False,
    ),
    "whose-gain": Choice(
        "X plays E, O replies D, and the playout from there is won by X. What is added to the "
        "total of the board after O's D?",
        "path = [puzzle, after(puzzle, 4), after(after(puzzle, 4), 3)]\n"
        "gained = {}\n"
        "report(path, 1 * VALUE_OF_WIN[3 - turn(path[-1])], {}, gained)\n"
        'print({1: "+1", -1: "−1"}[gained[path[-1]]])',
        ("+1", "−1"),
        "−1",
        "A board's total is kept for the side that has just moved, since that side chose it. "
        "Here that is O, and O lost.",
        shows_code=False,
    ),
}
