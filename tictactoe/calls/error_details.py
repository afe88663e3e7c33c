"""Describe the error that stopped a call as plain data: its kind, its line and the values there."""

import ast
import re
from collections import ChainMap, Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from dis import opname
from functools import lru_cache
from itertools import pairwise
from traceback import walk_tb
from types import FrameType, TracebackType

from tictactoe.calls.guard.limits import DidNotEnd, Stopped, TooDeep
from tictactoe.calls.own_code import CodeLine, Place, line_of, own_places, recursive
from tictactoe.calls.source import definition, step_at
from tictactoe.errors import brief
from tictactoe.plain_data import plain


@dataclass(frozen=True)
class Operand:
    """One expression in the operation that failed, with its value."""

    text: str  # as the reader wrote it
    value: object


@dataclass(frozen=True)
class ErrorDetails:
    """An exception from the reader's code as plain data, with where and why it was raised."""

    kind: type[BaseException]  # the nearest class that is Python's or ours
    name: str = ""  # of its own class
    message: str = ""
    lines: tuple[CodeLine, ...] = ()  # the reader's own: where it failed, or its loops
    operation: type[ast.AST] = ast.AST  # the kind that failed
    operands: tuple[Operand, ...] = ()  # those that can be looked up without running any code
    repeated_call: str = ""  # in a recursion without end
    local_to: str = ""  # after a NameError: a waiting function that has the name as its own
    is_pythons_own: bool = False  # about the reader's line: not raised by them, or in a library

    def is_a(self, *kinds: type[BaseException]) -> bool:
        return issubclass(self.kind, kinds)


def bare_error(error: BaseException) -> ErrorDetails:
    """Return only an exception's class and name, which is quick and runs no code of theirs."""
    classes = type(error).__mro__
    known = [c for c in classes if c.__module__.split(".")[0] in ("builtins", "tictactoe")]
    return ErrorDetails(known[0], classes[0].__name__)


def error_with_details(error: BaseException) -> ErrorDetails:
    """Describe an exception, with its message, its line and the values used on that line.

    A detail that cannot be found is left out.
    """
    found = bare_error(error)
    with suppress(Exception):
        if isinstance(error, TooDeep):
            return _with_endless_call(found, own_places(error.looks[-1]))
        if isinstance(error, DidNotEnd):
            found = replace(found, message=f"{error.seconds:.0f} seconds")
        if isinstance(error, Stopped):
            return replace(found, lines=_loops_around([*map(own_places, error.looks)]))
        with suppress(Exception):  # its own __str__ may be broken
            found = replace(found, message=re.sub(r" at 0x[0-9a-fA-F]+", "", str(error))[:1000])
        places = own_places(walk_tb(error.__traceback__))
        if isinstance(error, RecursionError):
            return _with_endless_call(found, places)
        frame, number = places[-1]
        unknown = error.name if type(error) is NameError else None
        holders = [outer.f_code.co_name for outer, _ in places[:-1] if unknown in outer.f_locals]
        found = replace(
            found, lines=(line_of(frame.f_code, number),), local_to="".join(holders[-1:])
        )
        traceback = error.__traceback__
        while traceback and traceback.tb_frame is not frame:
            traceback = traceback.tb_next
        if traceback is None:
            return found
        operation = frame.f_code.co_code[traceback.tb_lasti]
        is_pythons_own = traceback.tb_next is None and opname[operation] != "RAISE_VARARGS"
        found = replace(found, is_pythons_own=is_pythons_own)
        return _with_operands(found, traceback)
    return found


def _loops_around(looks: Sequence[list[Place]]) -> tuple[CodeLine, ...]:
    """Return the lines of the loops that a stopped call was inside at every sample of its stack.

    These are its `while` loops, or else the outermost `for`. The line where it happened to be
    stopped says nothing.
    """
    loops: list[tuple[ast.stmt, CodeLine]] = []
    for places in zip(*looks, strict=False):  # one level of its calls at a time
        frame = places[0][0]
        written = definition(frame.f_code)
        if any(other is not frame for other, _ in places):
            break
        for node in ast.walk(written.node) if written else ():
            if isinstance(node, ast.While | ast.For) and all(
                node.lineno <= number <= (node.end_lineno or 0) for _, number in places
            ):
                loops.append((node, line_of(frame.f_code, node.lineno)))
    whiles = [line for node, line in loops if isinstance(node, ast.While)]
    return tuple(dict.fromkeys(whiles or [line for _, line in loops[:1]]))[-2:]


def _with_endless_call(error: ErrorDetails, places: list[Place]) -> ErrorDetails:
    """Add the line that recurses to a recursion error, and the call too if its inputs repeat."""
    searches = recursive(pairwise(frame.f_code for frame, _ in places))
    deepest = [place for place in places[-40:-10] if place[0].f_code in searches]
    named = [place for place in deepest if place[0].f_code.co_name.isidentifier()]
    lines = Counter(line_of(frame.f_code, number) for frame, number in named)
    calls = Counter(_as_a_call(frame) for frame, _ in named)
    [(line, _)], [(call, times)] = lines.most_common(1), calls.most_common(1)
    return replace(
        error, lines=(line,), repeated_call=call if times > 2 and "..." not in call else ""
    )


def _as_a_call(frame: FrameType) -> str:
    code = frame.f_code
    inputs = [brief(frame.f_locals.get(name)) for name in code.co_varnames[: code.co_argcount]]
    return f"{code.co_name}({', '.join(inputs)})"


def _with_operands(error: ErrorDetails, traceback: TracebackType) -> ErrorDetails:
    """Add the failed operation to an error, with the operands that can be read safely."""
    from executing import Source  # only now, because these are slow to load
    from pure_eval import Evaluator

    frame = traceback.tb_frame
    node = Source.executing(traceback).node or step_at(frame.f_code, traceback.tb_lineno)
    values = Evaluator(ChainMap(dict(frame.f_locals), frame.f_globals, frame.f_builtins))
    operands = []
    for text, part in _parts(node):
        with suppress(Exception):
            operands.append(Operand(text, plain(values[part], most_containers=20)))
    return replace(error, operation=type(node) if node else ast.AST, operands=tuple(operands))


@lru_cache(maxsize=100)
def _parts(node: ast.AST | None) -> list[tuple[str, ast.expr]]:
    """Return the operands of a syntax node, each as text and as an expression to evaluate."""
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
