"""What the reader's own code and its runs show about a failure."""

from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import cast

from tictactoe.calls.asking.dice import Draws
from tictactoe.calls.asking.examiner import Examiner, Question, Reply
from tictactoe.calls.asking.memory import Memory
from tictactoe.calls.copies import OutOfSteps, Workshop
from tictactoe.calls.guard import Call, Outcome, attempt
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.reach import definitions, home_of, own_functions
from tictactoe.calls.stand_ins import FirstWords
from tictactoe.calls.tracer import MOST_CALLS, Invocation, Recording, record
from tictactoe.diagnosis.edited_functions import suspects_in_function
from tictactoe.diagnosis.misreadings import Sighting, misreadings_in
from tictactoe.diagnosis.never_true import Test, never_true
from tictactoe.diagnosis.origins import answered_by
from tictactoe.diagnosis.suspects import MOST_SUSPECTS, Trial
from tictactoe.errors import brief
from tictactoe.players.move import Function

FEWEST_CASES = 20  # fewer prove too little


@dataclass(frozen=True)
class Failure:
    """One failed call, to make again."""

    examiner: Examiner
    reply: Reply
    questions: Sequence[Question] = ()  # the task's, by which its calls of itself are judged too

    def record(self, seconds: float = 5, most_calls: int = MOST_CALLS) -> tuple[Recording, bool]:
        """Also say whether it goes differently when nothing is left from earlier calls."""
        function, reply = self.examiner.function, self.reply

        def run(version: Function) -> Recording:
            call = partial(version, *reply.question.fresh_inputs())
            with self.examiner.dice.borrowed():
                rolled = partial(self.examiner.dice.roll, reply.luck, Draws(), call)
                return record(rolled, home_of(function), seconds, most_calls)

        if not self.changed:
            return run(function), False
        try:
            copy = self.workshop.copy()
        except Exception:  # Uncopyable, or an error in making their data afresh
            return run(function), False
        afresh = run(lambda *inputs: self.workshop.call(copy, inputs, 10**7))
        if afresh.outcome.ends_the_check or _is_repeated(afresh.outcome, reply.outcome):
            return afresh, False
        return run(function), True

    @cached_property
    def changed(self) -> tuple[str, ...]:
        """The data that its calls change. A cache that is full shows that only in a fresh copy."""
        workshop = self.workshop

        def in_a_copy() -> list[str]:
            copy = workshop.copy()
            memory = Memory(copy)
            with suppress(Exception, OutOfSteps):
                workshop.call(copy, self.reply.question.fresh_inputs(), 20_000)
            return memory.changed()

        names: object = self.examiner.memory.changed()
        if not names:
            with self.examiner.dice.borrowed():
                names = attempt([Call(in_a_copy)])[0].result
        return tuple(cast(list[str], names or []))

    @cached_property
    def workshop(self) -> Workshop:
        workshop = Workshop(self.examiner.function)
        with self.examiner.dice.borrowed():
            inputs, changed = self.reply.question.inputs, self.examiner.memory.changed()
            attempt([Call(partial(workshop.forget, inputs, changed))])
        return workshop


@dataclass(frozen=True)
class Evidence:
    answered_by: tuple[CodeLine, ...] = ()
    edited: tuple[CodeLine, ...] = ()  # the lines where one small edit made a copy right
    misreadings: tuple[Sighting, ...] = ()
    changed: tuple[str, ...] = ()  # the data outside the function that its calls change
    depends_on_earlier_calls: bool = False
    never_true: tuple[Test, ...] = ()
    cases: int = 0  # on which those were never true

    @property
    def suspects(self) -> tuple[CodeLine, ...]:
        lines = [sighting.line for sighting in self.misreadings] + list(self.edited)
        return tuple(dict.fromkeys(lines))[:MOST_SUSPECTS]


def gather(
    failure: Failure,
    replies: Sequence[Reply],
    more_trials: Sequence[Trial] | None = (),
    wants_a_result: bool = True,
) -> Evidence:
    """An edit must also pass `more_trials`. With None, the cases prove too little to try any."""
    examiner, shown = failure.examiner, failure.reply
    if not own_functions(examiner.function):
        return Evidence()
    evidence = Evidence(
        misreadings=tuple(misreadings_in(examiner.function, shown.question.inputs, wants_a_result)),
        changed=failure.changed,
    )
    if not shown.outcome.ends_the_check:
        run, is_different = failure.record(seconds=0.3, most_calls=2_000)
        origin = answered_by(run) if _is_repeated(run.outcome, shown.outcome) else ()
        evidence = replace(evidence, answered_by=origin, depends_on_earlier_calls=is_different)
    if evidence.depends_on_earlier_calls:
        return evidence  # a copy, which starts afresh, would not show the slip

    wrong = dict.fromkeys(reply.question for reply in replies if not reply.is_right)
    asked = dict.fromkeys(reply.question for reply in replies)
    failed, others = list(map(trial_of, wrong)), [trial_of(q) for q in asked if q not in wrong]
    idle: list[Test] = []
    with examiner.dice.seeded():
        if more_trials is not None and (len(failed) >= FEWEST_CASES or not examiner.has_drawn):
            lines = suspects_in_function(
                failure.workshop, failed, [*others, *more_trials], examiner.is_hurried
            )
            evidence = replace(evidence, edited=tuple(lines))
        if more_trials is not None and len(asked) >= FEWEST_CASES and not shown.outcome.error:
            results = dict.fromkeys(failed, False) | dict.fromkeys(others, True)
            find = partial(never_true, failure.workshop, trial_of(shown.question), results)
            idle = cast(list[Test], attempt([Call(find, 0)])[0].result or [])
    if evidence.suspects:  # with those, any other is likelier a harmless guard
        idle = [test for test in idle if test.line in evidence.suspects]
    return replace(evidence, never_true=tuple(idle), cases=len(asked))


def in_its_own_cell(evidence: Evidence, function: Function) -> Evidence:
    """Without the suspicions that fall on any other."""
    cell = [line.strip() for piece in definitions(function)[:1] for line in piece.lines]

    def is_there(line: CodeLine) -> bool:
        return cell[line.number - 1 : line.number] == [line.text]

    return replace(
        evidence,
        edited=tuple(filter(is_there, evidence.edited)),
        never_true=tuple(test for test in evidence.never_true if is_there(test.line)),
    )


def trial_of(question: Question) -> Trial:
    def passes(copy: Function) -> bool:
        inputs = question.fresh_inputs()
        with redirect_stdout(FirstWords()) as screen:
            try:
                outcome = Outcome(copy(*inputs), printed=screen.text)
            except RecursionError:
                raise
            except Exception as error:
                outcome = Outcome(None, error)
        return Reply(question, inputs, outcome).is_right

    return Trial(passes, question.size)


def _is_repeated(again: Outcome, first: Outcome) -> bool:
    return (brief(again.result), again.lines, again.printed) == (
        brief(first.result),
        first.lines,
        first.printed,
    )


def wrong_calls(failure: Failure, run: Recording) -> list[Invocation]:
    """The calls that are cases of the task itself and fail them, the deepest first."""
    if not run.calls:
        return []
    top, count = run.calls[0], len(failure.reply.inputs)
    questions = {tuple(map(brief, question.inputs)): question for question in failure.questions}

    def texts(call: Invocation) -> tuple[str, ...]:
        return tuple(given.text for given in call.inputs.values())

    def is_wrong(call: Invocation) -> bool:
        # With another window or depth it is asked something else, which the task does not fix.
        is_alike = call.code is top.code and texts(call)[count:] == texts(top)[count:]
        question = questions.get(texts(call)[:count]) if is_alike else None
        if not (question and call.result) or call.result.plain is ...:
            return False
        return not Reply(question, question.inputs, Outcome(call.result.plain)).is_right

    wrong = sorted(filter(is_wrong, run.calls[1:]), key=lambda call: -call.depth)
    is_as_before = run.outcome.error is None and _is_repeated(run.outcome, failure.reply.outcome)
    return wrong + [top] * (is_as_before or is_wrong(top))
