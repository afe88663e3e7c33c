"""Detect an unfinished answer: one that still has the `...` of its starter code."""

import ast

from tictactoe.calls.reachable import reachable_definitions
from tictactoe.calls.source import Definition, definition
from tictactoe.diagnosis.failed_call import FailedCall
from tictactoe.judging.verdict import Explanation


def with_dots_left() -> Explanation:
    """Return the feedback for an answer that still has its `...`."""
    return _not_finished(
        "The three dots are still there. Put your answer in their place, and run both cells."
    )


def has_a_gap(function: object) -> bool:
    """Tell whether this function still has a `...` to be filled in."""
    return any(map(_has_dots, reachable_definitions(function)[:1]))


def unfinished_helper(failed: FailedCall) -> Explanation | None:
    """Return feedback if the failing call ran a helper that still has a `...`, or else None."""
    if not any(map(_has_dots, reachable_definitions(failed.runner.function))):
        return None
    ran = [definition(call.code) for call in failed.for_a_trace().calls]
    for name in [written.name for written in dict.fromkeys(ran) if written and _has_dots(written)]:
        return _not_finished(
            f"It uses {name}, which still has its three dots. Finish {name} first."
        )
    return None


def is_untouched(function: object) -> bool:
    """Tell whether this function's whole body is still `...`."""
    return any(is_only_dots(each.node) for each in reachable_definitions(function)[:1])


def is_only_dots(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef(body=[ast.Expr(value=ast.Constant(value=only))]):
            return only is ...
    return False


def _not_finished(*advice: str) -> Explanation:
    return Explanation(advice, "Not finished yet.", is_waiting=True)


def _has_dots(written: Definition) -> bool:
    """Tell whether a definition still has a `...` that stands for missing code.

    Those in tuple[int, ...] or grid[..., 0] do not count, and nor does a line of dots that is left
    beside a finished answer.
    """
    nodes = list(ast.walk(written.node))
    harmless = [
        item for n in nodes if isinstance(n, ast.Subscript) for item in getattr(n.slice, "elts", ())
    ]
    if isinstance(written.node, ast.FunctionDef):
        body = written.node.body
        if not all(isinstance(getattr(step, "value", None), ast.Constant) for step in body):
            harmless += [step.value for step in body if isinstance(step, ast.Expr)]
    return any(isinstance(n, ast.Constant) and n.value is ... and n not in harmless for n in nodes)
