"""Find the functions and data that a reader's function can reach, and what they are called."""

import dis
import functools
import sys
from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial
from inspect import iscoroutinefunction, isgeneratorfunction
from itertools import islice
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, TypeGuard

from tictactoe.calls.own_code import is_own
from tictactoe.calls.source import Definition, definition

CACHED = functools._lru_cache_wrapper  # what @cache makes of a function
UNWRITTEN = ("__dict__", "__weakref__", "__annotations__", "__dataclass_fields__")  # in a class


@lru_cache(maxsize=500)
def names_for(code: CodeType, *operations: str) -> tuple[str, ...]:
    """Return the names that this code, or code nested in it, uses with these opcodes."""
    names = [step.argval for step in dis.get_instructions(code) if step.opname in operations]
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            names += names_for(inner, *operations)
    return tuple(dict.fromkeys(names))


def outside_names(function: FunctionType) -> tuple[str, ...]:
    """Return the global and closure names that a function reads."""
    return (*names_for(function.__code__, "LOAD_GLOBAL"), *function.__code__.co_freevars)


def surroundings(function: FunctionType) -> Mapping[str, object]:
    """Return the closure and global variables that a function can see, without the built-ins."""
    return ChainMap(_enclosed(function), function.__globals__)


def _enclosed(function: FunctionType) -> dict[str, object]:
    enclosed = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not set yet
            enclosed[name] = cell.cell_contents
    return enclosed


def values_used(function: FunctionType) -> dict[str, object]:
    """Return the global and closure variables that a function reads, with their values."""
    around = surroundings(function)
    return {name: around[name] for name in outside_names(function) if name in around}


def home_of(thing: object) -> str:
    """Return the source file of the function that runs first when this is called, or ""."""
    nearest = [thing]
    for each in islice(nearest, 20):  # it grows as we go
        if isinstance(each, FunctionType) and not hasattr(each, "__wrapped__"):
            return each.__code__.co_filename
        nearest += _behind(each)
    return ""


def _behind(thing: Any) -> list[object]:
    """Return the functions and objects that a wrapper, a method or a callable object holds."""
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if isinstance(thing, MethodType):
        return [thing.__func__, thing.__self__]
    if isinstance(thing, property):
        return [thing.fget]
    if isinstance(thing, CACHED | FunctionType | staticmethod | classmethod):
        enclosed = _enclosed(thing).values() if isinstance(thing, FunctionType) else []
        return [getattr(thing, "__wrapped__", None), *enclosed]
    return [type(thing).__call__] if callable(thing) and not isinstance(thing, type) else []


def is_own_function(thing: object, home: str) -> TypeGuard[FunctionType]:
    return isinstance(thing, FunctionType) and is_own(thing.__code__.co_filename, home)


def is_own_class(thing: object, home: str) -> bool:
    """Tell whether this is a class with a method that the reader wrote."""
    members = (
        [m for c in thing.__mro__ for m in vars(c).values()] if isinstance(thing, type) else []
    )
    methods = [getattr(member, "__func__", member) for member in members]
    return any(is_own_function(m.__wrapped__ if type(m) is CACHED else m, home) for m in methods)


def reachable(start: object) -> list[Any]:
    """Return every value that the reader's code can reach from this one, the nearest first."""
    found, seen, home = [start], {id(start)}, home_of(start)
    for thing in found:  # it grows as we go
        for inner in _inside(thing, home):
            if id(inner) not in seen:
                seen.add(id(inner))
                found.append(inner)
    return found


def _inside(thing: Any, home: str) -> list[object]:
    """Return the values that one function, class, object or container refers to directly."""
    if is_own_function(thing, home):
        used = values_used(thing).values()
        taken = names_for(thing.__code__, "LOAD_ATTR", "LOAD_METHOD")
        modules = [vars(each) for each in used if is_own_module(each, home)]
        from_modules = [module[name] for module in modules for name in taken if name in module]
        defaults = *(thing.__defaults__ or ()), *(thing.__kwdefaults__ or {}).values()
        return [*used, *defaults, *from_modules]
    if isinstance(thing, dict | list | tuple):
        items = thing.values() if isinstance(thing, dict) else thing
        return [item for item in islice(items, 100) if callable(item)]
    if is_own_class(thing, home):
        members = [member for name, member in vars(thing).items() if name not in UNWRITTEN]
        return [*members, *thing.__bases__]
    if is_own_class(type(thing), home):
        return [type(thing), *getattr(thing, "__dict__", {}).values()]
    return _behind(thing)


def is_own_module(thing: object, home: str) -> bool:
    file = getattr(thing, "__file__", None) if isinstance(thing, ModuleType) else None
    return file is not None and is_own(file, home)


def own_functions(start: object) -> list[FunctionType]:
    """Return the reader's own functions that can be reached from this value, the nearest first."""
    home = home_of(start)
    return [thing for thing in reachable(start) if is_own_function(thing, home)]


def can_be_traced(function: object) -> bool:
    """Tell whether a call of this function runs lines that the reader wrote.

    A call of a function with `yield` or `async` runs none.
    """
    waits = isgeneratorfunction(function) or iscoroutinefunction(function)
    return bool(own_functions(function)) and not waits


def reachable_definitions(start: object) -> list[Definition]:
    """Return the source of each reader's function that this one can reach, itself first."""
    functions = filter(None, [main_function(start), *own_functions(start)])
    found = [definition(function.__code__) for function in functions]
    return [written for written in dict.fromkeys(found) if written]


def is_same(one: Any, two: Any) -> bool:
    """Tell whether two values have one type and are equal. An error in comparing counts as no."""
    try:
        equal: Any = type(one) is type(two) and one == two
        return bool(equal.all() if hasattr(equal, "all") else equal)
    except Exception:
        return False


def name_of(function: object) -> str:
    """Return a function's name for use in feedback, or "" if it has no name at all."""
    name = str(getattr(function, "__name__", ""))
    return _name_in(own_functions(function), function) or (name if name.isidentifier() else "")


def name_in_a_cell(function: object) -> str:
    """Return the name by which the reader could call this function in a new cell, or ""."""
    if isinstance(function, MethodType) and (owner := name_in_a_cell(function.__self__)):
        return f"{owner}.{function.__name__}"
    in_cells = [own for own in own_functions(function) if own.__module__ == "__main__"]
    return _name_in(in_cells, function) or _name_among(vars(sys.modules["__main__"]), function)


def _name_in(users: list[FunctionType], thing: object) -> str:
    return next(filter(None, (_name_among(own.__globals__, thing) for own in users)), "")


def _name_among(variables: Mapping[str, object], thing: object) -> str:
    names = [name for name, value in variables.items() if value is thing and name[0] != "_"]
    own_name = str(getattr(thing, "__name__", ""))
    return own_name if own_name in names else next(iter(names), "")


def main_function(function: object) -> FunctionType | None:
    """Return the plain function that the reader wrote, from behind any decorator."""
    owns, name = own_functions(function), name_of(function)
    return next(iter([own for own in owns if own.__code__.co_name == name] or owns), None)
