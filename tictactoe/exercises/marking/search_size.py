"""Judge a search by its values, and by the number of calls that it makes."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from numbers import Real
from types import CodeType, FrameType
from typing import Any

from tictactoe.board import Board, positions
from tictactoe.calls.copies import Workshop
from tictactoe.calls.guard import Call, attempt
from tictactoe.calls.own_code import is_own
from tictactoe.calls.reach import home_of
from tictactoe.calls.recursion import recursive
from tictactoe.display.panel import Part
from tictactoe.exercises.marking.cases import Attempt, Case, Standard, explain_result
from tictactoe.exercises.marking.kinds import on_cases
from tictactoe.exercises.marking.result import Result, not_right, right
from tictactoe.notation.cells import EMPTY, X
from tictactoe.players.move import Function
from tictactoe.search.minimax import value

MOST_SEARCH_CALLS = 20_000


def _values() -> Iterator[Case]:
    for board in reversed(positions()):  # the base cases first
        yield Case((list(board), board.turn), [value(board, board.turn)], board)


def _has_the_right_sign(attempt: Attempt) -> bool:
    result = attempt.result
    if not isinstance(result, Real) or isinstance(result, bool):
        return False
    [wanted] = attempt.case.right
    return float(result) == 0 if wanted == 0 else float(result) * wanted > 0


def _explain_value(attempt: Attempt) -> list[Part]:
    [wanted] = attempt.case.right
    number = {1: "a number above 0", 0: "0", -1: "a number below 0"}[wanted]
    ending = {1: "X wins", 0: "it is a draw", -1: "O wins"}[wanted]
    is_over = Board(attempt.case.board).is_over
    return explain_result(
        attempt, f"{number}, because {ending}{'' if is_over else ' with best play'}"
    )


right_values = on_cases(_values, Standard(_has_the_right_sign, _explain_value))


def right_values_quickly(function: Any) -> Result:
    result = right_values(function)
    if not result.passed:
        return result
    calls = _search_calls(function)
    if calls >= MOST_SEARCH_CALLS:
        return not_right(
            f"Its values are right, but the empty board takes {MOST_SEARCH_CALLS:,} calls of the "
            "search or more. It has to take fewer."
        )
    counted = f", and the empty board takes {calls:,} calls of the search" if calls > 1 else ""
    return right(f"Its values are right on all {len(positions()):,} positions{counted}.")


def _search_calls(function: Function) -> int:
    """How often the busiest recursive function is called, to value the empty board."""
    calls: Counter[tuple[CodeType, CodeType]] = Counter()  # by the caller and the called
    home, inputs = home_of(function), ([EMPTY] * 9, X)

    def count(frame: FrameType, event: str, _: object) -> None:
        if frame.f_back and is_own(frame.f_code.co_filename, home):
            calls[frame.f_back.f_code, frame.f_code] += 1

    def counted() -> None:
        search, workshop = function, Workshop(function)
        with suppress(Exception):
            workshop.forget(inputs)
            search = workshop.copy()
            workshop.allow(10**9)
        sys.settrace(count)
        try:
            search(*inputs)
        finally:
            sys.settrace(None)

    attempt([Call(counted, 9)])
    searches = [code for code in recursive(calls) if not code.co_name.startswith("<")]
    totals = [sum(n for (_, called), n in calls.items() if called is code) for code in searches]
    return max(totals, default=1)
