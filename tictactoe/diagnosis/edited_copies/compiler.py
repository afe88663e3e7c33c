"""Compile a reader's source for its edited copies, and count all the work that those do."""

import ast
import warnings
from types import CodeType
from typing import Any

from tictactoe.calls.reachable import home_of, is_own_class, names_for, own_functions, reachable
from tictactoe.calls.source import Definition, copy_of_syntax
from tictactoe.diagnosis.edited_copies.allowed import (
    Uncopyable,
    allowed_builtins,
    refuse_the_unknown,
)
from tictactoe.diagnosis.edited_copies.metering import metered


class Compiler:
    """Compiles and caches the code for all the copies of one function, and totals their work."""

    def __init__(self, function: object) -> None:
        self.home = home_of(function)
        self.trees: dict[Definition, ast.AST] = {}  # of all that the copies are made from
        self.tables: dict[tuple[int, str], Definition | None] = {}  # by namespace and name
        self.work = 0  # in steps, each about one round of a loop, whatever the machine's speed
        self.builtins = allowed_builtins()
        self._attributes = _own_attributes(function)
        self._metered: dict[ast.AST, ast.AST] = {}
        self._compiled: dict[ast.AST, CodeType] = {}

    def tree_of(self, written: Definition) -> ast.AST:
        if written not in self.trees:
            tree = _without_trimmings(copy_of_syntax(written.node))
            refuse_the_unknown(tree, self._attributes)
            self.trees[written] = tree
        return self.trees[written]

    def compiled(self, written: Definition, tree: ast.AST) -> CodeType:
        self.work += 40
        if tree not in self._compiled:
            self.work += 100 + sum(len(written.lines[number - 1]) for number in written.numbers)
            node = metered(tree, self._metered)
            try:
                with warnings.catch_warnings(action="ignore"):  # about an edit, and not their code
                    if isinstance(node, ast.expr):
                        self._compiled[tree] = compile(ast.Expression(node), written.file, "eval")
                    else:
                        self._compiled[tree] = compile(ast.Module([node], []), written.file, "exec")
            except SyntaxError:  # nonlocal, for one
                raise Uncopyable from None
        return self._compiled[tree]


def _own_attributes(function: object) -> set[str]:
    home = home_of(function)
    names = {
        name for own in own_functions(function) for name in names_for(own.__code__, "STORE_ATTR")
    }
    for thing in reachable(function):
        if is_own_class(thing, home) or is_own_class(type(thing), home):
            names.update(getattr(thing, "__dict__", ()))
    return {name for name in names if not name.startswith("__")}


def _without_trimmings(tree: Any) -> Any:
    """Remove the annotations and decorators from a syntax tree, and return it.

    Annotations do nothing, and decorators are copied separately.
    """
    if isinstance(tree, ast.FunctionDef):
        tree.decorator_list, tree.returns = [], None
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.AnnAssign):
            node.annotation = ast.copy_location(ast.Constant(""), node)
    return tree
