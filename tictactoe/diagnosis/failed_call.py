"""Repeat and record a call that failed a check, to see what it does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from tictactoe.calls.best_effort import best_effort
from tictactoe.calls.cold_copies.remembered import Remembered
from tictactoe.calls.reachable import home_of
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.calls.tracer import WHOLE, Extent, RecordedCall, Recording, record
from tictactoe.diagnosis.edited_copies.copier import FunctionCopier
from tictactoe.errors import brief
from tictactoe.notation.cells import LETTERS
from tictactoe.players.move import Function

MOST_CALLS = 2_000  # in the record that findings are made from


@dataclass(frozen=True)
class FailedCall:
    """One call that failed a check, with the means to run it again under a tracer."""

    runner: FunctionRunner
    reply: Reply
    complaint: str  # what the check found, in a sentence
    is_the_result: bool  # that was wrong, and not something that it did on the way
    cases: Sequence[Case] = ()  # the task's, by which its calls of itself are judged too
    names: str = LETTERS  # of the cells, in the task

    @cached_property
    def remembered(self) -> Remembered:
        runner = self.runner
        return runner.remembered if runner.failed_copy else runner.examine([self.reply.case])

    def cold_copy(self) -> Function | None:
        copy = self.runner.cold_copy(self.remembered)
        return copy.function if copy else None

    @cached_property
    def copier(self) -> FunctionCopier | None:
        """Return a maker of editable copies of the function, or None if it cannot be copied."""
        function = self.cold_copy() if self.remembered else self.runner.function
        with self.runner.ready():
            return best_effort(partial(FunctionCopier, function)) if function else None

    @cached_property
    def from_cold(self) -> Recording | None:
        """Repeat the failed call on a copy of the function with empty caches, and record it.

        Return None if the function cannot be copied. If the recording is too long, the calls of its
        helpers are left out.
        """
        for deepest in (WHOLE.deepest, 1, 0):
            if not (copy := self.cold_copy()):
                return None
            run = self.recorded(copy, Extent(MOST_CALLS, deepest, may_stop_it=True))
            if run.has_all_moments or run.was_too_long:
                break
        return run

    @cached_property
    def again(self) -> Recording | None:
        """Repeat the failed call and return its recording, or None if it now goes differently."""
        run = self.from_cold
        if not (run and (run.reply.was_stopped or self.is_repeated_in(run))):
            run = self.recorded(self._function, Extent(MOST_CALLS))
        return run if self.is_repeated_in(run) else None

    def for_a_trace(self) -> Recording:
        """Repeat the failed call, and return a recording of it for trace() to show.

        It uses a copy of the function with empty caches if that fails in the same way, since a full
        cache would answer at once.
        """
        copy = self.cold_copy()
        run = self.recorded(copy) if copy else None
        return run if run and self.is_repeated_in(run) else self.recorded(self._function)

    @property
    def _function(self) -> Function:
        return (self.runner.failed_copy or self.runner).function

    def recorded(self, version: Function, extent: Extent = WHOLE) -> Recording:
        with self.runner.ready():
            self.runner.generators.seed(self.reply.seed or 0)
            return record(version, self.reply.case, home_of(self.runner.function), extent)

    def is_repeated_in(self, run: Recording) -> bool:
        if self.reply.was_stopped:
            return run.reply.was_stopped
        first, again = (
            (brief(reply.result), reply.error and reply.error.lines, reply.printed)
            for reply in (self.reply, run.reply)
        )
        return first == again

    def wrong_calls(self, run: Recording) -> list[RecordedCall]:
        """Return the recorded calls whose results are wrong for the task, the deepest first.

        A recursive call can be judged only if its inputs are those of one of the task's cases.
        """
        if not (self.is_the_result and run.calls):
            return []
        top, count = run.calls[0], len(self.reply.case.inputs)
        cases = {tuple(map(brief, case.inputs)): case for case in self.cases}

        def texts(call: RecordedCall) -> tuple[str, ...]:
            return tuple(given.text for given in call.inputs.values())

        def is_wrong(call: RecordedCall) -> bool:
            # With another window or depth it is asked something else, which the task does not fix.
            is_alike = call.code is top.code and texts(call)[count:] == texts(top)[count:]
            is_whole = not any(text.endswith("...") for text in texts(call))
            case = cases.get(texts(call)[:count]) if is_alike and is_whole else None
            if not (case and call.result) or call.result.plain is ...:
                return False
            return not Reply(case, call.result.plain, inputs=case.inputs).is_right

        wrong = sorted(filter(is_wrong, run.calls[1:]), key=lambda call: -call.depth)
        return [*wrong, top] if run.reply.error is None and self.is_repeated_in(run) else wrong
