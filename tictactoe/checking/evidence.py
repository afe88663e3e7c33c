"""What the reader's own code and its runs show about a failure."""

import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from types import FunctionType

from tictactoe.checking.misreadings import Sighting, misreadings_in
from tictactoe.checking.suspects import MOST_SUSPECTS, Trial, find_suspects
from tictactoe.checking.wrong_calls import WrongCall, wrong_call
from tictactoe.notation.errors import brief
from tictactoe.players.move import Function
from tictactoe.running.call_tree import call_tree
from tictactoe.running.copies import Workshop
from tictactoe.running.guard import Outcome
from tictactoe.running.lines import CodeLine, line_of
from tictactoe.running.source import own_functions, values_used
from tictactoe.running.tracer import Invocation, Recording, record, tests_met

MOST_TRACED = 200_000  # steps


@dataclass(frozen=True)
class Evidence:
    name: str = ""  # of the function, as the reader would type it
    inputs: tuple[object, ...] = ()  # of the call that is shown
    answered_by: tuple[CodeLine, ...] = ()
    edited: tuple[CodeLine, ...] = ()  # the lines where one small edit made a copy right
    misreadings: tuple[Sighting, ...] = ()
    wrong_call: WrongCall | None = None

    @property
    def suspects(self) -> tuple[CodeLine, ...]:
        lines = [sighting.line for sighting in self.misreadings] + list(self.edited)
        return tuple(dict.fromkeys(lines))[:MOST_SUSPECTS]


@dataclass(frozen=True)
class Failure:
    """One failed call, to make again."""

    inputs: tuple[object, ...]
    trial: Trial
    is_repeated: Callable[[Outcome], bool]  # did another run go just the same way?


def gather(
    function: Function, shown: Failure, failures: list[Failure], others: list[Trial]
) -> Evidence:
    if not own_functions(function):
        return Evidence()
    run = _run_again(function, shown)
    by_size = sorted(failures, key=lambda failure: failure.trial.size)
    # The smallest searches may be too short to show anything, so go up in growing strides.
    smallest = [by_size[n * n] for n in range(25) if n * n < len(by_size)]
    trials = [failure.trial for failure in failures]
    return Evidence(
        name_of(function),
        shown.inputs,
        _answered_by(run) if run else (),
        tuple(find_suspects(function, trials, others)),
        tuple(misreadings_in(function, run)),
        _first_wrong_call(function, smallest),
    )


def name_of(function: object) -> str:
    """The name under which the reader's notebook or file knows it, or "" if there is none."""
    for own in own_functions(function):
        names = [name for name, thing in own.__globals__.items() if thing is function]
        if public := [name for name in names if not name.startswith("_")]:
            return own.__name__ if own.__name__ in public else public[0]
    name = str(getattr(function, "__name__", ""))
    return name if name.isidentifier() else ""


def _record_a_copy(function: Function, failure: Failure) -> Recording:
    workshop = Workshop()
    copy = workshop.copy(function)
    return record(partial(workshop.call, copy, deepcopy(failure.inputs), MOST_TRACED))


def _run_again(function: Function, failure: Failure) -> Recording | None:
    """On a copy if there can be one, so that the reader's data stays as the check left it."""
    try:
        run = _record_a_copy(function, failure)
    except Exception:  # Uncopyable, or an error in making their data afresh
        run = record(partial(function, *deepcopy(failure.inputs)), seconds=0.5)
    return run if failure.is_repeated(run.outcome) else None


def _can_call_itself(function: FunctionType) -> bool:
    return any(function in own_functions(used) for used in values_used(function).values())


def _first_wrong_call(function: Function, failures: list[Failure]) -> WrongCall | None:
    if not any(map(_can_call_itself, own_functions(function))):
        return None
    for failure in failures:
        try:
            run = _record_a_copy(function, failure)
        except Exception:
            return None
        tree = call_tree(run)
        if tree and (wrong := wrong_call(tree)):
            return wrong
        if not run.has_all_moments:
            break  # the rest are no smaller
    return None


def _answered_by(run: Recording) -> tuple[CodeLine, ...]:
    """The return that the answer came from, with the line that set it and the test before that."""
    if not run.calls or run.calls[0].result is None:
        return ()
    call, tests = run.calls[0], tests_met(run.moments)
    handed_on: list[CodeLine] = []
    while True:
        own = [(n, moment) for n, moment in enumerate(run.moments) if moment.call is call]
        lines = [line_of(call.code, moment.line) for _, moment in own]
        last = line_of(call.code, call.line)
        if "return" not in last.text and call.name != "<lambda>":
            return ()  # it ran off its end
        if not run.has_all_moments:
            return (last,)
        origin = _origin(lines)
        helpers = [helper for helper in call.calls if helper.called_at == lines[origin].number]
        if not helpers or not _hands_on(call, helpers[-1]):
            was_tested = origin > 0 and tests.get(own[origin - 1][0])
            shown = lines[origin - 1 if was_tested else origin : origin + 1]
            return tuple(dict.fromkeys([*shown, last, *handed_on]))
        call, handed_on = helpers[-1], [lines[origin], *handed_on]


def _origin(lines: list[CodeLine]) -> int:
    """Of the lines that a call ran: the last to set the variable that it returns, or the return."""
    the_return = len(lines) - 2  # the very last is the same line, on the way out
    if returned := re.match(r"return \(?(\w+)(,|$)", lines[-1].text):
        sets_it = re.compile(rf"(\w+, *)*{returned[1]}(, *\w+)* *=[^=]")
        setting = [number for number, line in enumerate(lines) if sets_it.match(line.text)]
        return setting[-1] if setting else the_return
    return the_return


def _hands_on(call: Invocation, helper: Invocation) -> bool:
    """Is this call's result just what the helper returned, or the first part of that?"""
    if not (call.result and helper.result) or helper.code is call.code:
        return False
    calling_line = line_of(call.code, helper.called_at).text
    is_used_as_it_is = re.search(rf"(return|=) {re.escape(helper.name)}\(", calling_line)
    if not is_used_as_it_is or "return" not in line_of(helper.code, helper.line).text:
        return False
    given = helper.result.plain
    first = given[0] if isinstance(given, tuple) and given else given
    return call.result.text in (helper.result.text, brief(first))
