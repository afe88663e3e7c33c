"""Copies of a reader's functions, which can be changed and run without touching theirs.

A copy has its own data and caches, reaches nothing outside itself, and counts its steps.
"""

import ast
import builtins
import operator
import random
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cache, partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, cast

from tictactoe import players
from tictactoe.board import Board
from tictactoe.calls.metering import (
    LIST,
    POWER,
    STEP,
    modest_list,
    modest_power,
    modest_range,
    with_steps_counted,
)
from tictactoe.calls.reach import (
    CACHED,
    UNWRITTEN,
    home_of,
    is_own_class,
    is_own_function,
    is_same,
    names_for,
    outside_names,
    surroundings,
)
from tictactoe.calls.source import Piece, assignment, definition, names_in
from tictactoe.calls.stops import Stopped
from tictactoe.players.move import Move

HARMLESS_MODULES = {
    "collections",
    "copy",
    "functools",
    "itertools",
    "math",
    "numpy",
    "operator",
    "random",
    "typing",
}
REACHING_OUT = {"open", "eval", "exec", "compile", "input", "globals", "vars", "breakpoint", "help"}
PLAIN = (int, float, str, bytes, range, type(None), type(...), frozenset, Board, Move)


Datum = tuple[int, str]  # a name, after the id of the namespace that holds it


class Uncopyable(Exception):
    """The code touches something that a copy would have to share, such as a file."""


class OutOfSteps(Stopped):
    pass


class Workshop:
    """Makes copies. `trees` holds its own syntax trees, which may be edited between two copies."""

    def __init__(self, function: object) -> None:
        self.function, self.home = function, home_of(function)
        self.restarted: set[Datum] = set()  # the data that copies make afresh, however it is now
        self.outdated: set[Datum] = set()  # the data that is no longer as its assignment made it
        self.trees: dict[Piece, ast.AST] = {}
        self.work = 0  # in steps, each about one round of a loop: the same on every machine
        self.builtins = {n: thing for n, thing in vars(builtins).items() if n not in REACHING_OUT}
        self.builtins |= {"range": modest_range, "pow": modest_power, POWER: modest_power}
        self.builtins[LIST] = modest_list
        self._compiled: dict[Piece, CodeType] = {}
        self._recipes: dict[Datum, Piece | None] = {}

    def copy(self, edited: Piece | None = None) -> Any:
        fresh = {edited: self._compile(edited)} if edited else {}
        self.allow(100_000)
        return _Copy(self, fresh).of(self.function)

    def forget(self, inputs: Sequence[object], changed: Collection[str] = ()) -> None:
        """Let copies start without what earlier calls have left, which may come from a slip.

        That is the data named in `changed`, and any that a trial call is seen to change.
        """
        self.copy()
        self.restarted |= {datum for datum in self.outdated if datum[1] in changed}
        for datum in 2 * sorted(self.outdated):  # twice, as a full cache can hide another
            if datum not in self.restarted:
                self.restarted.add(datum)
                self.allow(100_000)
                untouched, tried = _Copy(self, {}), _Copy(self, {})
                untouched.of(self.function)
                with suppress(Exception, OutOfSteps):
                    self.call(tried.of(self.function), deepcopy(inputs), 20_000)
                if is_same(untouched.data.get(datum), tried.data.get(datum)):
                    self.restarted.remove(datum)

    def allow(self, steps: int) -> Iterator[int]:
        """From now on, copies fail once they have taken this many steps."""
        left = iter(range(steps))
        self.builtins[STEP] = left.__next__
        return left

    def call(self, copy: Callable[..., object], inputs: Sequence[object], most: int) -> object:
        left = self.allow(most)
        try:
            return copy(*inputs)
        finally:
            self.work += 25 + most - operator.length_hint(left)
            if not operator.length_hint(left):
                raise OutOfSteps

    def compiled(self, piece: Piece) -> CodeType:
        if piece not in self._compiled:
            self._compiled[piece] = self._compile(piece)
        return self._compiled[piece]

    def _compile(self, piece: Piece) -> CodeType:
        if piece not in self.trees:
            self.trees[piece] = with_steps_counted(piece.node)
        tree = self.trees[piece]
        self.work += 100 + sum(len(piece.lines[number - 1]) for number in piece.numbers)
        try:
            with warnings.catch_warnings(action="ignore"):  # about an edit, and not their code
                if isinstance(tree, ast.Lambda):
                    return compile(ast.Expression(tree), piece.file, "eval")
                return compile(ast.Module([cast(ast.stmt, tree)], []), piece.file, "exec")
        except SyntaxError:  # nonlocal, for one
            raise Uncopyable from None

    def recipe(self, name: str, function: FunctionType) -> Piece | None:
        """The assignment from which a copy makes this data. Without one, it is copied as it is."""
        datum = id(function.__globals__), name
        if datum not in self._recipes:
            self._recipes[datum] = None  # for now, in case the assignment uses the name itself
            piece, now = assignment(name, function), function.__globals__[name]
            if piece and not callable(now) and not isinstance(now, random.Random):
                with suppress(Exception):
                    if not is_same(_Copy(self, {}).assigned(name, piece, function), now):
                        self.outdated.add(datum)
                    self._recipes[datum] = piece
        return None if datum in self.outdated - self.restarted else self._recipes[datum]


class _Copy:
    """One copy in the making. What the originals share, their copies share."""

    def __init__(self, workshop: Workshop, edited: dict[Piece, CodeType]) -> None:
        self.workshop, self.edited = workshop, edited
        self.made: dict[int, Any] = {}
        self.data: dict[Datum, object] = {}
        self.scopes: dict[int, dict[str, Any]] = {}

    def of(self, thing: Any) -> Any:
        self.workshop.work += 2
        if isinstance(thing, PLAIN):
            return thing
        if id(thing) not in self.made:
            self.made[id(thing)] = self._new(thing)
        return self.made[id(thing)]

    def _new(self, thing: Any) -> Any:
        home = self.workshop.home
        if is_own_function(thing, home):
            return self._function(thing, lambda plain: plain, thing)
        if isinstance(thing, CACHED) and is_own_function(thing.__wrapped__, home):
            return self._function(thing.__wrapped__, cache, thing)
        if isinstance(getattr(thing, "__self__", thing), random.Random):
            return thing  # whoever runs a copy has borrowed the dice
        if isinstance(thing, partial):
            return partial(
                self.of(thing.func), *map(self.of, thing.args), **self.of(thing.keywords)
            )
        if type(thing) in (list, tuple, set):
            return type(thing)(map(self.of, thing))
        if type(thing) in (dict, defaultdict, Counter):
            twin = thing.copy()
            dict.update(twin, {key: self.of(item) for key, item in thing.items()})
            return twin
        if type(thing).__name__ == "ndarray":
            return thing.copy()
        if isinstance(thing, staticmethod | classmethod | property | MethodType):
            return self._method(thing)
        if is_own_class(thing, home) or is_own_class(type(thing), home):
            return self._class_or_object(thing)
        if _is_harmless(thing):
            return thing
        raise Uncopyable

    def _method(self, thing: Any) -> Any:
        if isinstance(thing, MethodType):
            return getattr(self.of(thing.__self__), thing.__name__)
        return type(thing)(self.of(thing.fget if isinstance(thing, property) else thing.__func__))

    def _class_or_object(self, thing: Any) -> Any:
        """It is made empty and then filled, because its methods may name it."""
        if isinstance(thing, type):
            twin = type(thing.__name__, tuple(map(self.of, thing.__bases__)), {})
        else:
            twin = object.__new__(self.of(type(thing)))
        self.made[id(thing)] = twin
        for name, member in vars(thing).items():
            is_made_by_python = name.startswith("__") and not is_own_function(
                member, self.workshop.home
            )
            if name not in UNWRITTEN:
                setattr(twin, name, member if is_made_by_python else self.of(member))
        return twin

    def _function(
        self, original: FunctionType, wrap: Callable[[Any], Any], known_as: object
    ) -> Any:
        piece = definition(original.__code__)
        if piece is None or not isinstance(piece.node, ast.FunctionDef | ast.Lambda):
            raise Uncopyable
        if not HARMLESS_MODULES.issuperset(names_for(original.__code__, "IMPORT_NAME")):
            raise Uncopyable
        scope = self._scope(original)
        for default in piece.node.args.defaults:
            self._fill(names_in(default), original)
        defined: dict[str, Any] = {}
        made = eval(self._code(piece), scope, defined) or defined[piece.name]
        self.made[id(known_as)] = wrap(made)  # now, because it may call itself
        self._fill(outside_names(original), original)
        if piece in self.edited:
            self._fill(_global_names(made.__code__), original)
        return self.made[id(known_as)]

    def assigned(self, name: str, piece: Piece, function: FunctionType) -> object:
        own_names = names_in(piece.node, ast.Store)
        needed = names_in(self.workshop.trees[piece] if piece in self.edited else piece.node)
        self._fill([other for other in needed if other not in own_names], function)
        results = dict(self._scope(function))
        exec(self._code(piece), results)
        return results[name]

    def _code(self, piece: Piece) -> CodeType:
        self.workshop.work += 40
        return self.edited.get(piece) or self.workshop.compiled(piece)

    def _scope(self, function: FunctionType) -> dict[str, Any]:
        owner = function if function.__closure__ else function.__globals__
        return self.scopes.setdefault(id(owner), {"__builtins__": self.workshop.builtins})

    def _fill(self, names: Iterable[str], function: FunctionType) -> None:
        scope, around = self._scope(function), surroundings(function)
        for name in names:
            if name in scope:
                continue
            if name in around:
                scope[name] = self._named(name, around[name], function)
                self.data[id(function.__globals__), name] = scope[name]
            elif name in REACHING_OUT or name.startswith("__"):
                raise Uncopyable

    def _named(self, name: str, thing: object, function: FunctionType) -> object:
        is_global = name not in function.__code__.co_freevars
        piece = self.workshop.recipe(name, function) if is_global else None
        if piece is None:
            return self.of(thing)
        if isinstance(thing, PLAIN):
            return self.assigned(name, piece, function)
        if id(thing) not in self.made:
            self.made[id(thing)] = self.assigned(name, piece, function)
        return self.made[id(thing)]


def _global_names(code: CodeType) -> list[str]:
    """Quicker than names_for(), at the price of listing attributes too."""
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return [*code.co_names, *(name for each in inner for name in _global_names(each))]


def _is_harmless(thing: Any) -> bool:
    if isinstance(thing, ModuleType):
        return thing.__name__ in HARMLESS_MODULES or thing is players
    if not callable(thing) or getattr(thing, "__closure__", None):
        return False
    home = str(getattr(thing, "__module__", "")).lstrip("_")
    if home == "builtins":
        return thing.__name__ not in REACHING_OUT
    return home in HARMLESS_MODULES or home.startswith(("tictactoe.players", "tictactoe.board"))
