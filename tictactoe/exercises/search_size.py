"""Judge a search by its values, and by the number of calls that it makes."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from numbers import Real
from types import CodeType, FrameType
from typing import Any

from tictactoe.board import Board, positions
from tictactoe.display.panel import Part
from tictactoe.exercises.cases import Attempt, Case, Standard, explain_result
from tictactoe.exercises.kinds import on_cases
from tictactoe.exercises.result import Result, not_right, right
from tictactoe.notation.cells import EMPTY, X
from tictactoe.players.move import Function
from tictactoe.running.copies import Workshop
from tictactoe.running.guard import Call, attempt
from tictactoe.running.lines import is_the_readers
from tictactoe.running.stops import Stopped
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
    with suppress(Exception):
        workshop = Workshop()
        function = workshop.copy(function)  # whose caches are empty again
        workshop.allow(10**9)
    calls: Counter[CodeType] = Counter()
    running: Counter[CodeType] = Counter()
    recursive: set[CodeType] = set()

    def count(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if (
            event not in ("call", "return")
            or code.co_name.startswith("<")
            or not is_the_readers(code)
        ):
            return
        running[code] += 1 if event == "call" else -1
        calls[code] += event == "call"
        if running[code] > 1:
            recursive.add(code)
        if code in recursive and calls[code] >= MOST_SEARCH_CALLS:
            raise Stopped

    def counted() -> None:
        sys.setprofile(count)
        try:
            function([EMPTY] * 9, X)
        finally:
            sys.setprofile(None)

    attempt([Call(counted, 9)])
    return max((calls[code] for code in recursive), default=1)
