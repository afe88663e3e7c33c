"""Make copies of a reader's function, and run them for so many steps."""

import ast
import operator
from collections.abc import Iterator, Mapping
from typing import Any

from tictactoe.calls.error_details import bare_error
from tictactoe.calls.guard.limits import DidNotEnd
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.source import Definition
from tictactoe.calls.stand_ins import PrintedText
from tictactoe.diagnosis.copies.compiler import Compiler
from tictactoe.diagnosis.copies.metering import STEP
from tictactoe.diagnosis.copies.one_copy import Copy
from tictactoe.plain import plain
from tictactoe.players.move import Function

STEPS_TO_MAKE_ONE = 100_000  # for its tables


class OutOfSteps(DidNotEnd):
    pass


class FunctionCopier:
    """A copy has its own data and caches, uses only what is allowed, and counts its steps."""

    def __init__(self, function: object) -> None:
        self.function, self.compiler = function, Compiler(function)
        self.trees, self.builtins = self.compiler.trees, self.compiler.builtins
        self.copy()  # which fails if there can be none

    @property
    def work(self) -> int:
        return self.compiler.work

    def copy(self, edited: Mapping[Definition, ast.AST] | None = None) -> Any:
        self.allow(STEPS_TO_MAKE_ONE)
        return Copy(self.compiler, edited or {}).of(self.function)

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
            self.compiler.work += 40 + most_steps - operator.length_hint(left)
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
