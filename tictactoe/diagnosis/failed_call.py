"""One call that failed, which can be made again to see what it does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from tictactoe.calls.kept_data import KeptData
from tictactoe.calls.reach import home_of
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import Runner
from tictactoe.calls.tracer import MOST_CALLS, RecordedCall, Recording, record
from tictactoe.diagnosis.budget import found_by
from tictactoe.diagnosis.copies.copier import FunctionCopier
from tictactoe.errors import brief
from tictactoe.notation.cells import LETTERS
from tictactoe.players.move import Function


@dataclass(frozen=True)
class FailedCall:
    runner: Runner
    reply: Reply
    cases: Sequence[Case] = ()  # the task's, by which its calls of itself are judged too
    fault: str = ""  # what the check found, where that is not just the result
    names: str = LETTERS  # of the cells, in the task

    @cached_property
    def copier(self) -> FunctionCopier | None:
        """None if the function cannot be copied."""

        def made() -> FunctionCopier:
            copier = FunctionCopier(self.runner.function)
            copier.forget(self.reply.case, self.runner.kept_data.changed())
            return copier

        with self.runner.ready():
            return found_by(made)

    @cached_property
    def changed(self) -> tuple[str, ...]:
        """The data that its calls change. A cache that is full shows that only in a fresh copy."""

        def names() -> list[str]:
            if (seen := self.runner.kept_data.changed()) or not self.copier:
                return seen
            copy = self.copier.copy()
            kept = KeptData(copy)
            self.copier.reply(copy, self.reply.case, 20_000)
            return kept.changed()

        with self.runner.ready():
            return tuple(found_by(names) or ())

    def recording(self) -> Recording:
        """For a trace. Where it can, it starts afresh, or a cache would answer at once."""
        afresh = self.recorded_afresh(10**7) if self.changed else None
        if afresh and (afresh.reply.was_stopped or self.is_repeated_in(afresh)):
            return afresh
        return self.recorded(self.runner.function)

    def recorded_afresh(self, most_steps: int, most_calls: int = MOST_CALLS) -> Recording | None:
        """By a copy, with nothing left from earlier calls."""
        if self.copier and (copy := found_by(self.copier.copy)):
            return self.recorded(partial(self.copier.call, copy, most_steps), most_calls)
        return None

    def recorded(self, version: Function, most_calls: int = MOST_CALLS) -> Recording:
        with self.runner.ready():
            self.runner.generators.seed(self.reply.seed or 0)
            return record(version, self.reply.case, home_of(self.runner.function), most_calls)

    def is_repeated_in(self, run: Recording) -> bool:
        first, again = (
            (brief(reply.result), reply.error and reply.error.lines, reply.printed)
            for reply in (self.reply, run.reply)
        )
        return first == again

    def wrong_calls(self, run: Recording) -> list[RecordedCall]:
        """The calls that are cases of the task itself and fail them, the deepest first."""
        if self.fault or not run.calls:
            return []
        top, count = run.calls[0], len(self.reply.case.inputs)
        cases = {tuple(map(brief, case.inputs)): case for case in self.cases}

        def texts(call: RecordedCall) -> tuple[str, ...]:
            return tuple(given.text for given in call.inputs.values())

        def is_wrong(call: RecordedCall) -> bool:
            # With another window or depth it is asked something else, which the task does not fix.
            is_alike = call.code is top.code and texts(call)[count:] == texts(top)[count:]
            case = cases.get(texts(call)[:count]) if is_alike else None
            if not (case and call.result) or call.result.plain is ...:
                return False
            return not Reply(case, call.result.plain, inputs=case.inputs).is_right

        wrong = sorted(filter(is_wrong, run.calls[1:]), key=lambda call: -call.depth)
        is_as_before = run.reply.error is None and self.is_repeated_in(run)
        return wrong + [top] * (is_as_before or is_wrong(top))
