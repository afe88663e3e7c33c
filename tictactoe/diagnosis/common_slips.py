"""Recognise beginners' common slips, such as `a == 1 or 2`, whose syntax has no other meaning.

Each is mended in a copy, and is reported only if that helps a call that failed.
"""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from types import FunctionType

from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.reachable import own_functions, values_used
from tictactoe.calls.replies import Reply
from tictactoe.calls.source import Definition, copy_of_syntax, definition
from tictactoe.diagnosis.edits import edited, path_to
from tictactoe.diagnosis.failed_call import FailedCall

MOST_TRIED, MOST_STEPS = 40, 50_000


class SlipKind(Enum):
    OR_WITHOUT_A_TEST = auto()
    KEEPS_APPEND = auto()
    RETURNS_PRINT = auto()
    NO_RETURN = auto()
    ONE_ROUND = auto()
    COMPARES_TO_SET = auto()


@dataclass(frozen=True, eq=False)
class CommonSlip:
    """One common slip that was found in the reader's code, with the syntax that would mend it."""

    written: Definition
    kind: SlipKind
    node: ast.expr | ast.stmt
    mended: ast.AST  # what to try in its place
    line: CodeLine
    subject: str = ""  # the word that it is about


def common_slips_that_matter(failed: FailedCall, reply: Reply) -> list[CommonSlip]:
    """Return the common slips whose mending helps this wrong reply: as few as will do.

    At most one of each kind is returned.
    """
    found = list(_common_slips_in(failed.runner.function, reply.case.inputs))[:MOST_TRIED]
    if not (found and (copier := failed.copier)):
        return []

    def reply_with(mends: Sequence[CommonSlip]) -> Reply:
        trees = dict(copier.trees)
        for mend in sorted(mends, key=lambda mend: -mend.node.col_offset):  # the inner ones first
            path = path_to(mend.node, mend.written.node)
            trees[mend.written] = edited(trees[mend.written], path, mend.mended)
        failed.runner.generators.seed(reply.seed or 0)
        return copier.reply(copier.copy(trees), reply.case, MOST_STEPS)

    def helps(mends: Sequence[CommonSlip]) -> bool:
        after = reply_with(mends)
        # A missing return cannot be mended, so there it is enough that the None makes a difference.
        is_about_none = all(mend.kind is SlipKind.NO_RETURN for mend in mends)
        got_further = before.error is not None and after.error is None
        return after.is_right or got_further or (is_about_none and _did(after) != _did(before))

    with failed.runner.ready():
        if (before := reply_with([])).is_right:
            return []
        needed = next(([each] for each in found if helps([each])), found)
        if not helps(needed):
            return []
        for each in needed[::-1]:
            if len(needed) > 1 and helps(fewer := [mend for mend in needed if mend is not each]):
                needed = fewer
    return list({each.kind: each for each in needed[::-1]}.values())[::-1]


def _did(reply: Reply) -> str:
    return repr((reply.result, reply.error, reply.printed))


def _common_slips_in(function: object, inputs: Sequence[object]) -> Iterator[CommonSlip]:
    for own in own_functions(function):
        got_numbers = own is function and all(type(given) is int for given in inputs)
        numbers = _numbers_of(own, len(inputs) if got_numbers else 0)
        if written := definition(own.__code__):
            for node in sorted(ast.walk(written.node), key=lambda n: getattr(n, "lineno", 0)):
                yield from _in_the_node(node, written, values_used(own), numbers)


def _in_the_node(
    node: ast.AST, written: Definition, outside: Mapping[str, object], numbers: set[str]
) -> Iterator[CommonSlip]:
    """Yield the common slips that this one syntax node shows."""

    def found(
        kind: SlipKind, old: ast.expr | ast.stmt, new: ast.AST, subject: str = ""
    ) -> CommonSlip:
        placed = ast.fix_missing_locations(ast.copy_location(copy_of_syntax(new), old))
        return CommonSlip(written, kind, old, placed, written.line(old.lineno), subject)

    alone = partial(found, SlipKind.OR_WITHOUT_A_TEST)
    match node:
        case ast.BoolOp(values=[*sides, ast.Compare(ops=[ast.Eq()]) as test]) if any(
            getattr(side, "id", None) in numbers for side in sides
        ):
            for side in sides:
                if isinstance(side, ast.Name) and side.id in numbers:
                    yield alone(side, ast.Compare(side, test.ops, test.comparators), side.id)
        case ast.BoolOp(op=ast.Or(), values=sides):
            latest = None
            for side in sides:
                if isinstance(side, ast.Compare):
                    latest = side
                elif latest and _is_a_constant(side, outside):
                    own_test = ast.Compare(latest.left, latest.ops[:1], [side])
                    yield alone(side, own_test, ast.unparse(side))
        case ast.Assign(
            value=ast.Call(func=ast.Attribute(attr="append" as method), args=[_])
            | ast.Call(func=ast.Attribute(attr="sort" as method), args=[])
        ):
            yield found(SlipKind.KEEPS_APPEND, node, ast.Expr(node.value), method)
        case ast.Return(value=ast.Call(func=ast.Name(id="print"), args=[*shown]) as call) if shown:
            result = shown[0] if len(shown) == 1 else ast.Tuple(shown, ast.Load())
            yield found(SlipKind.RETURNS_PRINT, call, result)
        case (
            ast.Assign(value=ast.Call(func=ast.Name(id=name)) as call)
            | ast.Call(args=[ast.Call(func=ast.Name(id=name)) as call, *_])
        ) if _gives_nothing(outside.get(name)):
            for instead in (ast.Constant(1), ast.List([ast.Constant(1)], ast.Load())):
                yield found(SlipKind.NO_RETURN, call, ast.BoolOp(ast.Or(), [call, instead]), name)
        case ast.Expr(
            value=ast.Compare(
                left=ast.Name() | ast.Subscript() | ast.Attribute() as left,
                ops=[ast.Eq()],
                comparators=[value],
            )
        ):
            target = copy_of_syntax(left)
            target.ctx = ast.Store()
            yield found(SlipKind.COMPARES_TO_SET, node, ast.Assign([target], value))
        case ast.For(body=body, orelse=[]) if leaving := _always_leaves(body):
            if not any(isinstance(inner, ast.Continue) for inner in ast.walk(node)):
                loop = edited(node, path_to(leaving, node), ast.copy_location(ast.Pass(), leaving))
                mended = found(
                    SlipKind.ONE_ROUND, node, ast.If(ast.Constant(True), [loop, leaving], [])
                )
                yield replace(mended, line=written.line(leaving.lineno))


def _numbers_of(function: FunctionType, given: int) -> set[str]:
    """Return the names of the parameters that are known to hold numbers, and not booleans.

    Those are the ones that we gave numbers, and any nine in a row, which the tasks fix as codes.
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
    """Return the `return` that ends this block whichever branch is taken, or None."""
    last = body[-1] if body else None
    if isinstance(last, ast.If) and _always_leaves(last.body):
        return _always_leaves(last.orelse)
    return last if isinstance(last, ast.Return) else None
