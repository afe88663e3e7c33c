"""One call that failed, which can be made again to see what it does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from tictactoe.calls.budget import found_by
from tictactoe.calls.memory.remembered import Remembered
from tictactoe.calls.reach import home_of
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import Runner
from tictactoe.calls.tracer import WHOLE, Extent, RecordedCall, Recording, record
from tictactoe.diagnosis.copies.copier import FunctionCopier
from tictactoe.errors import brief
from tictactoe.notation.cells import LETTERS
from tictactoe.players.move import Function

MOST_CALLS = 2_000  # in the record that findings are made from


@dataclass(frozen=True)
class FailedCall:
    runner: Runner
    reply: Reply
    fault: str  # what the check found, in a sentence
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
        """Return a maker of copies that can be edited, or None if there can be none."""
        function = self.cold_copy() if self.remembered else self.runner.function
        with self.runner.ready():
            return found_by(partial(FunctionCopier, function)) if function else None

    @cached_property
    def from_cold(self) -> Recording | None:
        """Record the call on a cold copy, without its helpers if it is too long for all."""
        for deepest in (WHOLE.deepest, 1, 0):
            if not (copy := self.cold_copy()):
                return None
            run = self.recorded(copy, Extent(MOST_CALLS, deepest, may_stop_it=True))
            if run.has_all_moments or run.was_too_long:
                break
        return run

    @cached_property
    def again(self) -> Recording | None:
        """Record the call as it went in the check, or return None if it now goes otherwise."""
        run = self.from_cold
        if not (run and (run.reply.was_stopped or self.is_repeated_in(run))):
            run = self.recorded(self._function, Extent(MOST_CALLS))
        return run if self.is_repeated_in(run) else None

    def for_a_trace(self) -> Recording:
        """Record the call. Where it can it starts cold, or a cache would answer at once."""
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
        """Return the calls that are cases of the task itself and fail them, the deepest first."""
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
