"""The values with which a reader's line was working when it raised an error."""

import ast
from collections import ChainMap
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from types import TracebackType

from tictactoe.calls.source import step_at


@dataclass(frozen=True)
class Operand:
    text: str  # as the reader wrote it
    value: object  # a copy, if it could have changed since


@dataclass(frozen=True)
class Operation:
    kind: type[ast.AST] = ast.AST
    operands: tuple[Operand, ...] = ()  # those that can be looked up without running any code


def failed_operation(traceback: TracebackType) -> Operation:
    from executing import Source  # only now, because these are slow to load
    from pure_eval import Evaluator

    frame = traceback.tb_frame
    node = Source.executing(traceback).node or step_at(frame.f_code, traceback.tb_lineno)
    values = Evaluator(ChainMap(dict(frame.f_locals), frame.f_globals, frame.f_builtins))
    operands = []
    for text, part in _parts(node):
        with suppress(Exception):
            value = values[part]
            operands.append(
                Operand(text, copy(value) if type(value) in (list, dict, set) else value)
            )
    return Operation(type(node) if node else ast.AST, tuple(operands))


@lru_cache(maxsize=100)
def _parts(node: ast.AST | None) -> list[tuple[str, ast.expr]]:
    match node:
        case (
            ast.Subscript(value=one, slice=two)
            | ast.BinOp(left=one, right=two)
            | ast.AugAssign(target=one, value=two)
        ):
            parts = [one, two]
        case (
            ast.Compare(left=one, comparators=others)
            | ast.Call(func=ast.Attribute(value=one) | one, args=others)
        ):
            parts = [one, *others]
        case (
            ast.Attribute(value=one)
            | ast.UnaryOp(operand=one)
            | ast.For(iter=one)
            | ast.Assign(value=one)
            | (ast.Name() as one)
        ):
            parts = [one]
        case _:
            parts = []
    texts = [ast.unparse(part) for part in parts if not isinstance(part, ast.Slice | ast.Starred)]
    return [(text, ast.parse(text, mode="eval").body) for text in texts]  # as read, even if set
