"""A beginner's usual misreadings of Python, where their own code or its run shows one."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from tictactoe.calls.own_code import CodeLine, line_of
from tictactoe.calls.reach import definitions, tables
from tictactoe.calls.source import Piece, definition, names_in
from tictactoe.calls.tracer import Invocation, Recording
from tictactoe.notation.cells import LETTERS


class Misreading(Enum):
    OR_WITHOUT_A_TEST = auto()
    KEEPS_APPEND = auto()
    RETURNS_PRINT = auto()
    PRINTS_ITS_ANSWER = auto()
    NO_RETURN = auto()
    CODES_ARE_TEXT = auto()
    ONE_ROUND = auto()
    COMPARES_TO_SET = auto()
    ZERO_IS_FALSE = auto()
    INDEX_PAST_EIGHT = auto()
    ANOTHER_KIND_OF_BOARD = auto()


@dataclass(frozen=True)
class Sighting:
    kind: Misreading
    line: CodeLine
    subject: str = ""  # the word that it is about


def misreadings_in(function: object, run: Recording | None) -> list[Sighting]:
    pieces = definitions(function)
    found = [sighting for piece in pieces for sighting in _in_the_text(piece)]
    if run and run.calls:
        found += _zero_taken_for_false(run)
        found += list(_answers_printed(run)) or _returns_missing(run)
        found += _codes_as_text(run)
        found += _other_boards(run, pieces)
        if isinstance(run.outcome.error, IndexError):
            found += _indexes_past_eight(tables(function) + pieces)
    first_of_each: dict[Misreading, Sighting] = {}
    for sighting in found:
        first_of_each.setdefault(sighting.kind, sighting)
    return list(first_of_each.values())


def _in_the_text(piece: Piece) -> Iterator[Sighting]:
    for node in ast.walk(piece.node):
        match node:
            case ast.BoolOp(values=sides) if lonely := _side_without_a_test(sides, piece):
                kind, subject = Misreading.OR_WITHOUT_A_TEST, ast.unparse(lonely)
                yield Sighting(kind, piece.line(lonely.lineno), subject)
            case ast.Assign(value=ast.Call(func=ast.Attribute(attr="append" | "sort" as method))):
                yield Sighting(Misreading.KEEPS_APPEND, piece.line(node.lineno), method)
            case ast.Return(value=ast.Call(func=ast.Name(id="print"))):
                yield Sighting(Misreading.RETURNS_PRINT, piece.line(node.lineno))
            case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
                yield Sighting(Misreading.COMPARES_TO_SET, piece.line(node.lineno))
            case ast.For(body=body) if leaving := _always_leaves(body):
                # `for gap in gaps: return gap` means to take the first, and is no slip.
                is_deliberate = len(body) == 1 and isinstance(body[0], ast.Return)
                if not is_deliberate and not any(
                    isinstance(n, ast.Continue) for n in ast.walk(node)
                ):
                    yield Sighting(Misreading.ONE_ROUND, piece.line(leaving.lineno))


def _side_without_a_test(sides: list[ast.expr], piece: Piece) -> ast.expr | None:
    """The 3 in `total == 0 or 3`, or the a in `a or b == 0` where a is one of the codes."""
    for before, after in pairwise(sides):
        if isinstance(before, ast.Compare) and isinstance(after, ast.Constant):
            return None if isinstance(after.value, bool | None) else after
    match sides:
        case [ast.Compare(ops=[ast.Eq()]), ast.Name(id="X" | "O" | "EMPTY") as constant]:
            return constant
        case [*earlier, ast.Compare(left=left, ops=[ast.Eq()])] if _is_a_code(left, piece):
            return next((side for side in earlier if _is_a_code(side, piece)), None)
    return None


def _is_a_code(node: ast.expr, piece: Piece) -> bool:
    inputs = [each.arg for each in ast.walk(piece.node) if isinstance(each, ast.arg)]
    return isinstance(node, ast.Name) and node.id in inputs and node.id.upper() in list(LETTERS)


def _always_leaves(body: list[ast.stmt]) -> ast.stmt | None:
    """The return that ends this block whichever way its tests go, if there is one."""
    last = body[-1] if body else None
    if isinstance(last, ast.If) and _always_leaves(last.body):
        return _always_leaves(last.orelse)
    return last if isinstance(last, ast.Return) else None


def _zero_taken_for_false(run: Recording) -> Iterator[Sighting]:
    """`if win:`, where a helper that gives None for "not found" has just given cell 0."""
    for moment in run.moments:
        line = line_of(moment.call.code, moment.line)
        tested = re.fullmatch(r"(?:el)?if (?:not )?(\w+):.*", line.text)
        held = moment.variables.get(tested[1]) if tested else None
        if not (tested and held and held.text == "0"):
            continue
        for helper in moment.call.calls:
            was_kept = line_of(moment.call.code, helper.called_at).text.startswith(f"{tested[1]} =")
            if was_kept and helper.result == held and _may_return_none(helper):
                yield Sighting(Misreading.ZERO_IS_FALSE, line, tested[1])


def _may_return_none(call: Invocation) -> bool:
    piece = definition(call.code)
    if piece is None or not isinstance(piece.node, ast.FunctionDef):
        return False
    return not _always_leaves(piece.node.body) or len(_returned(piece)) < len(_returns(piece))


def _returns(piece: Piece) -> list[ast.Return]:
    return [node for node in ast.walk(piece.node) if isinstance(node, ast.Return)]


def _returned(piece: Piece) -> list[ast.expr]:
    """What the function's returns give, apart from None."""
    given = [statement.value for statement in _returns(piece) if statement.value]
    return [value for value in given if ast.unparse(value) != "None"]


def _answers_printed(run: Recording) -> Iterator[Sighting]:
    """A function whose result is wanted printed something, and has no return with a value."""
    for moment, next_moment in pairwise(run.moments):
        call, number = moment.call, moment.line
        if moment.is_return and call.caller:  # the caller's line goes on from here
            call, number = call.caller, call.called_at
        piece = definition(call.code)
        if next_moment.printed > moment.printed and piece and not _returned(piece):
            line = piece.line(number)
            if "print(" in line.text and _is_result_used(call):
                yield Sighting(Misreading.PRINTS_ITS_ANSWER, line, call.name)


def _returns_missing(run: Recording) -> Iterator[Sighting]:
    for call in run.calls:
        piece = definition(call.code)
        if (
            call.caller
            and call.result
            and piece
            and call.name != "<lambda>"
            and not _returned(piece)
        ):
            line = line_of(call.caller.code, call.called_at)
            if re.search(rf"[=(] ?{call.name}\(", line.text):
                yield Sighting(Misreading.NO_RETURN, line, call.name)


def _codes_as_text(run: Recording) -> Iterator[Sighting]:
    for call in run.calls:
        texts = [name for name, given in call.inputs.items() if given.plain in ("0", "1", "2")]
        piece = definition(call.code) if len(texts) == 9 else None
        if (
            call.caller
            and piece
            and re.search(rf"\b({'|'.join(texts)}) == \d", ast.unparse(piece.node))
        ):
            line = line_of(call.caller.code, call.called_at)
            yield Sighting(Misreading.CODES_ARE_TEXT, line, call.name)


def _is_result_used(call: Invocation) -> bool:
    if call.caller is None:
        return True
    return not line_of(call.caller.code, call.called_at).text.startswith(f"{call.name}(")


def _indexes_past_eight(pieces: list[Piece]) -> Iterator[Sighting]:
    for piece in pieces:
        for node in ast.walk(piece.node):
            if isinstance(node, ast.List | ast.Tuple):
                numbers = [item.value for item in node.elts if isinstance(item, ast.Constant)]
                if len(numbers) == len(node.elts) > 2 and 9 in numbers:
                    yield Sighting(Misreading.INDEX_PAST_EIGHT, piece.line(node.lineno))


def _other_boards(run: Recording, pieces: list[Piece]) -> Iterator[Sighting]:
    """It was given nine codes, and treats them as rows, or as text."""
    boards = [name for name, given in run.calls[0].inputs.items() if given.board]
    error, where = run.outcome.error, run.outcome.line
    if not boards or not isinstance(run.calls[0].board, tuple):
        return
    for piece in pieces:
        for node in ast.walk(piece.node):
            match node:
                case ast.Subscript(value=ast.Subscript(value=ast.Name(id=name))):
                    has_failed_here = isinstance(error, TypeError) and where == piece.line(
                        node.lineno
                    )
                    is_sighted = name in boards and has_failed_here
                case ast.Compare(
                    left=ast.Subscript(value=ast.Name(id=name)), comparators=[ast.Constant(str())]
                ):
                    is_sighted = name in boards and piece is pieces[0] and not _sets(piece, name)
                case ast.For(target=ast.Name(id="row"), iter=ast.Name(id=name)):
                    is_sighted = name in boards and isinstance(error, TypeError | AttributeError)
                case _:
                    continue
            if is_sighted:
                yield Sighting(Misreading.ANOTHER_KIND_OF_BOARD, piece.line(node.lineno))


def _sets(piece: Piece, name: str) -> bool:
    return name in names_in(piece.node, ast.Store)
