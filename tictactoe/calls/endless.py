"""Where code that did not end was going round. The line where it was stopped says nothing."""

import ast
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from types import FrameType

from tictactoe.calls.own_code import CodeLine, Place, line_of
from tictactoe.calls.recursion import recursive
from tictactoe.calls.source import definition
from tictactoe.errors import brief


def loops_around(looks: Sequence[list[Place]]) -> tuple[CodeLine, ...]:
    """The loops that it was inside at every look: each `while`, or else the outermost `for`."""
    loops: list[tuple[ast.stmt, CodeLine]] = []
    for places in zip(*looks, strict=False):  # one level of its calls at a time
        frame = places[0][0]
        piece = definition(frame.f_code)
        if any(other is not frame for other, _ in places):
            break
        for node in ast.walk(piece.node) if piece else ():
            if isinstance(node, ast.While | ast.For) and all(
                node.lineno <= number <= (node.end_lineno or 0) for _, number in places
            ):
                loops.append((node, line_of(frame.f_code, node.lineno)))
    whiles = [line for node, line in loops if isinstance(node, ast.While)]
    return tuple(dict.fromkeys(whiles or [line for _, line in loops[:1]]))[-2:]


def endless_call(places: list[Place]) -> tuple[tuple[CodeLine, ...], str]:
    """After a RecursionError: the line that calls again, and the call if its inputs repeat."""
    searches = recursive(pairwise(frame.f_code for frame, _ in places))
    deepest = [place for place in places[-40:-10] if place[0].f_code in searches]
    named = [place for place in deepest if place[0].f_code.co_name.isidentifier()]
    if not named:
        return (), ""
    lines = Counter(line_of(frame.f_code, number) for frame, number in named)
    calls = Counter(_as_a_call(frame) for frame, _ in named)
    [(line, _)], [(call, times)] = lines.most_common(1), calls.most_common(1)
    return (line,), call if times > 2 else ""


def _as_a_call(frame: FrameType) -> str:
    code = frame.f_code
    inputs = [brief(frame.f_locals.get(name)) for name in code.co_varnames[: code.co_argcount]]
    return f"{code.co_name}({', '.join(inputs)})"
