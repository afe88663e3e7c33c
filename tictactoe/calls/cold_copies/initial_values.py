"""Work out a variable's initial value, and reset the variable to it in a copy of a function."""

import ast
from contextlib import suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any

from tictactoe.calls.cold_copies.contents import contents, emptied
from tictactoe.calls.cold_copies.definitions import first_values
from tictactoe.calls.cold_copies.shareable import is_harmless
from tictactoe.calls.cold_copies.twins import Twins
from tictactoe.calls.cold_copies.variables import UNSET, Global, Variable
from tictactoe.calls.guard.guarded_calls import set_trace, within_limits
from tictactoe.calls.guard.limits import Stopped, TimeLimit
from tictactoe.calls.guard.line_ticks import Trace
from tictactoe.calls.source import names_in

MOST_STEPS = 200_000  # for one definition, which could be a whole training


@dataclass(frozen=True, eq=False)
class Start:
    """A variable with its initial value, and the expression that gave it that value, if known."""

    variable: Variable
    contents: object
    definition: ast.expr | None = None  # without one, the start is a guess
    is_unset: bool = (
        False  # the guess is that there was no such variable, and not that it was empty
    )


def start_of(variable: Variable, is_set_by_its_code: bool, home: str) -> Start:
    """Return a variable's initial state, from its definition or else by a guess."""
    for expression in first_values(variable):
        is_an_alias = isinstance(expression, ast.Name) and not is_set_by_its_code
        with suppress(Exception, Stopped):
            if not is_an_alias:
                value = _worked_out(expression, variable, Twins(variable.user, home))
                return Start(variable, contents(value, home), expression)
    guess = UNSET if is_set_by_its_code else emptied(Twins(variable.user, home).of(variable.get()))
    return Start(variable, contents(guess, home), is_unset=guess is UNSET)


def restart(start: Start, twins: Twins, places: list[Variable]) -> None:
    """Reset a variable to its initial value in a copy, along with any `places` that alias it."""
    place = twins.place_of(start.variable)
    old = place.get()
    if start.definition:
        new = _worked_out(start.definition, start.variable, twins)
    else:
        new = UNSET if start.is_unset else emptied(old)
    if type(old) is type(new) and isinstance(old, dict | set | list):
        _refill(old, new)  # in place, since another container may hold it too
        return
    is_shared = not isinstance(old, int | float | str | tuple | None) and old is not UNSET
    for each in [other for other in places if other.get() is old] if is_shared else [place]:
        if new is not each.get():
            each.set(new)


def _refill(old: Any, new: Any) -> None:
    if old is not new:
        old.clear()
        (old.extend if isinstance(old, list) else old.update)(new)


def _worked_out(expression: ast.expr, variable: Variable, twins: Twins) -> object:
    """Evaluate the expression that first set a variable, on copies of the data that it names.

    The reader's own data is not touched.
    """
    names = variable.owner if isinstance(variable, Global) else variable.user.__globals__
    code = compile(ast.Expression(expression), "<definition>", "eval")
    for name in names_in(expression):
        twins.add(Global(names, name, variable.user))
    if twins.left_out or not is_harmless(code):
        raise PermissionError
    namespace = twins.place_of(Global(names, "", variable.user)).owner
    steps = iter(range(MOST_STEPS))

    def count(frame: FrameType, event: str, argument: object) -> Trace:
        if next(steps, None) is None:
            raise Stopped
        return count

    def counted() -> object:
        set_trace(count)
        return eval(code, namespace)

    return within_limits(counted, TimeLimit(0))
