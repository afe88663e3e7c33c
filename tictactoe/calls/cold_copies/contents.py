"""Take snapshots of a variable's value, so that a later change to it can be detected."""

from types import FunctionType, MethodType, ModuleType
from typing import Any

from tictactoe.calls.cold_copies.shareable import can_be_shared
from tictactoe.calls.cold_copies.twins import is_a_record, parts_of
from tictactoe.calls.cold_copies.variables import UNSET
from tictactoe.calls.reachable import CACHED
from tictactoe.plain_data import SIMPLE

CODE = (FunctionType, MethodType, CACHED, type, ModuleType, staticmethod, classmethod, property)
LONGEST_TABLE = 100  # a list with more places may be a cache, with one for each position


def contents(value: object, home: str) -> object:
    """Return a snapshot of a value, which can be compared with a later one.

    Functions, classes and objects have variables of their own, so only their names are in it.
    """
    seen: dict[int, object] = {}

    def snapshot(thing: Any) -> object:
        kind = type(thing)
        if kind in SIMPLE or thing is UNSET:
            return thing if thing == thing else "nan"
        if kind in (list, tuple) and SIMPLE.issuperset(map(type, thing)):
            return tuple(thing)
        if kind in (set, frozenset):
            return frozenset(thing)
        if kind is dict and SIMPLE.issuperset(map(type, thing.values())):
            return thing.copy()
        if kind is tuple:
            return tuple(map(snapshot, thing))
        if isinstance(thing, CODE):
            return getattr(thing, "__name__", "")
        if can_be_shared(thing):
            return thing
        if id(thing) in seen or not (parts := parts_of(thing, home)):
            return kind.__name__
        seen[id(thing)] = thing
        _, inputs, state, items, pairs = parts
        held = {key: snapshot(item) for key, item in pairs}
        return snapshot(inputs), snapshot(state), list(map(snapshot, items)), held

    return type(value).__name__ if is_a_record(value, home) else snapshot(value)


def can_change(value: Any, home: str) -> bool:
    """Tell whether this value is mutable, so that it can change without being assigned again."""
    if isinstance(value, tuple):
        return any(can_change(item, home) for item in value)
    if type(value) in SIMPLE or isinstance(value, (*CODE, frozenset)) or value is UNSET:
        return False
    return not (can_be_shared(value) or is_a_record(value, home)) and bool(parts_of(value, home))


def emptied(value: Any) -> Any:
    """Clear a copied dictionary, set or short list, as a guess at its initial value.

    Return it, or UNSET for any other kind of value.
    """
    if isinstance(value, dict):
        for key, item in list(value.items()):
            if not (isinstance(item, dict | set) and emptied(item) is item):
                del value[key]
    elif isinstance(value, set) or (isinstance(value, list) and len(value) <= LONGEST_TABLE):
        value.clear()
    else:
        return UNSET
    return value
