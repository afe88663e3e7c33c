"""Answers that still have their three dots."""

import ast

from tictactoe.calls.reach import definitions
from tictactoe.calls.source import Definition, definition
from tictactoe.checking.result import Explanation
from tictactoe.diagnosis.failed_call import FailedCall


def with_dots_left() -> Explanation:
    return _not_finished(
        "The three dots are still there. Put your answer in their place, and run both cells."
    )


def has_a_gap(function: object) -> bool:
    return any(map(_has_dots, definitions(function)[:1]))


def unfinished_helper(failed: FailedCall) -> Explanation | None:
    """Name a helper that still has its dots, if the failing call ran it."""
    if not any(map(_has_dots, definitions(failed.runner.function))):
        return None
    ran = [definition(call.code) for call in failed.for_a_trace().calls]
    for name in [written.name for written in dict.fromkeys(ran) if written and _has_dots(written)]:
        return _not_finished(
            f"It uses {name}, which still has its three dots. Finish {name} first."
        )
    return None


def is_untouched(function: object) -> bool:
    return any(is_only_dots(each.node) for each in definitions(function)[:1])


def is_only_dots(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef(body=[ast.Expr(value=ast.Constant(value=only))]):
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
