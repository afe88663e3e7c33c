"""Copy any value as plain data: numbers, text and containers, with no reader's code inside.

Comparing or showing any other object can run a method of theirs, which may lie or never end.
"""

import operator
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, is_dataclass
from numbers import Integral, Number
from types import ModuleType
from typing import Any

from tictactoe.errors import brief

SIMPLE = frozenset({int, float, bool, str, type(None), type(...)})
MOST_ITEMS = 500  # in one container


@dataclass(frozen=True, eq=False, repr=False)
class OtherObject:
    """A placeholder for a value that is not plain data. It equals nothing but itself."""

    text: str
    is_code: bool = False  # a function, a class or a module

    def __repr__(self) -> str:
        return self.text


def plain(value: object, most_containers: int = 200) -> Any:
    """Return a deep copy of a value as plain data, with placeholders for other objects.

    Making the copy may run the reader's code, but using it never does.
    """
    return _plain(value, iter(range(most_containers, 0, -1)))


def is_code(value: object) -> bool:
    """Tell whether a plain value is the placeholder of a function, a class or a module."""
    return isinstance(value, OtherObject) and value.is_code


def _plain(value: Any, containers_left: Iterator[int]) -> Any:
    kind = type(value)
    if kind in SIMPLE:
        return value
    if kind is list and len(value) <= MOST_ITEMS and SIMPLE.issuperset(map(type, value)):
        return value.copy()  # the commonest by far
    with suppress(Exception):  # from a broken method of theirs
        if issubclass(kind, (list, tuple, set, dict)):
            if len(value) <= MOST_ITEMS and next(containers_left, 0):
                return _container(value, containers_left)
            return OtherObject(f"a big {kind.__name__}")
        elif is_dataclass(kind) and kind.__module__.startswith("tictactoe."):  # a Move, say
            fields = {name: _plain(each, containers_left) for name, each in vars(value).items()}
            return kind(**fields)
        elif issubclass(kind, str):
            return str.__str__(value)
        elif issubclass(kind, Integral):
            return operator.index(value)
        elif kind.__module__ == "numpy" and value.shape == ():
            return _plain(value.item(), containers_left)
        elif issubclass(kind, Number):
            return float(value)
    text, is_code = brief(value), callable(value) or kind is ModuleType
    if kind.__name__ not in text and kind.__module__ != "numpy" and not is_code:
        text += f" (an object of the class {kind.__name__})"  # or it could pass for a number
    return OtherObject(text, is_code)


def _container(value: Any, containers_left: Iterator[int]) -> Any:
    if isinstance(value, dict):
        return dict([_plain(pair, containers_left) for pair in value.items()])
    items = [item if type(item) in SIMPLE else _plain(item, containers_left) for item in value]
    if isinstance(value, list):
        return items
    return tuple(items) if isinstance(value, tuple) else set(items)
