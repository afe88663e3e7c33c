"""Measure the depth of the call stack, and the room that is left on it."""

import re
from sys import setrecursionlimit  # the real one, and not its stand-in


def present_depth() -> int:
    """Return the current recursion depth as Python counts it, which is not always in frames."""
    try:
        setrecursionlimit(1)
    except RecursionError as error:  # the only place where Python tells
        return int(re.findall(r"\d+", str(error))[-1])
    raise AssertionError("one call is under way, at least")


def has_room(calls: int) -> bool:
    """Tell whether this many more nested calls fit under Python's recursion limit."""
    try:
        return calls == 0 or has_room(calls - 1)
    except RecursionError:
        return False
