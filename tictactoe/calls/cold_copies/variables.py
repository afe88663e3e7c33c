"""The kinds of variable that outlive a call: globals, closures, defaults and attributes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from types import FunctionType, MemberDescriptorType
from typing import Any

from tictactoe.calls.reachable import CACHED, is_own_function, is_own_module, names_for

UNSET = object()  # the value of a variable that has not been set


@dataclass(frozen=True)
class Variable(ABC):
    """A variable that outlives a function's calls, and that can be read and set through its owner.

    A copy of the function has the same variables, with other owners.
    """

    owner: Any = field(compare=False)
    name: str
    user: FunctionType = field(compare=False)  # a function of the reader's that leads to it
    owner_id: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "owner_id", id(self.owner))

    @property
    def label(self) -> str:
        """Return the variable's name as feedback shows it, such as `cache` or `minimax.cache`."""
        is_named = isinstance(self, Attribute) and hasattr(self.owner, "__name__")
        return f"{self.owner.__name__}.{self.name}" if is_named else self.name

    @abstractmethod
    def get(self) -> Any: ...

    @abstractmethod
    def set(self, value: object) -> None:
        """Give the variable a value. This is only ever done to a copy's variable."""


class Global(Variable):
    """A global variable, whose owner is the namespace of a notebook or a module."""

    def get(self) -> Any:
        return self.owner.get(self.name, UNSET)

    def set(self, value: object) -> None:
        self.owner[self.name] = value
        if value is UNSET:
            del self.owner[self.name]


class Enclosed(Variable):
    """A variable of an enclosing function, whose owner is the cell of a closure."""

    def get(self) -> Any:
        with suppress(ValueError):
            return self.owner.cell_contents
        return UNSET

    def set(self, value: object) -> None:
        self.owner.cell_contents = value
        if value is UNSET:
            del self.owner.cell_contents


class Default(Variable):
    """A parameter's default value, whose owner is the function."""

    def get(self) -> Any:
        return _defaults_of(self.owner)[self.name]

    def set(self, value: object) -> None:
        values = _defaults_of(self.owner) | {self.name: value}
        named = {name: values.pop(name) for name in self.owner.__kwdefaults__ or ()}
        self.owner.__defaults__, self.owner.__kwdefaults__ = tuple(values.values()), named


class Attribute(Variable):
    """An attribute, whose owner is a function, a class or an object."""

    def get(self) -> Any:
        return attributes_of(self.owner).get(self.name, UNSET)

    def set(self, value: object) -> None:
        plainest: Any = type if isinstance(self.owner, type) else object  # it may be frozen
        plainest.__setattr__(self.owner, self.name, value)
        if value is UNSET:
            plainest.__delattr__(self.owner, self.name)


def variables_in(holder: Any, user: FunctionType, home: str) -> Iterator[Variable]:
    """Yield the lasting variables that one function, class or object uses directly."""
    if is_own_function(holder, home):
        user, code = holder, holder.__code__
        used = names_for(code, "LOAD_GLOBAL", "STORE_GLOBAL", "LOAD_NAME")
        yield from (Global(user.__globals__, name, user) for name in used)
        for name, cell in zip(code.co_freevars, user.__closure__ or (), strict=True):
            yield Enclosed(cell, name, user)
        yield from (Default(user, name, user) for name in _defaults_of(user))
        taken = names_for(code, "LOAD_ATTR", "LOAD_METHOD", "STORE_ATTR")
        for module in map(user.__globals__.get, used):
            if is_own_module(module, home):
                yield from (Global(vars(module), name, user) for name in taken)
    yield from (Attribute(holder, name, user) for name in attributes_of(holder))


def attributes_of(holder: Any) -> dict[str, Any]:
    """Return the attributes that the reader's code gave an object, without Python's own."""
    attributes = dict(getattr(holder, "__dict__", {}))
    for kind in () if isinstance(holder, type) else type(holder).__mro__:
        for name, slot in vars(kind).items() if "__slots__" in vars(kind) else ():
            if isinstance(slot, MemberDescriptorType):
                with suppress(AttributeError):
                    attributes[name] = slot.__get__(holder)
    return {name: value for name, value in attributes.items() if not _is_bookkeeping(name, value)}


def _is_bookkeeping(name: str, value: object) -> bool:
    if name.startswith("__"):
        return not isinstance(value, FunctionType | CACHED | staticmethod | classmethod)
    is_a_field = hasattr(value, "__set__") and not isinstance(value, property)
    return is_a_field or name in ("_abc_impl", "cache_parameters", "_field_defaults")


def _defaults_of(function: FunctionType) -> dict[str, object]:
    code, values = function.__code__, function.__defaults__ or ()
    names = code.co_varnames[code.co_argcount - len(values) : code.co_argcount]
    return dict(zip(names, values, strict=True)) | (function.__kwdefaults__ or {})
