"""A task whose answer is a board, and not a function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tictactoe.board import Board
from tictactoe.calls.guard.limits import TimeLimit
from tictactoe.calls.replies import Case, Reply, reply_to
from tictactoe.calls.runner import Runner
from tictactoe.checking.judge import Verdict
from tictactoe.checking.result import Explanation
from tictactoe.diagnosis.words import error_parts
from tictactoe.display.panel import Part


@dataclass(frozen=True)
class OnABoard:
    is_right: Callable[[Board], bool]
    remarks_on: Callable[[Board], list[Part]]  # a right board or a wrong one
    read: Callable[[object], Board] = Board.parse

    def plan(self, runner: Runner) -> Sequence[Case]:
        return [Case(accepts=lambda reply: not reply.error and self.is_right(Board(reply.result)))]

    def run(self, runner: Runner, cases: Sequence[Case]) -> Sequence[Reply]:
        return [reply_to(lambda: self.read(runner.function), case, TimeLimit()) for case in cases]

    def explain(self, runner: Runner, verdict: Verdict) -> Explanation:
        [reply] = verdict.replies
        parts = error_parts(reply.error) if reply.error else self.remarks_on(Board(reply.result))
        return Explanation(tuple(parts))
