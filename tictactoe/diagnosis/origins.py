"""Where in the reader's code an answer came from."""

import ast

from tictactoe.calls.own_code import CodeLine, line_of
from tictactoe.calls.source import names_in, step_at
from tictactoe.calls.tracer import RecordedCall, Recording, tests_met
from tictactoe.errors import brief


def answered_by(run: Recording) -> tuple[CodeLine, ...]:
    """The return that gave it, with the line that set it and the test just before that."""
    if not run.calls or run.calls[0].result is None:
        return ()
    call, tests = run.calls[0], tests_met(run.moments)
    handed_on: list[CodeLine] = []
    while isinstance(last := step_at(call.code, call.line), ast.Return):
        ending = line_of(call.code, call.line)
        if run.has_all_calls and _passes_up_its_last_call(call):
            call, handed_on = call.calls[-1], [ending, *handed_on]
            continue
        own = [n for n, moment in enumerate(run.moments) if moment.call is call][:-1]
        if not (run.has_all_moments and own):
            return tuple(dict.fromkeys([ending, *handed_on]))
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
            return tuple(dict.fromkeys([*shown, ending, *handed_on]))
        call, handed_on = helpers[-1], [lines[origin], *handed_on]
    return tuple(dict.fromkeys(handed_on))  # it ran off its end


def _passes_up_its_last_call(call: RecordedCall) -> bool:
    """As in `return search(...)`, or in `if search(...): return True` inside that search."""
    if not (call.calls and call.result and (last := call.calls[-1]).result):
        return False
    step = step_at(call.code, last.called_at)
    if isinstance(step, ast.If) and last.code is call.code:
        return step.body[0].lineno == call.line and last.result.text == call.result.text
    is_a_search = any(inner.code is last.code for inner in last.calls)
    return is_a_search and isinstance(step, ast.Return) and _hands_on(call, step, last)


def _sets(step: ast.stmt | None, last: ast.Return) -> bool:
    """Does this step set the variable that is returned, or the first of those that are?"""
    match last.value:
        case ast.Name(id=name) | ast.Tuple(elts=[ast.Name(id=name), *_]):
            return isinstance(step, ast.Assign | ast.AugAssign) and name in names_in(
                step, ast.Store
            )
    return False


def _hands_on(call: RecordedCall, step: ast.stmt | None, helper: RecordedCall) -> bool:
    """Is this call's result just what the helper returned, or the first part of that?"""
    if not (call.result and helper.result):
        return False
    match getattr(step, "value", None):
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name == helper.name:
            given = helper.result.plain
            first = given[0] if isinstance(given, tuple) and given else given
            return call.result.text in (helper.result.text, brief(first))
    return False
