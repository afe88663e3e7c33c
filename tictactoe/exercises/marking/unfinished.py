"""Answers that still have their three dots."""

import ast
from collections.abc import Iterator
from types import FunctionType

from tictactoe.calls.reach import definitions, own_functions
from tictactoe.calls.source import Definition, parsed
from tictactoe.checking.result import Explanation


def with_dots_left(*more: str) -> Explanation:
    advice = "The three dots are still there. Put your answer in their place, and run both cells."
    return _not_finished(advice, *more)


def gap_in(function: object) -> Explanation | None:
    """It names the function whose dots are still there, if there is one."""
    written = definitions(function)
    with_dots = [each for each in written if _has_dots(each)]
    if not with_dots:
        return None
    if with_dots[0] is written[0]:
        return with_dots_left(*_near_misses(written[0], own_functions(function)[0]))
    name = with_dots[0].name
    return _not_finished(f"It uses {name}, which still has its three dots. Finish {name} first.")


def is_untouched(function: object) -> bool:
    match [each.node for each in definitions(function)[:1]]:
        case [ast.FunctionDef(body=[ast.Expr(value=ast.Constant(value=only))])]:
            return only is ...
    return False


def _not_finished(*advice: str) -> Explanation:
    return Explanation(advice, "Not finished yet.", is_waiting=True)


def _has_dots(written: Definition) -> bool:
    """Not those of tuple[int, ...] or grid[..., 0], nor a line of dots left beside the answer."""
    nodes = list(ast.walk(written.node))
    harmless = [
        item for n in nodes if isinstance(n, ast.Subscript) for item in getattr(n.slice, "elts", ())
    ]
    if isinstance(written.node, ast.FunctionDef):
        body = written.node.body
        if not all(isinstance(getattr(step, "value", None), ast.Constant) for step in body):
            harmless += [step.value for step in body if isinstance(step, ast.Expr)]
    return any(isinstance(n, ast.Constant) and n.value is ... and n not in harmless for n in nodes)


def _near_misses(written: Definition, function: FunctionType) -> Iterator[str]:
    """What the reader has written that did not become this function."""
    for name, thing in list(function.__globals__.items()):
        if name != written.name and name.lower() == written.name.lower() and callable(thing):
            yield f"There is a {name} too, but the check uses {written.name}: capitals count."
    below = [n for n in parsed("\n".join(written.lines)).body if n.lineno > written.numbers[-1]]
    if below and not isinstance(below[0], ast.FunctionDef | ast.ClassDef):
        yield f"Line {below[0].lineno} is not indented, so it is no part of {written.name}."
