"""Find and parse the source text of a reader's functions, and of the tables that they use."""

import ast
import linecache
import warnings
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from tictactoe.calls.own_code import CodeLine, is_own

TOP_LEVEL = "<module>"  # what a traceback calls the code outside any function


@dataclass(frozen=True, eq=False)
class Definition:
    """The source of one def, lambda or assignment, with the lines of its file or cell."""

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
def parsed(text: str | bytes) -> ast.Module:
    """Parse Python source, and return an empty module if it has a syntax error."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Python has given them already
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def copy_of_syntax(part: Any) -> Any:
    """Return a deep copy of a syntax tree, with only its own fields and positions.

    Python shares some nodes between all trees, and showing a traceback leaves a `parent` on those.
    deepcopy would follow that, and copy the whole of the last file that a traceback showed.
    """
    if isinstance(part, ast.AST):
        fields = {name: copy_of_syntax(content) for name, content in ast.iter_fields(part)}
        return ast.copy_location(type(part)(**fields), part)
    return list(map(copy_of_syntax, part)) if isinstance(part, list) else part


def text_of(code: CodeType) -> str:
    """Return the whole text of the file or cell in which this code was defined."""
    return "".join(linecache.getlines(code.co_filename))


def definition(code: CodeType) -> Definition | None:
    """Return the source of a function's code, or None if it cannot be told for certain."""
    return _definition(text_of(code), code.co_filename, code.co_name, code.co_firstlineno)


@lru_cache(maxsize=500)
def _definition(text: str, file: str, name: str, first_line: int) -> Definition | None:
    found: list[ast.FunctionDef | ast.Lambda] = []
    for node in ast.walk(parsed(text)):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            start = node.decorator_list[0] if node.decorator_list else node
            if start.lineno == first_line:
                found.append(node)
        elif isinstance(node, ast.Lambda) and (name, first_line) == ("<lambda>", node.lineno):
            found.append(node)
    return Definition(name, found[0], tuple(text.split("\n")), file) if len(found) == 1 else None


def texts_around(function: FunctionType) -> list[str]:
    """Return the source texts that may define what a function uses.

    These are the cells that have run, the latest first, and then its own file and its neighbours'.
    """
    history = function.__globals__.get("_ih")
    cells = history[::-1] if isinstance(history, list) else []
    codes = [
        f.__code__ for f in (function, *function.__globals__.values()) if type(f) is FunctionType
    ]
    own = {
        code.co_filename: code for code in codes if is_own(code.co_filename, codes[0].co_filename)
    }
    return list(dict.fromkeys([*cells, *map(text_of, own.values())]))


def assignment(name: str, function: FunctionType) -> Definition | None:
    """Return the latest top-level statement that assigns a global of this function, or None."""
    for text in texts_around(function):
        if written := _assignments(text).get(name):
            return written
    return None


@lru_cache(maxsize=500)
def _assignments(text: str) -> dict[str, Definition]:
    found: dict[str, Definition] = {}
    for node in parsed(text).body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            written = Definition(TOP_LEVEL, node, tuple(text.split("\n")))
            found |= dict.fromkeys(names_set_by(node), written)
    return found


@lru_cache(maxsize=500)
def names_in(node: ast.AST, use: type = ast.Load) -> list[str]:
    """Return the names that this code reads, or with ast.Store those that it sets."""
    names = [n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)]
    return list(dict.fromkeys(names))


def step_at(code: CodeType, number: int) -> ast.stmt | None:
    """Return the statement that a line belongs to. The lines of a condition belong to its `if`."""
    return _steps(code.co_filename, code).get(number)


@lru_cache(maxsize=500)
def _steps(file: str, code: CodeType) -> dict[int, ast.stmt]:  # equal code can be in two files
    written = definition(code)
    found: dict[int, ast.stmt] = {}
    for node in ast.walk(written.node) if written else ():  # the outer ones come first
        if isinstance(node, ast.stmt):
            found |= dict.fromkeys(range(node.lineno, (node.end_lineno or 0) + 1), node)
    return found


def names_set_by(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Assign):
        return [name for target in node.targets for name in names_in(target, ast.Store)]
    return names_in(node.target, ast.Store) if isinstance(node, ast.AnnAssign) else []
