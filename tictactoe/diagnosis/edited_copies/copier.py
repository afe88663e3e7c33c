"""Make edited copies of a reader's function, and run them with a limit on their steps."""

import ast
import operator
from collections.abc import Iterator, Mapping
from typing import Any

from tictactoe.calls.error_details import bare_error
from tictactoe.calls.guard.limits import DidNotEnd
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.source import Definition
from tictactoe.calls.stand_ins import PrintedText
from tictactoe.diagnosis.edited_copies.compiler import Compiler
from tictactoe.diagnosis.edited_copies.metering import STEP
from tictactoe.diagnosis.edited_copies.one_copy import Copy
from tictactoe.plain_data import plain
from tictactoe.players.move import Function

STEPS_TO_MAKE_ONE = 100_000  # for its tables


class OutOfSteps(DidNotEnd):
    """Raised when a copy has used all the steps that it was allowed."""


class FunctionCopier:
    """Makes and runs copies of one function, each with its own data and a limit on its steps."""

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
        """Limit the copies to this many more steps, and return the iterator that counts down."""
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
        """Call a copy of the reader's function on one test case, and return its result or error.

        It is stopped after `most_steps` calls and rounds of loops. That needs no timer, so it is
        quick.
        """
        inputs, result, error = case.fresh_inputs(), None, None
        with PrintedText() as screen:
            try:
                result = plain(self.call(copy, most_steps, *inputs))
            except (Exception, OutOfSteps) as raised:
                error = bare_error(raised)
        return Reply(case, result, error, screen.text, plain(inputs))
