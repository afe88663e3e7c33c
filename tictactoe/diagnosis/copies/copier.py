"""Make copies of a reader's function, and run them for so many steps."""

import ast
import operator
import random
import warnings
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

from tictactoe.calls.error_details import bare_error
from tictactoe.calls.guard import STEP, DidNotEnd
from tictactoe.calls.reach import (
    home_of,
    is_own_class,
    is_same,
    names_for,
    own_functions,
    reachable,
)
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.source import Definition, assignment, copied
from tictactoe.calls.stand_ins import PrintedText
from tictactoe.diagnosis.copies.allowed import Uncopyable, allowed_builtins, refuse_the_unknown
from tictactoe.diagnosis.copies.metering import metered
from tictactoe.diagnosis.copies.one_copy import Copy, Variable
from tictactoe.plain import plain
from tictactoe.players.move import Function

STEPS_TO_MAKE_ONE = 100_000  # for its tables


class OutOfSteps(DidNotEnd):
    pass


class FunctionCopier:
    """A copy has its own data and caches, uses only what is allowed, and counts its steps."""

    def __init__(self, function: object) -> None:
        self.function, self.home = function, home_of(function)
        self.restarted: set[Variable] = set()  # those that copies make afresh, however they are now
        self.outdated: set[Variable] = set()  # those that are not as their assignments made them
        self.trees: dict[Definition, ast.AST] = {}  # of all that the copies are made from
        self.work = 0  # in steps, each about one round of a loop, whatever the machine's speed
        self.builtins = allowed_builtins()
        self._attributes = _own_attributes(function)
        self._metered: dict[ast.AST, ast.AST] = {}
        self._compiled: dict[ast.AST, CodeType] = {}
        self._recipes: dict[Variable, Definition | None] = {}

    def copy(self, edited: Mapping[Definition, ast.AST] | None = None) -> Any:
        self.allow(STEPS_TO_MAKE_ONE)
        return Copy(self, edited or {}).of(self.function)

    def forget(self, case: Case, changed: Collection[str] = ()) -> None:
        """Let copies start without what earlier calls have left, which may come from a slip.

        That is the data named in `changed`, and any that a call on this case is seen to change.
        """
        self.copy()
        self.restarted |= {variable for variable in self.outdated if variable[1] in changed}
        for variable in 2 * sorted(self.outdated):  # twice, as a full cache can hide another
            if variable not in self.restarted:
                self.restarted.add(variable)
                self.allow(STEPS_TO_MAKE_ONE)
                untouched, tried = Copy(self, {}), Copy(self, {})
                untouched.of(self.function)
                self.reply(tried.of(self.function), case, 20_000)
                if is_same(untouched.data.get(variable), tried.data.get(variable)):
                    self.restarted.remove(variable)

    def allow(self, steps: int) -> Iterator[int]:
        """From now on, copies fail once they have taken this many steps."""
        left = iter(range(steps, 0, -1))
        self.builtins[STEP] = left.__next__
        return left

    def call(self, copy: Function, most_steps: int, *inputs: object) -> object:
        left = self.allow(most_steps)
        try:
            return copy(*inputs)
        finally:
            self.work += 40 + most_steps - operator.length_hint(left)
            if not operator.length_hint(left):
                raise OutOfSteps

    def reply(self, copy: Function, case: Case, most_steps: int) -> Reply:
        """Its steps are a copy's limit, and its errors need no details. That makes this quick."""
        inputs, result, error = case.fresh_inputs(), None, None
        with PrintedText() as screen:
            try:
                result = plain(self.call(copy, most_steps, *inputs))
            except (Exception, OutOfSteps) as raised:
                error = bare_error(raised)
        return Reply(case, result, error, screen.text, plain(inputs))

    def tree_of(self, written: Definition) -> ast.AST:
        if written not in self.trees:
            tree = _without_trimmings(copied(written.node))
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

    def recipe(self, name: str, function: FunctionType) -> Definition | None:
        """The assignment from which a copy makes this data. Without one, it is copied as it is."""
        variable = id(function.__globals__), name
        if variable not in self._recipes:
            self._recipes[variable] = None  # for now, in case the assignment uses the name itself
            written, now = assignment(name, function), function.__globals__[name]
            if written and not callable(now) and not isinstance(now, random.Random):
                with suppress(Exception):
                    if not is_same(Copy(self, {}).assigned(name, written, function), now):
                        self.outdated.add(variable)
                    self._recipes[variable] = written
        return None if variable in self.outdated - self.restarted else self._recipes[variable]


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
    """Annotations do nothing, and decorators are copied for themselves."""
    if isinstance(tree, ast.FunctionDef):
        tree.decorator_list, tree.returns = [], None
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.AnnAssign):
            node.annotation = ast.copy_location(ast.Constant(""), node)
    return tree
