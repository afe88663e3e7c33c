"""Generate small edits to the syntax of a reader's code. Each would undo one kind of slip."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from tictactoe.notation.cells import LETTERS

OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Eq: (ast.NotEq, ast.GtE, ast.LtE, ast.Gt, ast.Lt),
    ast.NotEq: (ast.Eq, ast.Gt, ast.Lt),
    ast.Lt: (ast.Gt, ast.LtE, ast.GtE, ast.Eq),
    ast.LtE: (ast.Lt, ast.GtE, ast.Gt, ast.Eq),
    ast.Gt: (ast.Lt, ast.GtE, ast.LtE, ast.Eq),
    ast.GtE: (ast.Gt, ast.LtE, ast.Lt, ast.Eq),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add, ast.Mult),
    ast.Mult: (ast.Add, ast.Sub),
    ast.Div: (ast.FloorDiv,),
    ast.FloorDiv: (ast.Mod,),
    ast.Mod: (ast.FloorDiv,),
}
TWINS = {"max": "min", "min": "max", "any": "all", "all": "any", "count": "index", "index": "count"}
Node = TypeVar("Node", bound=ast.AST)
Path = tuple[str | int, ...]  # the names of fields, and places in lists


@dataclass(frozen=True)
class Vocabulary:
    """The names, constants and strings that an edit may substitute in one function."""

    inputs: list[str]
    variables: list[str]
    constants: Mapping[str, object]
    functions: Mapping[str, int]  # with the number of inputs that each needs
    strings: list[str]


@dataclass(frozen=True)
class Edit:
    """One change to a syntax tree: the place, and what to put there."""

    path: Path  # from the top of the tree to the part that is replaced
    new: object
    line: int
    rank: int = 0  # the likelier a slip, the lower


def edited(part: Any, path: Path, new: object) -> Any:
    """Return a copy of a syntax tree with the part at this path replaced.

    The copy shares with the original all that is not on the path.
    """
    if not path:
        return new
    key, rest = path[0], path[1:]
    if isinstance(key, int):
        return [*part[:key], edited(part[key], rest, new), *part[key + 1 :]]
    return _changed(part, **{key: edited(getattr(part, key), rest, new)})


def path_to(wanted: ast.AST, tree: ast.AST) -> Path:
    nodes: list[tuple[Path, ast.AST]] = [((), tree)]
    for path, node in nodes:  # it grows as we go
        if node is wanted:
            return path
        nodes += _children(path, node)
    raise LookupError


def edits_of(tree: ast.AST, words: Vocabulary, start: Path = ()) -> Iterator[Edit]:
    """Yield every small edit that is worth trying in this syntax tree."""
    parents: list[tuple[Path, ast.AST]] = [(start, tree)]
    for above, parent in parents:  # it grows as we go
        if isinstance(parent, ast.For | ast.While | ast.If | ast.FunctionDef):
            for body, line in _moved_statements(parent.body):
                yield Edit((*above, "body"), body, line)
        for path, node in _children(above, parent):
            parents.append((path, node))
            if isinstance(node, ast.expr):
                for rank, new in enumerate(_expressions(node, parent, words)):
                    placed = new if hasattr(new, "lineno") else ast.copy_location(new, node)
                    yield Edit(path, ast.fix_missing_locations(placed), node.lineno, rank)
            for rank, operator_type in enumerate(OPERATORS.get(type(node), ())):
                yield Edit(path, operator_type(), cast(ast.expr, parent).lineno, 4 * rank)


def _children(above: Path, parent: ast.AST) -> Iterator[tuple[Path, ast.AST]]:
    for name, content in ast.iter_fields(parent):
        if isinstance(content, ast.AST):
            yield (*above, name), content
        elif isinstance(content, list):
            nodes = [pair for pair in enumerate(content) if isinstance(pair[1], ast.AST)]
            yield from (((*above, name, index), node) for index, node in nodes)


def _name(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def _expressions(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Iterator[ast.expr]:
    """Yield the expressions that may have been meant in place of this one, the likeliest first."""
    match node:
        case ast.Name(id=name, ctx=ast.Store()):
            others = [v for v in words.variables if v not in words.inputs or name in words.inputs]
            others = others[::-1] if len(words.inputs) >= 9 else words.variables
            yield from (ast.Name(other, ast.Store()) for other in others if other != name)
        case ast.Name(id=name) if isinstance(parent, ast.Call) and parent.func is node:
            fitting = [f for f, needed in words.functions.items() if needed == len(parent.args)]
            yield from (_name(other) for other in fitting if other != name)
            if name in TWINS:
                yield _name(TWINS[name])
        case ast.Name(id=name):
            yield from _other_names(name, words)
        case ast.Constant(value=constant):
            yield from _other_constants(constant, parent, words)
        case ast.Attribute(value=owner, attr=method) if method in TWINS:
            yield ast.Attribute(owner, TWINS[method], ast.Load())
        case ast.Subscript(value=ast.Attribute() as method, slice=given, ctx=ast.Load()):
            yield ast.Call(method, [given], [])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.BinOp(left=left, right=right):
            yield from (left, right)
        case ast.BoolOp(op=ast.And(), values=tests) if len(tests) > 2:
            for cut in range(1, len(tests)):  # one of the ands was meant as an or
                yield ast.BoolOp(ast.Or(), [_all_of(tests[:cut]), _all_of(tests[cut:])])
        case ast.Call(func=ast.Name(id="print"), args=[shown]) if isinstance(parent, ast.Return):
            yield shown
        case ast.Call(func=ast.Name(id=name)) if name in words.functions:
            yield ast.UnaryOp(ast.USub(), node)
    if getattr(parent, "test", None) is node and isinstance(node, ast.Name | ast.Call):
        yield ast.Compare(node, [ast.IsNot()], [ast.Constant(None)])
        yield ast.UnaryOp(ast.Not(), node)


def _all_of(tests: list[ast.expr]) -> ast.expr:
    return ast.BoolOp(ast.And(), tests) if len(tests) > 1 else tests[0]


def _other_names(name: str, words: Vocabulary) -> Iterator[ast.expr]:
    if name in words.functions:  # its brackets may be missing
        yield ast.Call(_name(name), list(map(_name, words.inputs[: words.functions[name]])), [])
        yield from (_name(other) for other in words.functions if other != name)
        return
    if name in TWINS:
        yield _name(TWINS[name])
    names = [*words.variables, *words.constants]
    names.sort(key=lambda other: (other in words.constants) != (name in words.constants))
    yield from (_name(other) for other in names if other != name)
    if len(words.inputs) < 9:  # nine inputs are the nine codes
        yield from (ast.Constant(n) for n in range(3) if n not in words.constants.values())
        yield ast.BinOp(ast.Constant(3), ast.Sub(), _name(name))
        yield ast.UnaryOp(ast.USub(), _name(name))


def _other_constants(constant: object, parent: ast.AST, words: Vocabulary) -> Iterator[ast.expr]:
    others: list[object] = []
    if isinstance(constant, bool):
        others = [not constant]
    elif isinstance(constant, int):
        is_a_code = isinstance(parent, ast.Compare) and len(words.inputs) >= 9
        near = [constant - 1, constant + 1, -constant, -1]
        others = list(range(3)) if is_a_code else [*near, *range(10)]
    elif isinstance(constant, str):
        others = [*words.strings, constant.swapcase()]
        others += list(LETTERS) if len(constant) == 1 and len(words.inputs) < 9 else []
    elif constant is None:
        others = [0]
    yield from (
        ast.Constant(cast(Any, other)) for other in dict.fromkeys(others) if other != constant
    )
    if type(constant) is int and len(words.inputs) < 9:
        if not isinstance(parent, ast.List | ast.Tuple):
            yield from map(_name, words.variables)
        if isinstance(parent, ast.Return):
            yield ast.Constant(None)


def _moved_statements(body: list[ast.stmt]) -> Iterator[tuple[list[ast.stmt], int]]:
    """Yield versions of a block with one statement moved or swapped, each with that line.

    They undo a return that is indented too far, a mix-up of `if` and `elif`, and one of `break` and
    `continue`.
    """
    for at, statement in enumerate(body):
        before, after = body[:at], body[at + 1 :]
        if isinstance(statement, ast.For | ast.While):
            *rest, last = statement.body
            if isinstance(last, ast.Return):
                loop = _changed(statement, body=rest or [ast.copy_location(ast.Pass(), last)])
                yield [*before, loop, last, *after], last.lineno
        if isinstance(statement, ast.Break | ast.Continue):
            twin = ast.Continue() if isinstance(statement, ast.Break) else ast.Break()
            yield [*before, ast.copy_location(twin, statement), *after], statement.lineno
        if not isinstance(statement, ast.If):
            continue
        if len(statement.orelse) == 1 and isinstance(statement.orelse[0], ast.If):
            apart = [_changed(statement, orelse=[]), statement.orelse[0]]
            yield [*before, *apart, *after], statement.orelse[0].lineno
        if after and isinstance(after[0], ast.If) and (joined := _chained(statement, after[0])):
            yield [*before, joined, *after[1:]], after[0].lineno


def _chained(chain: ast.If, last: ast.If) -> ast.stmt | None:
    if not chain.orelse:
        return _changed(chain, orelse=[last])
    [following, *more] = chain.orelse
    rest = _chained(following, last) if isinstance(following, ast.If) and not more else None
    return _changed(chain, orelse=[rest]) if rest else None


def _changed(node: Node, **parts: Any) -> Node:
    return type(node)(**(vars(node) | parts))
