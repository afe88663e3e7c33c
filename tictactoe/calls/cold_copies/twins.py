"""Make a twin of a function: a deep copy with the same code, and its own copy of all its data."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from types import CellType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

from tictactoe.calls.cold_copies.shareable import can_be_shared, is_harmless, uses_a_librarys_data
from tictactoe.calls.cold_copies.variables import (
    UNSET,
    Global,
    Variable,
    attributes_of,
    variables_in,
)
from tictactoe.calls.reachable import CACHED, is_own_class, is_own_function, is_own_module
from tictactoe.plain_data import SIMPLE


class Twins:
    """A deep copier for a reader's functions, classes and data. Each copy is called a twin.

    Twins share among themselves just what their originals share. A `functools` cache starts empty
    in its twin, and all other data is as it is now.
    """

    def __init__(self, user: FunctionType, home: str) -> None:
        self.user, self.home = user, home
        self.variables: dict[Variable, None] = {}  # those of the originals, the nearest first
        self.left_out: list[object] = []  # with any of these, the twins must not be run
        self.originals: dict[int, Any] = {}
        self._made: dict[int, Any] = {}
        self._modules: dict[int, ModuleType] = {}
        self._unfilled: list[Any] = []

    def of(self, thing: object) -> Any:
        """Return the twin of a value, with all that it leads to copied too."""
        twin = self._held(thing)
        while self._unfilled:
            self._fill(self._unfilled.pop(0))
        return twin

    def place_of(self, variable: Variable) -> Variable:
        """Return the copied variable that corresponds to this original one."""
        if isinstance(variable, Global):
            self._module_for(variable.owner)
        return replace(variable, owner=self._made[variable.owner_id])

    def add(self, variable: Variable) -> None:
        """Copy this variable too, and all that it leads to."""
        self._add(variable)
        self.of(None)

    def _add(self, variable: Variable) -> None:
        if variable not in self.variables:
            self.variables[variable] = None
            if (value := variable.get()) is not UNSET:
                self.place_of(variable).set(self._held(value))

    def _fill(self, holder: object) -> None:
        for variable in variables_in(holder, self.user, self.home):
            self._add(variable)

    def _held(self, thing: object) -> Any:
        """Copy a variable's value, and queue an object's attributes to be copied as variables."""
        twin = self._copy(thing)
        if is_a_record(thing, self.home) and twin is not None:
            self._unfilled.append(thing)
        return twin

    def _keep(self, thing: object, twin: Any) -> Any:
        self.originals[id(thing)], self._made[id(thing)] = thing, twin
        return twin

    def _copy(self, thing: Any) -> Any:
        kind = type(thing)
        if kind in SIMPLE or (kind is tuple and SIMPLE.issuperset(map(type, thing))):
            return thing
        if id(thing) not in self._made:
            self._keep(thing, self._new(thing))
        return self._made[id(thing)]

    def _new(self, thing: Any) -> Any:
        """Copy one value by its type, or add it to `left_out` if it cannot be copied."""
        if type(thing) in (tuple, set, frozenset):
            return type(thing)(map(self._copy, thing))
        if is_own_function(thing, self.home):
            return self._function(thing)
        if isinstance(thing, CACHED):
            self._unfilled.append(thing)
            return lru_cache(**thing.cache_parameters())(self._copy(thing.__wrapped__))
        if is_own_module(thing, self.home):
            return self._module_for(vars(thing))
        if can_be_shared(thing):
            return thing
        if isinstance(thing, MethodType):
            return MethodType(self._copy(thing.__func__), self._held(thing.__self__))
        if isinstance(thing, staticmethod | classmethod):
            return type(thing)(self._copy(thing.__func__))
        if isinstance(thing, property):
            return property(self._copy(thing.fget), self._copy(thing.fset))
        if is_a_class(thing, self.home):
            return self._class(thing)
        if parts := parts_of(thing, self.home):
            return self._rebuilt(thing, *parts)
        self.left_out.append(thing)
        return None

    def _module_for(self, namespace: dict[str, Any]) -> ModuleType:
        """Return the module that stands for a namespace in the copies.

        Only the names that copied functions use have their values copied in it.
        """
        if id(namespace) not in self._modules:
            module = self._modules[id(namespace)] = ModuleType("twin")
            self._keep(namespace, vars(module)).update(namespace)
        return self._modules[id(namespace)]

    def _function(self, original: FunctionType) -> FunctionType:
        """Copy a function, with a new namespace and closure that are filled in later."""
        cells = tuple(
            self._made[id(cell)] if id(cell) in self._made else self._keep(cell, CellType())
            for cell in original.__closure__ or ()
        )
        namespace = vars(self._module_for(original.__globals__))
        twin = FunctionType(
            original.__code__, namespace, original.__name__, original.__defaults__, cells
        )
        twin.__kwdefaults__ = original.__kwdefaults__
        self._unfilled.append(original)
        if not is_harmless(original.__code__) or uses_a_librarys_data(original):
            self.left_out.append(original.__code__)
        return twin

    def _class(self, original: type) -> type:
        """Copy a class, with its members at once, because its objects may need its methods."""
        members = attributes_of(original)
        slots = vars(original).get("__slots__", ())
        pythons = {
            name: member
            for name, member in vars(original).items()
            if name not in (*members, *slots, "__dict__", "__weakref__")
        }
        bases = tuple(map(self._copy, original.__bases__))
        twin: type = self._keep(original, type(original)(original.__name__, bases, pythons))
        self._fill(original)
        return twin

    def _rebuilt(self, thing: object, make: Any, inputs: Any, *contents: Any) -> Any:
        """Copy an object by building it again from its pickle parts, as the `copy` module does."""
        state, items, pairs = contents
        twin = self._keep(thing, self._copy(make)(*self._copy(inputs)))
        state = self._copy(state)
        if hasattr(twin, "__setstate__") and state is not None:
            twin.__setstate__(state)
        else:
            for attributes in state if isinstance(state, tuple) else [state]:
                for name, value in (attributes or {}).items():
                    object.__setattr__(twin, name, value)
        for item in items:
            twin.append(self._copy(item))
        for key, value in pairs:
            twin[self._copy(key)] = self._copy(value)
        return twin


def is_a_class(thing: object, home: str) -> bool:
    """Tell whether this is a class that the reader wrote, even one with no methods."""
    return isinstance(thing, type) and (thing.__module__ == "__main__" or is_own_class(thing, home))


def is_a_record(thing: object, home: str) -> bool:
    """Tell whether this is an instance of a plain class, whose only data is its attributes."""
    kinds = [kind for kind in type(thing).__mro__ if not is_a_class(kind, home)]
    is_made_of_attributes = {kind.__name__ for kind in kinds} <= {"object", "ABC", "Generic"}
    return type(thing) is SimpleNamespace or (is_made_of_attributes and type(thing) is not object)


def parts_of(thing: Any, home: str) -> tuple[Any, Any, Any, list[Any], list[Any]] | None:
    """Split a value as `pickle` does, into its constructor, arguments, state, items and pairs.

    Return None for what cannot be split, or comes from a library that we do not know.
    """
    if type(thing) is dict:
        return dict, (), None, [], list(thing.items())
    if type(thing) is list:
        return list, (), None, list(thing), []
    if is_a_class(type(thing), home) or can_be_shared(type(thing)):
        with suppress(Exception):
            make, inputs, *more = thing.__reduce_ex__(4)
            state, items, pairs = [*more, None, None, None][:3]
            if callable(make):
                return make, inputs, state, list(items or ()), list(pairs or ())
    return None
