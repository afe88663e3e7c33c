"""The exercises and questions of lesson 12, a judge that is learnt."""

from collections.abc import Iterator
from itertools import product

from tictactoe.board import LINES, other, positions, unfinished
from tictactoe.calls.replies import Case, Reply
from tictactoe.exercises.tasks.comparisons import (
    RIGHT_RESULT,
    Comparison,
    explain_result,
    naming_slips,
)
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import Choice, Question
from tictactoe.notation.cells import EMPTY, X
from tictactoe.search.minimax import value

Weights = dict[str, float]


def _negamax_values() -> Iterator[Case]:
    for board in reversed(positions()):  # the base cases first
        if board.count(EMPTY) <= 6:
            for_x = value(board, board.turn)
            yield Case((tuple(board),), [for_x if other(board.turn) == X else -for_x], board)


def _live_lines() -> Iterator[Case]:
    for board, marks in product(unfinished()[::9], (1, 2)):
        for side in (board.turn, other(board.turn)):
            held = [[board[at] for at in line] for line in LINES]
            count = sum(codes.count(side) == marks and other(side) not in codes for codes in held)
            yield Case((tuple(board), side, marks), [count], board)


def _nudged(weights: Weights, counts: dict[str, int], error: float, rate: float) -> Weights:
    return {name: weights[name] + rate * error * counts[name] for name in weights}


def _nudges() -> Iterator[Case]:
    starts: list[Weights] = [{"my 1": 0, "your 2": 0}, {"my 1": 0.25, "your 2": -1}]
    countings = ({"my 1": 3, "your 2": 1}, {"my 1": 0, "your 2": 2})
    for inputs in product(starts, countings, (1, -0.5, 0), (0.5, 0.25)):
        yield Case(inputs, [_nudged(*inputs)])


def _has_close_weights(reply: Reply) -> bool:
    [wanted], weights = reply.case.right, reply.result
    if not isinstance(weights, dict) or weights.keys() != wanted.keys():
        return False
    return all(
        isinstance(weights[name], int | float) and abs(weights[name] - wanted[name]) < 1e-6
        for name in wanted
    )


EXERCISES: dict[str, Exercise] = {
    "negamax": OnCases(_negamax_values, is_search=True),
    "live-lines": OnCases(_live_lines, RIGHT_RESULT, folds_suspects=True),
    "nudged-weights": OnCases(
        _nudges,
        naming_slips(
            Comparison(_has_close_weights, explain_result),
            {
                "the error points the wrong way": lambda weights, counts, error, rate: _nudged(
                    weights, counts, -error, rate
                ),
                "the counts are left out": lambda weights, _, error, rate: _nudged(
                    weights, dict.fromkeys(weights, 1), error, rate
                ),
            },
        ),
    ),
}


QUESTIONS: dict[str, Question] = {
    "biggest-weight": Choice(
        "On 5×5, which weight will end up furthest from 0?",
        "learnt = history_of(BIG, 0.01, 300)[300]\n"
        "print(max(learnt, key=lambda name: abs(learnt[name])))",
        ("my 1", "my 3", "your 3"),
        "your 3",
        "I have just moved, so it is your turn. Your line of three wins at once. "
        "Mine can still be blocked.",
        shows_code=False,
    ),
}
