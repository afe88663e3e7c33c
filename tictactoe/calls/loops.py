"""Tell a loop that will never end from code that is only slow."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from types import FrameType

from tictactoe.calls.source import definition, names_in
from tictactoe.errors import brief

CLOCKS = {"time", "monotonic", "perf_counter", "process_time", "sleep", "now"}
Glimpse = tuple[int, int, str]  # a call, the line of its `while`, and what that loop's test sees


def glimpses(stack: Iterable[tuple[FrameType, int]]) -> list[Glimpse]:
    """The state of each `while` loop that the reader's code is inside at this moment."""
    found = []
    for frame, number in stack:
        piece = definition(frame.f_code)
        if piece is None or CLOCKS.intersection(frame.f_code.co_names):
            continue
        for loop in ast.walk(piece.node):
            if isinstance(loop, ast.While) and loop.lineno <= (number or 0) <= _end(loop):
                variables = dict(frame.f_globals) | dict(frame.f_locals)
                state = repr([brief(variables.get(name)) for name in _deciding_names(loop)])
                found.append((id(frame), loop.lineno, state))
    return found


def is_endless(samples: list[list[Glimpse]]) -> bool:
    """Was one loop running at every look, and did its test keep meeting the same few states?"""
    states: dict[tuple[int, int], list[str]] = defaultdict(list)
    for sample in samples:
        for call, line, state in sample:
            states[call, line].append(state)
    always_running = [seen for seen in states.values() if len(seen) >= max(len(samples), 5)]
    return any(len(set(seen)) <= max(4, len(seen) // 2) for seen in always_running)


def _end(loop: ast.While) -> int:
    return loop.end_lineno or loop.lineno


def _deciding_names(loop: ast.While) -> list[str]:
    """The names in the loop's own test, and in any test inside it."""
    tests = [node.test for node in ast.walk(loop) if isinstance(node, ast.While | ast.If)]
    return [name for test in tests for name in names_in(test)]
