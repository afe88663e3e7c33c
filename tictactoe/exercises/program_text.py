"""The text of a program: some functions, after the imports, tables and helpers that they use."""

import ast
import builtins
import inspect
import re
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from types import FunctionType
from typing import Any

from tictactoe.checking.evidence import name_of
from tictactoe.notation.errors import InputError
from tictactoe.players.move import Function
from tictactoe.running.copies import Workshop
from tictactoe.running.source import (
    Piece,
    definition,
    is_own_function,
    names_for,
    names_in,
    own_functions,
    parsed,
    surroundings,
    texts_around,
)


def program_text(functions: Sequence[Function]) -> tuple[str, list[str]]:
    """The text, which ends by calling the last function, and notes on what it still needs."""
    program = _Program()
    for function in functions:
        program.add(name_of(function), function, own_functions(function)[0])
    text = "\n".join(sorted(program.imports)) + "\n\n\n" if program.imports else ""
    for block, following_block in pairwise([*program.blocks, "def"]):
        are_both_data = not any(
            b.startswith(("def", "@", "class")) for b in (block, following_block)
        )
        text += block + ("\n" if are_both_data else "\n\n\n")
    return f"{text}{name_of(functions[-1])}()\n", program.notes


class _Program:
    def __init__(self) -> None:
        self.imports: set[str] = set()
        self.blocks: list[str] = []  # each after all that it uses
        self.notes: list[str] = []
        self.names: set[str] = set()
        self.workshop = Workshop()

    def add(self, name: str, thing: Any, user: FunctionType) -> None:
        if name in self.names:
            return
        self.names.add(name)
        plain = inspect.unwrap(thing) if callable(thing) else thing
        piece = definition(plain.__code__) if is_own_function(plain) else None
        if piece and piece.name == name:
            self._add_statement(piece.node, piece.lines, plain)
        elif piece := self._fresh_data(name, user):
            self._add_statement(piece.node, piece.lines, user)
        elif (written := _as_literal(thing)) is not None:
            self.blocks.append(f"{name} = {written}")
        else:
            self._add_as_it_was_made(name, user)

    def _fresh_data(self, name: str, user: FunctionType) -> Piece | None:
        """The reader's own assignment, if running it again gives what the program needs."""
        piece = self.workshop.recipe(name, user) if name in user.__globals__ else None
        return piece if piece and _sets_one_name(piece) else None

    def _add_as_it_was_made(self, name: str, user: FunctionType) -> None:
        for text in texts_around(user):
            for node in reversed(parsed(text).body):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    if self._add_import(name, node):
                        return
                elif name in _names_set_by(node):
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
            if re.search(r"(from|import) tictactoe\b", line):
                self.notes.append(f"It uses {name}, so it runs only where the course is installed.")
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
            elif not hasattr(builtins, name) and not _is_set_inside(name, node):
                self.notes.append(
                    f"It uses {name}, which is not defined: run its cell, and save again."
                )
        if source not in self.blocks:
            self.blocks.append(source)


def _sets_one_name(piece: Piece) -> bool:
    node = piece.node
    return not isinstance(node, ast.Assign) or [type(t) for t in node.targets] == [ast.Name]


def _names_set_by(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    return names_in(node, ast.Store) if isinstance(node, ast.Assign | ast.AnnAssign) else []


def _is_set_inside(name: str, node: ast.AST) -> bool:
    return name in names_in(node, ast.Store)


def _as_literal(thing: object) -> str | None:
    with suppress(Exception):
        if ast.literal_eval(repr(thing)) == thing:
            return repr(thing)
    return None
