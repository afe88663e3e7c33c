"""A beginner's misreadings of Python, where the syntax can mean nothing else."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from types import FunctionType

from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.reach import own_functions, values_used
from tictactoe.calls.source import Definition, definition


class Kind(Enum):
    OR_WITHOUT_A_TEST = auto()
    KEEPS_APPEND = auto()
    RETURNS_PRINT = auto()
    NO_RETURN = auto()
    ONE_ROUND = auto()
    COMPARES_TO_SET = auto()


@dataclass(frozen=True)
class Misreading:
    kind: Kind
    line: CodeLine
    subject: str = ""  # the word that it is about


def misreadings_in(
    function: object, inputs: Sequence[object], wants_a_result: bool
) -> list[Misreading]:
    """`inputs` are those of a call that failed."""
    first_of_each: dict[Kind, Misreading] = {}
    for own in own_functions(function):
        written = definition(own.__code__)
        got_numbers = own is function and all(type(given) is int for given in inputs)
        numbers = _numbers_of(own, len(inputs) if got_numbers else 0)
        for found in _in_the_text(written, values_used(own), numbers) if written else ():
            first_of_each.setdefault(found.kind, found)
    if not wants_a_result:
        first_of_each.pop(Kind.RETURNS_PRINT, None)
        first_of_each.pop(Kind.NO_RETURN, None)
    return list(first_of_each.values())


def _in_the_text(
    written: Definition, outside: Mapping[str, object], numbers: set[str]
) -> Iterator[Misreading]:
    for node in ast.walk(written.node):
        match node:
            case ast.BoolOp(
                values=[ast.Name(id=name), *_, ast.Compare(left=ast.Name(id=last), ops=[ast.Eq()])]
            ) if {name, last} <= numbers:
                yield Misreading(Kind.OR_WITHOUT_A_TEST, written.line(node.lineno), name)
            case ast.BoolOp(op=ast.Or(), values=sides):
                for before, after in pairwise(sides):
                    if isinstance(before, ast.Compare) and _is_a_constant(after, outside):
                        yield Misreading(
                            Kind.OR_WITHOUT_A_TEST,
                            written.line(after.lineno),
                            ast.unparse(after),
                        )
            case ast.Assign(
                value=ast.Call(func=ast.Attribute(attr="append" as method), args=[_])
                | ast.Call(func=ast.Attribute(attr="sort" as method), args=[])
            ):
                yield Misreading(Kind.KEEPS_APPEND, written.line(node.lineno), method)
            case ast.Return(value=ast.Call(func=ast.Name(id="print"))):
                yield Misreading(Kind.RETURNS_PRINT, written.line(node.lineno))
            case ast.Assign(value=ast.Call(func=ast.Name(id=name))) if _gives_nothing(
                outside.get(name)
            ):
                yield Misreading(Kind.NO_RETURN, written.line(node.lineno), name)
            case ast.Call(args=[ast.Call(func=ast.Name(id=name)), *_]) if _gives_nothing(
                outside.get(name)
            ):
                yield Misreading(Kind.NO_RETURN, written.line(node.lineno), name)
            case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
                yield Misreading(Kind.COMPARES_TO_SET, written.line(node.lineno))
            case ast.For(body=body) if leaving := _always_leaves(body):
                # `for gap in gaps: return gap` means to take the first, and is no slip.
                is_deliberate = len(body) == 1 and isinstance(body[0], ast.Return)
                goes_on = any(isinstance(n, ast.Continue) for n in ast.walk(node))
                if not is_deliberate and not goes_on:
                    yield Misreading(Kind.ONE_ROUND, written.line(leaving.lineno))


def _numbers_of(function: FunctionType, given: int) -> set[str]:
    """The inputs that hold numbers, and not the results of tests.

    Those are the ones that we have given it. And the tasks fix that nine in a row are codes.
    """
    inputs = function.__code__.co_varnames[: function.__code__.co_argcount]
    return set(inputs[-9:] if len(inputs) in (9, 10) else inputs[:given])


def _is_a_constant(node: ast.expr, outside: Mapping[str, object]) -> bool:
    value = outside.get(node.id) if isinstance(node, ast.Name) else getattr(node, "value", None)
    return type(value) in (int, str)


def _gives_nothing(function: object) -> bool:
    written = definition(function.__code__) if isinstance(function, FunctionType) else None
    if written is None or not isinstance(written.node, ast.FunctionDef):
        return False
    exits = [
        n for n in ast.walk(written.node) if isinstance(n, ast.Return | ast.Yield | ast.YieldFrom)
    ]
    return all(getattr(n.value, "value", n.value) is None for n in exits)


def _always_leaves(body: list[ast.stmt]) -> ast.stmt | None:
    """The return that ends this block whichever way its tests go, if there is one."""
    last = body[-1] if body else None
    if isinstance(last, ast.If) and _always_leaves(last.body):
        return _always_leaves(last.orelse)
    return last if isinstance(last, ast.Return) else None
