"""Assemble a standalone script from a reader's functions, and the imports and data they use."""

import ast
import builtins
import inspect
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pprint import pformat
from types import FunctionType, ModuleType
from typing import Any

from pure_eval import CannotEval, Evaluator

from tictactoe.calls.cold_copies.definitions import first_values
from tictactoe.calls.cold_copies.twins import is_a_class
from tictactoe.calls.cold_copies.variables import Global, attributes_of
from tictactoe.calls.reachable import (
    is_own_function,
    is_same,
    name_of,
    names_for,
    own_functions,
    surroundings,
)
from tictactoe.calls.source import (
    Definition,
    assignment,
    definition,
    names_in,
    names_set_by,
    parsed,
    texts_around,
)
from tictactoe.errors import InputError
from tictactoe.players.move import Function

AS_FIRST_MADE = "{name} is saved as its own line makes it, without later changes."


def program_text(functions: Sequence[Function]) -> tuple[str, list[str]]:
    """Return a script that defines these functions and calls the last, and notes on its needs."""
    program = _Program()
    for function in functions:
        program.add(name_of(function), function, own_functions(function)[0])
    text = "\n".join(sorted(program.imports)) + "\n\n\n" if program.imports else ""
    for block, following_block in pairwise([*program.blocks, "def"]):
        are_both_data = not any(
            b.startswith(("def", "@", "class")) for b in (block, following_block)
        )
        text += block + ("\n" if are_both_data else "\n\n\n")
    return f"{text}{name_of(functions[-1])}()\n", list(dict.fromkeys(program.notes))


class _Program:
    """Collects the imports and statements of a script, each after those that it depends on."""

    def __init__(self) -> None:
        self.imports: set[str] = set()
        self.blocks: list[str] = []  # each after all that it uses
        self.notes: list[str] = []
        self.names: set[str] = set()

    def add(self, name: str, thing: Any, user: FunctionType) -> None:
        """Add the statement that defines a name, after those that it depends on."""
        if name in self.names:
            return
        self.names.add(name)
        plain = inspect.unwrap(thing) if callable(thing) else thing
        made = (
            definition(plain.__code__)
            if is_own_function(plain, user.__code__.co_filename)
            else None
        )
        if made and made.name == name:
            self._add_statement(made.node, made.lines, plain)
            self._add_attributes(name, thing, plain)
        elif (made := assignment(name, user)) and _still_makes(made, thing, user):
            self._add_statement(made.node, made.lines, user)
        elif (written := _as_literal(thing)) is not None:
            self.blocks.append(f"{name} = {written}")
        else:
            self._add_as_it_was_made(name, user)
            if not callable(thing) and not isinstance(thing, ModuleType):
                self._bring_up_to_date(name, thing)
            elif isinstance(thing, type) and is_a_class(thing, user.__code__.co_filename):
                self._add_attributes(name, thing, user)

    def _add_attributes(self, name: str, holder: object, user: FunctionType) -> None:
        """Add statements for the attributes set on a function or class outside its definition."""
        for attribute, value in attributes_of(holder).items():
            variable = Global(user.__globals__, f"{name}.{attribute}", user)
            if not any(first_values(variable)):
                continue
            if (written := _as_literal(value)) is not None:
                self.blocks.append(f"{variable.name} = {written}")
            else:
                first = ast.unparse(next(first_values(variable)))
                line = f"{variable.name} = {first}"
                self._add_statement(ast.parse(line).body[0], [line], user)
                self.notes.append(AS_FIRST_MADE.format(name=variable.name))

    def _bring_up_to_date(self, name: str, thing: object) -> None:
        """Add a statement that restores an object's present contents, or a note if none can."""
        holder, contents = (
            (name, dict(thing))
            if isinstance(thing, dict)
            else (f"vars({name})", getattr(thing, "__dict__", None))
        )
        if contents and (written := _as_literal(contents)):
            self.blocks.append(f"dict.update({holder}, {written})")
        elif contents != {} and not any(f" {name}" in line for line in self.imports):
            self.notes.append(AS_FIRST_MADE.format(name=name))

    def _add_as_it_was_made(self, name: str, user: FunctionType) -> None:
        """Add the import or statement that first made this name, or raise InputError."""
        for text in texts_around(user):
            for node in reversed(parsed(text).body):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    if self._add_import(name, node):
                        return
                elif name in names_set_by(node):
                    self._add_statement(node, text.split("\n"), user)
                    return
        raise InputError(
            f"I cannot tell how {name} was made, so nothing is saved: "
            f"give it a line of its own outside the functions, like {name} = [1, 2, 3]."
        )

    def _add_import(self, name: str, node: ast.Import | ast.ImportFrom) -> bool:
        aliases = [a for a in node.names if (a.asname or a.name.split(".")[0]) == name]
        if aliases:
            start = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
            line = f"{start}import {', '.join(map(ast.unparse, aliases))}"
            self.imports.add(line)
            package = line.split()[1].split(".")[0]
            if package not in sys.stdlib_module_names:
                needed = "the course" if package == "tictactoe" else package
                self.notes.append(f"It uses {name}, so it runs only where {needed} is installed.")
        return bool(aliases)

    def _add_statement(self, node: Any, lines: Sequence[str], user: FunctionType) -> None:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        source = textwrap.dedent("\n".join(lines[first - 1 : node.end_lineno])).rstrip()
        around = surroundings(user)
        for name in names_for(compile(source, "<saved>", "exec"), "LOAD_GLOBAL", "LOAD_NAME"):
            if name.startswith("__"):
                continue
            if name in around and name not in ("exit", "quit", "open"):  # Jupyter has its own
                self.add(name, around[name], user)
            elif name == "display":  # which Jupyter has without an import
                self._add_import(name, ast.ImportFrom("IPython.display", [ast.alias(name)], 0))
            elif not hasattr(builtins, name) and name not in names_in(node, ast.Store):
                self.notes.append(
                    f"It uses {name}, which is not defined: run its cell, and save again."
                )
        if source not in self.blocks:
            self.blocks.append(source)


def _still_makes(made: Definition, thing: object, user: FunctionType) -> bool:
    """Tell whether the reader's own assignment would give this value as it is now.

    None of the reader's functions is run.
    """
    match made.node:
        case (
            ast.Assign(targets=[ast.Name()], value=value) | ast.AnnAssign(value=ast.expr() as value)
        ):
            with suppress(CannotEval):
                return is_same(Evaluator({**vars(builtins), **surroundings(user)})[value], thing)
    return False


def _as_literal(thing: object) -> str | None:
    with suppress(Exception):
        if is_same(ast.literal_eval(repr(thing)), thing):
            return pformat(thing, width=100, compact=True, sort_dicts=False)
    return None
