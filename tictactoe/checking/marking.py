"""Mark an answer to an exercise: a value, a function on all its cases, or a player."""

import inspect
import zlib
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any

from tictactoe.checking.blame import explain_error, printed_not_returned
from tictactoe.checking.functions import check
from tictactoe.checking.guard import Call, Outcome, attempt
from tictactoe.checking.panel import FAILED, PASSED, WAITING, Exhibit, Panel, code
from tictactoe.checking.progress import progress_bar
from tictactoe.errors import InputError, brief
from tictactoe.look import board_html
from tictactoe.notation import Cells, as_mark_grid, listed
from tictactoe.players.adapter import inputs_wanted

NOT_TRIED = Panel(
    WAITING,
    "Not tried yet.",
    ("The three dots are still there. Put your answer in their place, and run both cells.",),
)


@dataclass(frozen=True)
class Exercise:
    mark: Callable[[Any], Panel]
    broken: str = ""  # the fingerprint of the starter, where that is a program to mend


@dataclass(frozen=True)
class Case:
    inputs: tuple[object, ...]
    right: Sequence[object]  # every result that counts as right
    board: Cells | None = None


def marked(exercise: Exercise, answer: object) -> Panel:
    if answer is ...:
        return NOT_TRIED
    try:
        panel = exercise.mark(answer)
    except InputError as error:
        return not_right(str(error))
    if panel.colour == FAILED and fingerprint(_source(answer)) == exercise.broken:
        return Panel(WAITING, "Not tried yet. Here is the fault to mend.", panel.details)
    return panel


def fingerprint(source: str) -> str:
    """A short digest of some code, blind to spacing."""
    return f"{zlib.crc32(''.join(source.split()).encode()):08x}"


def _source(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except (TypeError, OSError):
        return ""


def right(reason: str) -> Panel:
    return Panel(PASSED, "Right.", (reason,))


def not_right(*details: str | Exhibit) -> Panel:
    return Panel(FAILED, "Not right yet.", details)


def shown(cells: Cells) -> Exhibit:
    return Exhibit(as_mark_grid(cells), board_html(cells, size=32))


def as_a_player(rule: str) -> Callable[[Any], Panel]:
    def mark(function: Any) -> Panel:
        if inputs_wanted(function) != 2:
            return not_right("Keep both inputs, (board, me), so that it can play either side.")
        verdict = check(function, rule)
        panel = verdict._panel
        return right(panel.headline) if verdict else not_right(panel.headline, *panel.details)

    return mark


def on_cases(make_cases: Callable[[], Iterable[Case]]) -> Callable[[Any], Panel]:
    """Mark a function on every case. The simplest cases must come first."""

    def mark(function: Any) -> Panel:
        if not callable(function):
            return not_right(f"The check needs your function's name, not {brief(function)}.")
        cases = list(make_cases())
        copies = [deepcopy(case.inputs) for case in cases]
        with progress_bar(len(cases)) as show:
            outcomes = attempt([Call(partial(function, *inputs)) for inputs in copies], show)
        if any(outcome.result is ... for outcome in outcomes):
            return NOT_TRIED
        faults = [
            (case, outcome, fault)
            for case, inputs, outcome in zip(cases, copies, outcomes, strict=False)
            if (fault := _fault(case, inputs, outcome))
        ]
        if not faults:
            return right(f"It passes all {len(cases):,} cases.")
        case, outcome, fault = faults[-1 if outcomes[-1].ends_the_check else 0]
        call = f"{getattr(function, '__name__', '')}({', '.join(map(brief, case.inputs))})"
        return not_right(
            f"It fails {len(faults):,} of the {len(outcomes):,} cases tried. Here is one:",
            code(call),
            *([shown(case.board)] if case.board else []),
            fault,
            *([code(outcome.line)] if outcome.line else []),
        )

    return mark


def _fault(case: Case, inputs: tuple[object, ...], outcome: Outcome) -> str:
    if outcome.error:
        return explain_error(outcome.error)
    if inputs != case.inputs:
        return "The board was changed. Take a trial move back, or try it on a copy."
    result = outcome.result
    plain = list(result) if isinstance(result, tuple) else result
    if isinstance(result, str):
        plain = result.lower()
    if any(plain == (x.lower() if isinstance(x, str) else x) for x in case.right):
        return ""
    if result is None and outcome.printed.strip():
        return printed_not_returned(outcome.printed)
    wanted = listed(map(brief, case.right))
    if result is None:
        return f"It returned nothing, and should return {wanted}."
    if callable(result):
        return "It returned a function, and not that function's answer. Call it, with brackets."
    advice = " Leave out the quotes." if result in [str(x) for x in case.right] else ""
    return f"It returned {brief(result)}, and should return {wanted}.{advice}"
