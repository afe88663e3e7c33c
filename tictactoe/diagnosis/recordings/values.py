"""Choose the few variables of a failing call that are most worth showing to the reader."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from tictactoe.calls.source import names_in, step_at
from tictactoe.calls.tracer import Moment, RecordedCall, Recording, Value
from tictactoe.diagnosis.recordings.origins import CallEnding, Origin
from tictactoe.notation.cells import Cells

MOST_VALUES = 5
LONGEST_CALL = 70  # characters


@dataclass(frozen=True)
class NamedValue:
    """A variable, or a call of a helper, with its value."""

    text: str
    value: str
    cells: Cells = ()  # to draw, if it is a board


def values_at(run: Recording, origin: Origin) -> list[NamedValue]:
    """Return the values worth showing at the moment when a call went wrong.

    Boards that it changed come first, and then what its latest lines and conditions used.
    """
    if origin.moment is None:
        return []
    now = run.moments[origin.moment]
    call, board = now.call, run.reply.case.board
    history = [moment for moment in run.moments[: origin.moment + 1] if moment.call is call]
    latest_first = dict.fromkeys(step_at(call.code, moment.line) for moment in history[::-1])
    steps = [step for step in latest_first if step]
    told = {operand.text for operand in run.reply.error.operands} if run.reply.error else set()
    spent = _finished_counters(steps, now)

    def is_news(name: str, value: Value) -> bool:
        was_given = call.caller is None and call.inputs.get(name) == value
        is_the_answer = origin.ending is CallEnding.RETURNED and name in _returned_by(steps[0])
        is_the_board = value.cells == tuple(board) and origin.ending is not CallEnding.FAILED
        is_code = value.text.startswith("<") or value.text == name  # as for what we hand in
        return not (was_given or is_the_answer or is_the_board or is_code or name in told | spent)

    variables = {name: value for name, value in now.variables.items() if is_news(name, value)}
    shown = {name: _shown(name, value, board) for name, value in variables.items()}
    found = [each for each in shown.values() if each.cells][:2]
    for step in steps:
        names = [name for part in _own_parts(step) for name in names_in(part)]
        found += [shown[name] for name in names if name in shown]
        found += _helper_calls(call, step, board)
    return list(dict.fromkeys(found))[:MOST_VALUES]


def _own_parts(step: ast.stmt) -> list[ast.AST]:
    """Return a statement's own expressions, without the statements that are inside it."""
    return [part for part in ast.iter_child_nodes(step) if isinstance(part, ast.expr)]


def _returned_by(step: ast.stmt) -> list[str]:
    value = getattr(step, "value", None)
    parts = value.elts if isinstance(value, ast.Tuple) else [value]
    return [part.id for part in parts if isinstance(part, ast.Name)]


def _finished_counters(steps: list[ast.stmt], now: Moment) -> set[str]:
    """Return the variables of the `for` loops that have ended, which hold only their last value."""
    loops = [step for step in steps if isinstance(step, ast.For)]
    still_going = [at for at in loops if at.lineno < now.line <= (at.end_lineno or 0)]
    return {name for at in loops for name in names_in(at.target, ast.Store)} - {
        name for at in still_going for name in names_in(at.target, ast.Store)
    }


def _helper_calls(call: RecordedCall, step: ast.stmt, board: Cells) -> Iterator[NamedValue]:
    """Yield the helper calls in an `if` condition that ran once, with their results.

    No variable holds those results, so they would not be shown otherwise.
    """
    helpers = [inner for inner in call.calls if inner.called_at == step.lineno]
    for helper in helpers if isinstance(step, ast.If) and len(helpers) <= 2 else ():
        if helper.result and len(helper.text) <= LONGEST_CALL:
            yield _shown(helper.text, helper.result, board)


def _shown(text: str, value: Value, board: Cells) -> NamedValue:
    """Prepare a value for display, with a picture if it resembles the case's board."""
    cells = value.cells if value.cells and len(value.cells) == len(board or value.cells) else ()
    both = [mine == given for mine, given in zip(cells, board, strict=False) if mine and given]
    is_a_board = any(cells) and both.count(True) >= both.count(False)
    return NamedValue(text, value.long_text, cells if is_a_board else ())
