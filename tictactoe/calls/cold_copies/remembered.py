"""Find the variables in which a function keeps state, and make copies with those reset.

Nothing here writes to the reader's data. Whether their code writes to a variable is seen in their
own calls or, where it may be full already, in a twin that has it as it was first defined.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tictactoe.calls.cold_copies.contents import can_change, contents
from tictactoe.calls.cold_copies.definitions import first_values, is_filled_elsewhere
from tictactoe.calls.cold_copies.initial_values import Start, restart, start_of
from tictactoe.calls.cold_copies.twins import Twins
from tictactoe.calls.cold_copies.variables import UNSET, Attribute, Enclosed, Global, Variable
from tictactoe.calls.reachable import (
    CACHED,
    home_of,
    is_same,
    names_for,
    own_functions,
    reachable_definitions,
)
from tictactoe.calls.replies import Case, Reply
from tictactoe.players.move import Function

PROBES = 8  # cases, from the smallest to the biggest
SETTING = {Global: "STORE_GLOBAL", Enclosed: "STORE_DEREF", Attribute: "STORE_ATTR"}
Ask = Callable[[Function, Case], Reply]


@dataclass(frozen=True)
class Remembered:
    """The state that a function keeps between calls: the variables and caches that it writes to."""

    starts: tuple[Start, ...] = ()
    caches: tuple[str, ...] = ()  # the functions that have one from functools
    was_warm: bool = False  # before the check began
    has_doubts: bool = False  # about other data, which could not be tried from its start

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*(start.variable.label for start in self.starts), *self.caches]))

    def __bool__(self) -> bool:
        return bool(self.starts or self.caches)


class StateSnapshot:
    """A snapshot of the globals and other variables that a function uses, from before a check.

    Comparing it with the same variables later shows which of them the function's calls change.
    """

    def __init__(self, function: object) -> None:
        self.function, self.home, self.owns = function, home_of(function), own_functions(function)
        twins = self._twins()[0]
        self.can_be_copied = not twins.left_out
        self.before = {at: contents(at.get(), self.home) for at in twins.variables}
        self.has_full_caches = any(cache.cache_info().currsize for cache in _caches_in(twins))

    def examined(self, cases: Sequence[Case], ask: Ask) -> Remembered:
        """Return the variables that the function's calls have changed since this snapshot.

        It must have been called on the cases already. `ask` runs a copy of it on one case.
        """
        twins = self._twins()[0]
        starts = self._starts(twins)
        now = {start: contents(start.variable.get(), self.home) for start in starts}
        written = [s for s in starts if not is_same(now[s], self._as_before(s))]
        unsure = [s for s in starts if s not in written and not is_same(now[s], s.contents)]
        has_doubts = True  # what cannot be copied, such as a database, may hold anything
        if not twins.left_out:
            found, has_raised = self._written_in_twins(written, unsure, _spread(cases), ask)
            written += found
            has_doubts = any(self._is_in_doubt(s, has_raised) for s in unsure if s not in found)
        is_warm = any(not is_same(s.contents, self._as_before(s)) for s in written)
        caches = tuple(cache.__name__ for cache in _caches_in(twins))
        return Remembered(tuple(written), caches, is_warm or self.has_full_caches, has_doubts)

    def copy(self, starts: Sequence[Start]) -> Function:
        """Return a copy of the function, with these variables reset to their initial values."""
        return self._restarted(starts)[1]

    def is_sure_of(self, start: Start) -> bool:
        """Tell whether we are sure of a variable's initial value.

        Only then can a cold copy's wrong answers be blamed on the reader's code.
        """
        if is_same(start.contents, self._as_before(start)):
            return True
        is_known = start.definition or (start.is_unset and self._has_source())
        return bool(is_known) and not is_filled_elsewhere(start.variable, self.function)

    def _as_before(self, start: Start) -> object:
        return self.before.get(start.variable, UNSET)

    def _has_source(self) -> bool:
        return len(reachable_definitions(self.function)) > 0

    def _twins(self) -> tuple[Twins, Any]:
        """Copy the function and its data, and return the copier with the copy.

        The notebook's own names for any of that data are copied too.
        """
        twins = Twins(self.owns[0], self.home)
        twin = twins.of(self.function)
        for own in self.owns[:1]:
            for name, value in list(own.__globals__.items()):
                variable = Global(own.__globals__, name, own)
                is_held = id(value) in twins.originals and can_change(value, self.home)
                if is_held and any(first_values(variable)):
                    twins.add(variable)
        return twins, twin

    def _restarted(self, starts: Sequence[Start]) -> tuple[Twins, Function]:
        twins, twin = self._twins()
        top = Global({"top": twin}, "top", self.owns[0])
        for start in starts:
            restart(start, twins, [top, *map(twins.place_of, twins.variables)])
        if twins.left_out:
            raise PermissionError
        return twins, top.get()

    def _starts(self, twins: Twins) -> list[Start]:
        """Return the initial state of each variable that could change.

        Variables that share one value count once.
        """
        found: dict[object, Start] = {}
        for variable in twins.variables:
            is_set, value = self._is_set_by_its_code(variable), variable.get()
            key = id(value) if can_change(value, self.home) else variable
            if (is_set or key is not variable) and not (key in found and found[key].definition):
                found[key] = start_of(variable, is_set, self.home)
        return list(found.values())

    def _is_set_by_its_code(self, variable: Variable) -> bool:
        operations = {SETTING.get(type(variable), ""), "STORE_ATTR"}
        return any(
            variable.name in names_for(own.__code__, *sorted(operations))
            for own in self.owns
            if own.__name__ not in ("__init__", "__post_init__")
        )

    def _is_in_doubt(self, start: Start, has_raised: bool) -> bool:
        """Tell whether a variable might be a cache, although our trial calls never wrote to it.

        It might if its initial value is unknown, or if a trial raised an error before it could
        write. That error counts for nothing if the trial only lacked a table that other code fills.
        """
        if has_raised and start.definition:
            return not is_filled_elsewhere(start.variable, self.function)
        return start.is_unset

    def _written_in_twins(
        self, known: list[Start], unsure: list[Start], cases: list[Case], ask: Ask
    ) -> tuple[list[Start], bool]:
        """Run reset copies of the function, to see which of the unsure variables they write to.

        Return those variables, and whether any call raised an error.
        """
        found: list[Start] = []
        replies: list[Reply] = []

        def runs_with(tried: list[Start]) -> bool:
            twins, copy = self._restarted([*known, *found, *tried])
            places = {start: twins.place_of(start.variable) for start in tried}
            before = {start: contents(at.get(), self.home) for start, at in places.items()}
            has_run = True
            for case in cases:
                replies.append(reply := ask(copy, case))
                has_run = has_run and reply.is_right
                for start, place in list(places.items()):
                    if not is_same(contents(place.get(), self.home), before[start]):
                        found.append(start)
                        del places[start]
                if reply.was_stopped or not places:
                    break
            return has_run

        # It may need a table that it only reads. Then each is tried alone: twice, since one that
        # is full can hide another.
        if unsure and not runs_with(unsure) and len(unsure) > 1:
            for start in unsure * 2:
                if start not in found:
                    runs_with([start])
        return found, any(reply.error for reply in replies)


def _spread(cases: Sequence[Case]) -> list[Case]:
    """Return a few of the test cases, from small boards to big ones, the biggest last."""
    by_size = sorted(cases, key=lambda case: case.size)
    return by_size[::-1][:: len(by_size) // PROBES + 1][::-1]


def _caches_in(twins: Twins) -> list[Any]:
    return [thing for thing in twins.originals.values() if isinstance(thing, CACHED)]
