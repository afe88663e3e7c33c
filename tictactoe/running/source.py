"""A reader's code as text: their functions, and the tables that those use."""

import ast
import dis
import functools
import linecache
from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from types import CodeType, FunctionType

from tictactoe.running.lines import CodeLine, is_the_readers

TOP_LEVEL = "<module>"  # what a traceback calls the code outside any function
CACHED = functools._lru_cache_wrapper  # what @cache makes of a function


@dataclass(frozen=True, eq=False)
class Piece:
    """One def, lambda or assignment, in the file or cell that holds it."""

    name: str
    node: ast.FunctionDef | ast.Lambda | ast.Assign | ast.AnnAssign
    lines: tuple[str, ...]
    file: str = "<table>"

    def line(self, number: int) -> CodeLine:
        return CodeLine(self.name, number, self.lines[number - 1].strip())

    @property
    def numbers(self) -> range:
        return range(self.node.lineno, (self.node.end_lineno or self.node.lineno) + 1)


@lru_cache(maxsize=500)
def parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def text_of(code: CodeType) -> str:
    return "".join(linecache.getlines(code.co_filename))


def definition(code: CodeType) -> Piece | None:
    return _definition(text_of(code), code.co_filename, code.co_name, code.co_firstlineno)


@lru_cache(maxsize=500)
def _definition(text: str, file: str, name: str, first_line: int) -> Piece | None:
    found: list[ast.FunctionDef | ast.Lambda] = []
    for node in ast.walk(parsed(text)):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            start = node.decorator_list[0] if node.decorator_list else node
            if start.lineno == first_line:
                found.append(node)
        elif isinstance(node, ast.Lambda) and (name, first_line) == ("<lambda>", node.lineno):
            found.append(node)
    return Piece(name, found[0], tuple(text.split("\n")), file) if len(found) == 1 else None


def texts_around(function: FunctionType) -> list[str]:
    """The cells that the notebook has run, the latest first, and the function's own file."""
    history = function.__globals__.get("_ih")
    cells = history[::-1] if isinstance(history, list) else []
    return [*cells, text_of(function.__code__)]


def assignment(name: str, function: FunctionType) -> Piece | None:
    """The latest statement that sets a name outside the function."""
    for text in texts_around(function):
        if piece := _assignments(text).get(name):
            return piece
    return None


@lru_cache(maxsize=500)
def _assignments(text: str) -> dict[str, Piece]:
    found: dict[str, Piece] = {}
    for node in parsed(text).body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            piece = Piece(TOP_LEVEL, node, tuple(text.split("\n")))
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            for target in targets:
                found |= dict.fromkeys(names_in(target, ast.Store), piece)
    return found


def names_in(node: ast.AST, use: type = ast.Load) -> list[str]:
    """The names that this code reads, or with ast.Store those that it sets."""
    names = [n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)]
    return list(dict.fromkeys(names))


@lru_cache(maxsize=500)
def names_for(code: CodeType, *operations: str) -> tuple[str, ...]:
    """The names to which this code, or any inside it, applies one of these operations."""
    names = [step.argval for step in dis.get_instructions(code) if step.opname in operations]
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            names += names_for(inner, *operations)
    return tuple(dict.fromkeys(names))


def outside_names(function: FunctionType) -> tuple[str, ...]:
    return (*names_for(function.__code__, "LOAD_GLOBAL"), *function.__code__.co_freevars)


def surroundings(function: FunctionType) -> Mapping[str, object]:
    """Every name outside the function that it can see, apart from Python's own."""
    enclosed = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not set yet
            enclosed[name] = cell.cell_contents
    return ChainMap(enclosed, function.__globals__)


def values_used(function: FunctionType) -> dict[str, object]:
    around = surroundings(function)
    return {name: around[name] for name in outside_names(function) if name in around}


def is_own_function(value: object) -> bool:
    return isinstance(value, FunctionType) and is_the_readers(value.__code__)


def reachable(start: object) -> list[object]:
    """Every value that the reader's code can get at from this one, the nearest first."""
    found, seen = [start], {id(start)}
    for thing in found:  # it grows as we go
        for inner in _inside(thing):
            if id(inner) not in seen:
                seen.add(id(inner))
                found.append(inner)
    return found


def _inside(thing: object) -> list[object]:
    if isinstance(thing, FunctionType):
        is_own = is_the_readers(thing.__code__)
        return [*values_used(thing).values(), *(thing.__defaults__ or ())] if is_own else []
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if isinstance(thing, CACHED):
        return [thing.__wrapped__]
    if isinstance(thing, dict | list | tuple):
        items = thing.values() if isinstance(thing, dict) else thing
        return [item for item in islice(items, 100) if callable(item)]
    return []


def own_functions(start: object) -> list[FunctionType]:
    functions = [thing for thing in reachable(start) if isinstance(thing, FunctionType)]
    return [function for function in functions if is_the_readers(function.__code__)]


def definitions(start: object) -> list[Piece]:
    pieces = [definition(function.__code__) for function in own_functions(start)]
    return [piece for piece in dict.fromkeys(pieces) if piece]


def tables(start: object) -> list[Piece]:
    """The assignments of the data that these functions use, and of what that is made from."""
    found: list[Piece] = []
    for function in own_functions(start):
        names = [name for name, thing in values_used(function).items() if not callable(thing)]
        for name in names:  # it grows as we go
            piece = assignment(name, function)
            if piece and piece not in found:
                found.append(piece)
                names += names_in(piece.node)
    return found


def has_dots(piece: Piece) -> bool:
    return any(isinstance(n, ast.Constant) and n.value is ... for n in ast.walk(piece.node))
