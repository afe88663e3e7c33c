"""The two usual kinds of exercise: a function tried on all its cases, and a player."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any

from tictactoe.checking.verdict import check
from tictactoe.checking.words.errors import error_with_line
from tictactoe.checking.words.misses import printed_parts
from tictactoe.display.board_html import board_exhibit
from tictactoe.display.panel import code
from tictactoe.display.progress import progress_bar
from tictactoe.exercises.result import Exercise, Result, not_right, right, with_dots_left
from tictactoe.notation.cells import LETTERS, Cells, listed
from tictactoe.notation.errors import brief
from tictactoe.players.adapter import inputs_wanted
from tictactoe.running.guard import Call, Outcome, attempt


@dataclass(frozen=True)
class Case:
    inputs: tuple[object, ...]
    right: Sequence[object]  # every result that counts as right
    board: Cells | None = None


def as_a_player(rule: str, is_hunt: bool = False) -> Exercise:
    def mark(function: Any) -> Result:
        if inputs_wanted(function) != 2:
            return not_right("Keep both inputs, (board, me), so that it can play either side.")
        verdict = check(function, rule)
        panel = verdict._panel()
        return right(panel.headline) if verdict else not_right(panel.headline, *panel.details)

    return mark


def on_cases(
    make_cases: Callable[[], Iterable[Case]], names: str = LETTERS, is_hunt: bool = False
) -> Exercise:
    """Mark a function on every case. The simplest cases must come first."""

    def mark(function: Any) -> Result:
        if not callable(function):
            return not_right(f"The check needs your function's name, not {brief(function)}.")
        cases = list(make_cases())
        copies = [deepcopy(case.inputs) for case in cases]
        with progress_bar(len(cases)) as show:
            outcomes = attempt([Call(partial(function, *inputs)) for inputs in copies], show)
        if any(outcome.result is ... for outcome in outcomes):
            return with_dots_left()
        faults = []
        for case, inputs, outcome in zip(cases, copies, outcomes, strict=False):
            if fault := _fault(case, inputs, outcome):
                faults.append((case, outcome, fault))
        if not faults:
            return right(f"It passes all {len(cases):,} cases.")
        case, outcome, fault = faults[-1 if outcomes[-1].ends_the_check else 0]
        call = f"{getattr(function, '__name__', '')}({', '.join(map(brief, case.inputs))})"
        return not_right(
            f"It fails {len(faults):,} of the {len(outcomes):,} cases tried. Here is one:",
            code(call),
            *([board_exhibit(case.board, names=names)] if case.board else []),
            fault,
            *printed_parts(outcome.printed),
        )

    return mark


def _fault(case: Case, inputs: tuple[object, ...], outcome: Outcome) -> str:
    if outcome.error:
        return error_with_line(outcome)
    if inputs != case.inputs:
        return "The board was changed. Take a trial move back, or try it on a copy."
    result = outcome.result
    plain = list(result) if isinstance(result, tuple) else result
    if isinstance(result, str):
        plain = result.lower()
    if any(plain == (x.lower() if isinstance(x, str) else x) for x in case.right):
        return ""
    wanted = listed(map(brief, case.right))
    if result is None:
        return f"It returned nothing, and should return {wanted}."
    if callable(result):
        return "It returned a function, and not that function's answer. Call it, with brackets."
    advice = " Leave out the quotes." if result in [str(x) for x in case.right] else ""
    return f"It returned {brief(result)}, and should return {wanted}.{advice}"
