"""Judge a search by its values, and by the number of calls that it makes."""

import sys
from collections import Counter
from collections.abc import Iterator
from numbers import Real
from types import CodeType, FrameType
from typing import Any

from tictactoe.board import Board, positions
from tictactoe.calls.asking.memory import Memory
from tictactoe.calls.copies import Workshop
from tictactoe.calls.guard import Call, attempt
from tictactoe.calls.own_code import is_own
from tictactoe.calls.recursion import recursive
from tictactoe.display.panel import Part
from tictactoe.exercises.marking.cases import Attempt, Case, Standard, explain_result
from tictactoe.exercises.marking.kinds import OnCases
from tictactoe.exercises.marking.result import Result, not_right, right
from tictactoe.notation.cells import EMPTY, X
from tictactoe.players.move import Function
from tictactoe.search.minimax import value

MOST_SEARCH_CALLS = 50_000


def _values() -> Iterator[Case]:
    for board in sorted(positions(), key=lambda board: not board.is_over):  # the base cases first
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


right_values = OnCases(_values, Standard(_has_the_right_sign, _explain_value), is_search=True)


def right_values_quickly(function: Any) -> Result:
    memory = Memory(function)
    result = right_values(function)
    if not result.passed:
        return result
    calls = _search_calls(function, memory)
    counted = f"the empty board takes {calls:,} {'call' if calls == 1 else 'calls'} of the search"
    if calls > MOST_SEARCH_CALLS:
        return not_right(f"Its values are right, but {counted}. It may take {MOST_SEARCH_CALLS:,}.")
    return right(f"Its values are right on all {len(positions()):,} positions, and {counted}.")


def _search_calls(function: Function, memory: Memory) -> int:
    """How often the busiest recursive function is called, to value the empty board."""
    workshop, calls = Workshop(function), Counter[tuple[int, int]]()
    codes: dict[int, CodeType] = {}  # by their ids, because code is slow to hash

    def note(frame: FrameType, event: str, argument: object) -> None:
        caller, code = (frame.f_back or frame).f_code, frame.f_code
        codes[id(code)] = code
        calls[id(caller), id(code)] += 1

    def counted() -> None:
        search = function
        try:  # a cache that is full already would leave nothing to count
            for board in (Board("XOX/OOX/..."), Board("X../.O./..."), Board()):
                workshop.forget((list(board), board.turn), memory.changed())
            search = workshop.copy()
            workshop.allow(10**9)
        except Exception:  # Uncopyable
            memory.restore()
        sys.settrace(note)  # for this thread alone
        try:
            search([EMPTY] * 9, X)
        finally:
            sys.settrace(None)

    attempt([Call(counted, 9)])
    own = {at: code for at, code in codes.items() if is_own(code.co_filename, workshop.home)}
    searches = recursive((own[a], own[b]) for a, b in calls if a in own and b in own)
    totals = Counter[CodeType]()
    for (_, called), count in calls.items():
        totals[codes[called]] += count
    return max((totals[code] for code in searches if code.co_name.isidentifier()), default=1)
