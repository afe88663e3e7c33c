"""Build one edited copy of a function, with copies of everything that it can reach."""

import ast
import builtins
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from random import Random
from types import CodeType, FunctionType, MethodType
from typing import Any

from tictactoe.board import Board
from tictactoe.calls.reachable import (
    CACHED,
    UNWRITTEN,
    is_own_class,
    is_own_function,
    is_same,
    outside_names,
    surroundings,
)
from tictactoe.calls.source import Definition, assignment, definition, names_in
from tictactoe.diagnosis.edited_copies.allowed import Uncopyable, allowed_version
from tictactoe.diagnosis.edited_copies.compiler import Compiler
from tictactoe.players.move import Move

UNCHANGING = frozenset(
    {int, float, bool, str, range, type(None), type(...), frozenset, Board, Move}
)


class Copy:
    """Builds one copy of a function and its data, with some of its definitions edited.

    What the originals share, their copies share.
    """

    def __init__(self, compiler: Compiler, edited: Mapping[Definition, ast.AST]) -> None:
        self.compiler, self.edited = compiler, edited
        self.made: dict[int, Any] = {}
        self.scopes: dict[int, dict[str, Any]] = {}

    def of(self, thing: Any) -> Any:
        self.compiler.work += 2
        if type(thing) in UNCHANGING:
            return thing
        if id(thing) not in self.made:
            self.made[id(thing)] = self._new(thing)
        return self.made[id(thing)]

    def assigned(self, name: str, written: Definition, function: FunctionType) -> object:
        """Run a top-level assignment inside the copy, and return the value that it gives a name."""
        tree = self._tree(written)
        own_names = names_in(tree, ast.Store)
        self._fill([other for other in names_in(tree) if other not in own_names], function)
        results = dict(self._scope(function))
        exec(self.compiler.compiled(written, tree), results)
        return results[name]

    def _new(self, thing: Any) -> Any:
        """Copy one value by its type, or raise Uncopyable."""
        home = self.compiler.home
        if is_own_function(thing, home):
            return self._function(thing, lambda function: function, thing)
        if isinstance(thing, CACHED) and is_own_function(thing.__wrapped__, home):
            return self._function(thing.__wrapped__, cache, thing)
        if type(thing) is Random:
            return thing  # whoever runs a copy has borrowed it
        if isinstance(thing, partial):
            inputs = [self.of(given) for given in thing.args]
            return partial(self.of(thing.func), *inputs, **self.of(thing.keywords))
        if type(thing) in (list, tuple, set):
            return type(thing)([self.of(item) for item in thing])
        if type(thing) in (dict, defaultdict, Counter):
            twin = thing.copy()
            dict.update(twin, {key: self.of(item) for key, item in thing.items()})
            if type(thing) is defaultdict:
                twin.default_factory = self.of(thing.default_factory)
            return twin
        if isinstance(thing, MethodType) and is_own_class(type(thing.__self__), home):
            return getattr(self.of(thing.__self__), thing.__name__)
        if isinstance(thing, staticmethod | classmethod | property):
            return type(thing)(
                self.of(thing.fget if isinstance(thing, property) else thing.__func__)
            )
        if is_own_class(thing, home) or is_own_class(type(thing), home):
            return self._class_or_object(thing)
        return allowed_version(thing)

    def _class_or_object(self, thing: Any) -> Any:
        """Copy a reader's class or object.

        The copy is registered empty and then filled, because its methods may refer to it.
        """
        if isinstance(thing, type):
            twin = type(thing.__name__, tuple(self.of(base) for base in thing.__bases__), {})
        else:
            twin = object.__new__(self.of(type(thing)))
        self.made[id(thing)] = twin
        for name, member in vars(thing).items():
            function = getattr(member, "__func__", getattr(member, "__wrapped__", member))
            is_pythons = name.startswith("__") and not is_own_function(function, self.compiler.home)
            if name not in UNWRITTEN:
                setattr(twin, name, member if is_pythons else self.of(member))
        return twin

    def _function(
        self, original: FunctionType, wrap: Callable[[Any], Any], known_as: object
    ) -> Any:
        """Copy a function by compiling its source, with any edit, and copy the data it uses."""
        written = definition(original.__code__)
        if written is None or not isinstance(written.node, ast.FunctionDef | ast.Lambda):
            raise Uncopyable
        for default in written.node.args.defaults:
            self._fill(names_in(default), original)
        defined: dict[str, Any] = {}
        code = self.compiler.compiled(written, self._tree(written))
        made = eval(code, self._scope(original), defined) or defined[written.name]
        self.made[id(known_as)] = wrap(made)  # now, because it may call itself
        self._fill(outside_names(original), original)
        if written in self.edited:
            new_names = _all_names(made.__code__) - _all_names(original.__code__)
            self._fill(sorted(new_names), original)
        return self.made[id(known_as)]

    def _tree(self, written: Definition) -> ast.AST:
        return self.edited.get(written) or self.compiler.tree_of(written)

    def _scope(self, function: FunctionType) -> dict[str, Any]:
        owner = function if function.__closure__ else function.__globals__
        return self.scopes.setdefault(id(owner), {"__builtins__": self.compiler.builtins})

    def _fill(self, names: Iterable[str], function: FunctionType) -> None:
        scope, around = self._scope(function), surroundings(function)
        for name in names:
            if name in scope:
                continue
            if name in around:
                scope[name] = self._named(name, around[name], function)
            elif name in vars(builtins) and name not in self.compiler.builtins:
                raise Uncopyable

    def _named(self, name: str, thing: object, function: FunctionType) -> object:
        is_global = name not in function.__code__.co_freevars
        written = self._table(name, function) if is_global else None
        if written is None:
            return self.of(thing)
        if type(thing) in UNCHANGING:
            return self.assigned(name, written, function)
        if id(thing) not in self.made:
            self.made[id(thing)] = self.assigned(name, written, function)
        return self.made[id(thing)]

    def _table(self, name: str, function: FunctionType) -> Definition | None:
        """Return the assignment that would rebuild this global's present value, or None.

        Data that has such an assignment can be edited like code.
        """
        tables, key = self.compiler.tables, (id(function.__globals__), name)
        if key not in tables:
            tables[key] = None  # for now, in case the assignment uses the name itself
            written, now = assignment(name, function), function.__globals__[name]
            if written and not callable(now) and not isinstance(now, Random):
                with suppress(Exception):
                    if is_same(Copy(self.compiler, {}).assigned(name, written, function), now):
                        tables[key] = written
        return tables[key]


def _all_names(code: CodeType) -> set[str]:
    """Return the global names and attribute names that this code, or code nested in it, uses."""
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return set(code.co_names).union(*[_all_names(each) for each in inner])
