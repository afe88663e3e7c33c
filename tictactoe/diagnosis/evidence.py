"""What the reader's own code and its runs show about a failure."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import partial

from tictactoe.calls.call_tree import call_tree
from tictactoe.calls.copies import Workshop
from tictactoe.calls.guard import Call, Outcome, attempt
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.reach import own_functions
from tictactoe.calls.tracer import Recording, record
from tictactoe.diagnosis.edited_functions import suspects_in_function
from tictactoe.diagnosis.misreadings import Sighting, misreadings_in
from tictactoe.diagnosis.origins import answered_by
from tictactoe.diagnosis.suspects import MOST_SUSPECTS, Trial
from tictactoe.diagnosis.wrong_calls import WrongCall, wrong_call
from tictactoe.players.move import Function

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
    workshop = Workshop(function)
    attempt([Call(partial(workshop.forget, shown.inputs))])
    run = _run_again(workshop, function, shown)
    by_size = sorted(failures, key=lambda failure: failure.trial.size)
    # The smallest searches may be too short to show anything, so go up in growing strides.
    smallest = [by_size[n * n] for n in range(25) if n * n < len(by_size)]
    trials = [failure.trial for failure in failures]
    return Evidence(
        name_of(function),
        shown.inputs,
        answered_by(run) if run else (),
        tuple(suspects_in_function(workshop, trials, others)),
        tuple(misreadings_in(function, run)),
        _first_wrong_call(workshop, smallest),
    )


def name_of(function: object) -> str:
    """The name under which the reader's notebook or file knows it, or "" if there is none."""
    for own in own_functions(function):
        names = [name for name, thing in own.__globals__.items() if thing is function]
        if public := [name for name in names if not name.startswith("_")]:
            return own.__name__ if own.__name__ in public else public[0]
    name = str(getattr(function, "__name__", ""))
    return name if name.isidentifier() else ""


def _record_a_copy(workshop: Workshop, failure: Failure) -> Recording:
    copy = workshop.copy()
    return record(
        partial(workshop.call, copy, deepcopy(failure.inputs), MOST_TRACED), workshop.home
    )


def _run_again(workshop: Workshop, function: Function, failure: Failure) -> Recording | None:
    """On a copy if there can be one, so that the reader's data stays as the check left it."""
    try:
        run = _record_a_copy(workshop, failure)
    except Exception:  # Uncopyable, or an error in making their data afresh
        run = record(partial(function, *deepcopy(failure.inputs)), workshop.home, seconds=0.5)
    return run if failure.is_repeated(run.outcome) else None


def _first_wrong_call(workshop: Workshop, failures: list[Failure]) -> WrongCall | None:
    for failure in failures:
        try:
            run = _record_a_copy(workshop, failure)
        except Exception:
            return None
        tree = call_tree(run)
        if tree and (wrong := wrong_call(tree)):
            return wrong
        if not run.has_all_moments:
            break  # the rest are no smaller
    return None
