"""A task whose answer is a board, and not a function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tictactoe.board import Board
from tictactoe.calls.guard.limits import TimeLimit
from tictactoe.calls.replies import Case, Reply, reply_to
from tictactoe.calls.runner import FunctionRunner
from tictactoe.diagnosis.finding_words import error_parts
from tictactoe.display.panel import Part
from tictactoe.judging.judge import JudgedReplies
from tictactoe.judging.verdict import Explanation


@dataclass(frozen=True)
class OnABoard:
    """A task that reads the reader's answer as a board, and tests that board."""

    is_right: Callable[[Board], bool]
    remarks_on: Callable[[Board], list[Part]]  # a right board or a wrong one
    read: Callable[[object], Board] = Board.parse

    def plan(self, runner: FunctionRunner) -> Sequence[Case]:
        return [Case(accepts=lambda reply: not reply.error and self.is_right(Board(reply.result)))]

    def run(self, runner: FunctionRunner, cases: Sequence[Case]) -> Sequence[Reply]:
        return [reply_to(lambda: self.read(runner.function), case, TimeLimit()) for case in cases]

    def explain(self, runner: FunctionRunner, judged: JudgedReplies) -> Explanation:
        [reply] = judged.replies
        parts = error_parts(reply.error) if reply.error else self.remarks_on(Board(reply.result))
        return Explanation(tuple(parts))
