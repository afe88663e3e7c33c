"""Find the lines of the reader's code at which a failing call went wrong."""

import ast
from dataclasses import dataclass
from enum import Enum, auto

from tictactoe.calls.own_code import CodeLine, line_of
from tictactoe.calls.source import names_in, step_at
from tictactoe.calls.tracer import RecordedCall, Recording, tests_met
from tictactoe.errors import brief


class CallEnding(Enum):
    """The ways in which a recorded call can end wrongly."""

    RETURNED = auto()
    RAN_OFF_ITS_END = auto()
    FAILED = auto()
    PRINTED = auto()
    CHANGED_AN_INPUT = auto()


@dataclass(frozen=True)
class Origin:
    """The lines at which a failing call went wrong, and how it did."""

    ending: CallEnding
    lines: tuple[CodeLine, ...]  # the innermost first
    function: str  # that the moment is in
    moment: int | None  # of the record, whose values are worth showing


def origin_of(run: Recording, misprinted_at: int | None) -> Origin | None:
    """Return where a recorded call raised, misprinted, changed its input or got its answer."""
    reply = run.reply
    if reply.error:
        return _failure(run) if run.has_all_moments else None
    if misprinted_at is not None:
        return _misprint(run, misprinted_at) if run.has_all_moments else None
    changes = [
        name
        for name, given, left in zip(
            run.calls[0].inputs, reply.case.inputs, reply.inputs, strict=False
        )
        if given != left
    ]
    if changes:
        return _change(run, changes[0]) if run.has_all_moments else None
    return _answer(run)


def _failure(run: Recording) -> Origin:
    call = run.calls[0]
    while call.calls and call.calls[-1].result is None and call.calls[-1].called_at == call.line:
        call = call.calls[-1]
    callers = _lines_to(call)[:2] if call.caller else ()
    return Origin(CallEnding.FAILED, callers, call.name, _last_moment(run, call))


def _misprint(run: Recording, place: int) -> Origin | None:
    """Find the line that printed the character at this offset, and the calls that led to it."""
    after = next((n for n, moment in enumerate(run.moments) if moment.printed > place), 0)
    if not after:
        return None
    now = run.moments[after - 1]
    call = now.call.caller if now.is_return and now.call.caller else now.call
    own = [n for n in range(after) if run.moments[n].call is call]
    was_tested = len(own) > 1 and tests_met(run.moments).get(own[-2])
    lines = [line_of(call.code, run.moments[n].line) for n in own[-2 if was_tested else -1 :]]
    return Origin(CallEnding.PRINTED, (*lines, *_lines_to(call)[:2]), call.name, own[-1])


def _change(run: Recording, name: str) -> Origin | None:
    """Find the line that changed an input for good: after it, the input was never as given."""
    top = run.calls[0]
    own = [moment for moment in run.moments if moment.call is top]
    intact = [moment for moment in own if moment.variables.get(name) == top.inputs[name]]
    if not intact or intact[-1] is own[-1]:  # the name has stopped standing for that list
        return None
    lines = dict.fromkeys(line_of(top.code, moment.line) for moment in (intact[-1], own[-1]))
    return Origin(CallEnding.CHANGED_AN_INPUT, tuple(lines), top.name, None)


def _lines_to(call: RecordedCall) -> tuple[CodeLine, ...]:
    caller = call.caller
    lines = (line_of(caller.code, call.called_at), *_lines_to(caller)) if caller else ()
    return tuple(dict.fromkeys(lines))


def _last_moment(run: Recording, call: RecordedCall) -> int | None:
    own = [n for n, moment in enumerate(run.moments) if moment.call is call]
    return own[-1] if own and run.moments[own[-1]].is_return else None


def _answer(run: Recording) -> Origin | None:
    """Find the `return` that gave the answer, the line that set it and the condition before."""
    if run.calls[0].result is None:
        return None
    call, tests = run.calls[0], tests_met(run.moments)
    handed_on: list[CodeLine] = []

    def found(ending: CallEnding, *lines: CodeLine) -> Origin:
        chain = tuple(dict.fromkeys([*lines, *handed_on]))
        return Origin(ending, chain, call.name, _last_moment(run, call))

    while isinstance(last := step_at(call.code, call.line), ast.Return):
        ending = line_of(call.code, call.line)
        if run.has_all_calls and _passes_up_its_last_call(call):
            call, handed_on = call.calls[-1], [ending, *handed_on]
            continue
        own = [n for n, moment in enumerate(run.moments) if moment.call is call][:-1]
        if not (run.has_all_moments and own):
            return found(CallEnding.RETURNED, ending)
        steps = [step_at(call.code, run.moments[n].line) for n in own]
        lines = [line_of(call.code, run.moments[n].line) for n in own]
        origin = max(
            (at for at, step in enumerate(steps) if _sets(step, last)), default=len(own) - 1
        )
        after = run.moments[own[min(origin + 1, len(own) - 1)]].variables
        if isinstance(last.value, ast.Name) and after.get(last.value.id) != call.result:
            origin = len(own) - 1  # it was changed in some other way since, as by .append
        helpers = [helper for helper in call.calls if helper.called_at == lines[origin].number]
        if not helpers or not _hands_on(call, steps[origin], helpers[-1]):
            was_tested = origin > 0 and tests.get(own[origin - 1])
            shown = lines[origin - 1 if was_tested else origin : origin + 1]
            return found(CallEnding.RETURNED, *shown, ending)
        call, handed_on = helpers[-1], [lines[origin], *handed_on]
    has_run_off = last is not None and call.result is not None and call.result.plain is None
    return found(CallEnding.RAN_OFF_ITS_END) if has_run_off else None


def _passes_up_its_last_call(call: RecordedCall) -> bool:
    """Tell whether a call only passed on the result of its last recursive call.

    It does in `return search(...)`, and in `if search(...): return True` inside that search.
    """
    if not (call.calls and call.result and (last := call.calls[-1]).result):
        return False
    step = step_at(call.code, last.called_at)
    if isinstance(step, ast.If) and last.code is call.code:
        return step.body[0].lineno == call.line and last.result.text == call.result.text
    is_a_search = any(inner.code is last.code for inner in last.calls)
    return is_a_search and isinstance(step, ast.Return) and _hands_on(call, step, last)


def _sets(step: ast.stmt | None, last: ast.Return) -> bool:
    """Tell whether a statement sets the variable that is returned, or the first of several."""
    match last.value:
        case ast.Name(id=name) | ast.Tuple(elts=[ast.Name(id=name), *_]):
            return isinstance(step, ast.Assign | ast.AugAssign) and name in names_in(
                step, ast.Store
            )
    return False


def _hands_on(call: RecordedCall, step: ast.stmt | None, helper: RecordedCall) -> bool:
    """Tell whether a call's result is just what a helper returned, or the first item of that."""
    if not (call.result and helper.result):
        return False
    match getattr(step, "value", None):
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name == helper.name:
            given = helper.result.plain
            first = given[0] if isinstance(given, tuple) and given else given
            return call.result.text in (helper.result.text, brief(first))
    return False
