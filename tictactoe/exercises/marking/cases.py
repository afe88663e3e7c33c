"""A case on which an exercise tries a function, and the usual way to judge the result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isclose
from typing import Any, NamedTuple, cast

from tictactoe.board import Board, threats, unfinished
from tictactoe.display.panel import Part
from tictactoe.errors import brief
from tictactoe.game import Game
from tictactoe.notation.cells import Cells, O, X, is_whole_number, listed


class Case(NamedTuple):
    inputs: tuple[object, ...]
    right: Sequence[Any]  # every result that counts as right
    board: Cells | None = None
    caption: str = ""
    cols: int = 3
    game: Game | None = None  # that led to the board


class Attempt(NamedTuple):
    case: Case
    inputs: tuple[object, ...]  # as the function left them
    result: object
    printed: str


@dataclass(frozen=True)
class Standard:
    """How to tell a right attempt, and what to say of a wrong one."""

    is_met: Callable[[Attempt], bool]
    explain: Callable[[Attempt], list[Part]]
    wants_a_result: bool = True  # and not something printed
    blames_the_return: bool = True  # and not what it did on the way
    game_to_replay: Callable[[Attempt], Game | None] = lambda attempt: attempt.case.game


def _comparable(result: object) -> object:
    if isinstance(result, tuple):
        return list(result)
    return result.lower() if isinstance(result, str) else result


def _is_a_right_result(attempt: Attempt) -> bool:
    return _comparable(attempt.result) in map(_comparable, attempt.case.right)


def explain_result(attempt: Attempt, wanted: str = "") -> list[Part]:
    result, right = attempt.result, attempt.case.right
    wanted = wanted or listed([*map(brief, right[:7]), *["another such"] * (len(right) > 7)])
    if result is None and None not in right:
        why = "A function gives None at return None, and also if it ends with no return."
        why += " Printing is not returning." if attempt.printed else ""
        return [f"It returned nothing (None), and should return {wanted}. {why}"]
    if callable(result):
        return ["It returned a function, and not that function's answer. Call it, with brackets."]
    is_quoted = isinstance(result, str) and result in map(str, right)
    advice = " Leave out the quotes." if is_quoted else ""
    return [f"It returned {brief(result)}, and should return {wanted}.{advice}"]


RIGHT_RESULT = Standard(_is_a_right_result, explain_result)


def _is_a_right_move(attempt: Attempt) -> bool:
    return is_whole_number(attempt.result) and attempt.result in attempt.case.right


RIGHT_MOVE = Standard(_is_a_right_move, explain_result)


def _is_close(attempt: Attempt) -> bool:
    return isclose(cast(float, attempt.result), attempt.case.right[0], abs_tol=1e-6)


CLOSE_NUMBER = Standard(_is_close, explain_result)


def _has_the_same_cells(attempt: Attempt) -> bool:
    [wanted] = attempt.case.right
    is_a_list = isinstance(attempt.result, list | tuple | set)
    return is_a_list and sorted(cast(list[int], attempt.result)) == sorted(wanted)


SAME_CELLS = Standard(_has_the_same_cells, explain_result)  # in any order


def without_threats() -> list[Board]:
    return [board for board in unfinished() if not threats(board, X) and not threats(board, O)]
