"""Take a snapshot of the data that a trained player uses."""

from collections.abc import Iterator
from math import isnan, nan
from typing import Any, NamedTuple

from tictactoe.calls.cold_copies.contents import contents
from tictactoe.calls.cold_copies.twins import Twins, is_a_record
from tictactoe.calls.reachable import home_of, own_functions


class VariableSnapshot(NamedTuple):
    """The contents of one variable at one moment, and the size of its biggest float."""

    name: str
    contents: object
    biggest: float  # the size of its biggest float, or nan if any is


def data_of(player: object) -> list[VariableSnapshot]:
    """Return a snapshot of each variable that a player can reach, or [] if some are hidden."""
    home = home_of(player)
    twins = Twins(own_functions(player)[0], home)
    twins.of(player)
    if twins.left_out:
        return []
    held = [(variable.label, variable.get()) for variable in twins.variables]
    return [
        VariableSnapshot(name, contents(value, home), _biggest(value, home)) for name, value in held
    ]


def _biggest(value: object, home: str) -> float:
    sizes = [abs(number) for number in _floats_in(value, home)]
    return nan if any(map(isnan, sizes)) else max(sizes, default=0)


def _floats_in(value: object, home: str) -> Iterator[float]:
    found: list[Any] = [value]
    seen = set[int]()
    for thing in found:  # it grows as we go
        if isinstance(thing, float):
            yield thing
        elif id(thing) not in seen:
            seen.add(id(thing))
            if isinstance(thing, dict | list | tuple):
                found += thing.values() if isinstance(thing, dict) else thing
            elif type(thing).__module__ == "numpy" and hasattr(thing, "tolist"):
                found.append(thing.tolist())
            elif is_a_record(thing, home):
                found += getattr(thing, "__dict__", {}).values()
