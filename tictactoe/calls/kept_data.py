"""The data that outlives a function's calls: see whether it has changed, and put it back."""

from copy import copy
from itertools import islice
from types import FunctionType
from typing import Any

from tictactoe.calls.reach import (
    CACHED,
    UNWRITTEN,
    home_of,
    is_own_class,
    is_own_function,
    is_same,
    names_for,
    outside_names,
    own_functions,
    surroundings,
)

MOST_HOLDERS = 5_000


class KeptData:
    """A snapshot of that data. Each part goes by the name of the variable that leads to it."""

    def __init__(self, function: object) -> None:
        self.home = home_of(function)
        self.variables: list[tuple[FunctionType, str, object]] = []
        self.holders: dict[int, tuple[str, Any, Any]] = {}  # a name, a holder and its contents
        for own in own_functions(function):
            around, code = surroundings(own), own.__code__
            for name in (*outside_names(own), *names_for(code, "STORE_GLOBAL")):
                if name in around:
                    self.variables.append((own, name, around[name]))
                    self._keep(name, around[name])
            inputs = code.co_varnames[: code.co_argcount]
            for name, default in zip(inputs[::-1], (own.__defaults__ or ())[::-1], strict=False):
                self._keep(name, default)
        self._keep("self", getattr(function, "__self__", function))

    def _keep(self, name: str, thing: Any) -> None:
        if id(thing) in self.holders or len(self.holders) > MOST_HOLDERS:
            return
        if isinstance(thing, CACHED):
            self.holders[id(thing)] = f"{name}'s cache", thing, thing.cache_info().currsize
        elif isinstance(thing, list | dict | set):
            self.holders[id(thing)] = name, thing, copy(thing)
            for item in islice(thing.values() if isinstance(thing, dict) else thing, 100):
                self._keep(name, item)
        elif is_own_class(thing, self.home) or _is_only_data(thing):
            for member in vars(thing).keys() - UNWRITTEN:
                self._keep(f"{name}.{member}", vars(thing)[member])
        elif is_own_function(thing, self.home) or is_own_class(type(thing), self.home):
            self._keep(name, getattr(thing, "__dict__", None))
            self._keep(name, type(thing))

    def filled(self) -> list[str]:
        """The lists, dictionaries, objects and caches whose contents have changed."""
        return [
            name
            for name, holder, contents in self.holders.values()
            if not is_same(
                holder.cache_info().currsize if isinstance(holder, CACHED) else holder, contents
            )
        ]

    def changed(self) -> list[str]:
        """Those, and the variables that have been set to something else."""
        set_again = [
            name
            for own, name, value in self.variables
            if (now := surroundings(own).get(name)) is not value and not is_same(now, value)
        ]
        return list(dict.fromkeys(self.filled() + set_again))

    def restore(self) -> None:
        for _, holder, contents in self.holders.values():
            if isinstance(holder, CACHED):
                holder.cache_clear()
            elif isinstance(holder, list):
                holder[:] = contents
            else:
                holder.clear()
                holder.update(contents)


def _is_only_data(thing: object) -> bool:
    """A class of the reader's may have no method to know it by."""
    return type(thing) is type and thing.__module__ == "__main__"
