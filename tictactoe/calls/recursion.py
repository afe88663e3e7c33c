"""Which functions call themselves, whether directly or through another."""

from collections import defaultdict
from collections.abc import Iterable
from types import CodeType


def recursive(calls: Iterable[tuple[CodeType, CodeType]]) -> set[CodeType]:
    """From pairs of a caller and the function that it called."""
    callees: dict[CodeType, set[CodeType]] = defaultdict(set)
    for caller, callee in calls:
        callees[caller].add(callee)
    found = set()
    for function in list(callees):
        reached = list(callees[function])
        for callee in reached:  # it grows as we go
            reached += callees[callee].difference(reached)
        if function in reached:
            found.add(function)
    return found
