"""The three stages of a check, and what happens when one of them goes wrong.

run       calls the reader's code on the planned cases, and gives replies
judge     compares the replies with the cases, and gives a verdict
explain   looks for the cause of a failure, and gives the words
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from tictactoe.calls.guard.guarded_calls import Unwind
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import Runner
from tictactoe.checking.judge import Verdict, judge
from tictactoe.checking.result import Explanation, Result, not_checked, result_of
from tictactoe.errors import InputError, Interrupted, brief

Run = Callable[[Sequence[Case]], Sequence[Reply]]


class Task(Protocol):
    """Something that a reader's function has to do."""

    def plan(self, runner: Runner) -> Sequence[Case]: ...

    def run(self, runner: Runner, cases: Sequence[Case]) -> Sequence[Reply]: ...

    def explain(self, runner: Runner, verdict: Verdict) -> Explanation: ...


def run_and_judge(cases: Sequence[Case], run: Run) -> Verdict:
    """Run the cases, and then any that their replies lead to, until a run ends early."""
    replies: list[Reply] = []
    waiting = cases
    while True:
        latest = run(waiting)
        replies += latest
        verdict = judge(cases, replies)
        has_ended_early = not set(waiting).isdisjoint(verdict.unanswered)
        if has_ended_early or not verdict.unanswered or any(r.was_stopped for r in latest):
            return verdict
        waiting = verdict.unanswered


def passes(task: Task, runner: Runner) -> bool:
    return run_and_judge(task.plan(runner), partial(task.run, runner)).passed


def explained(verdict: Verdict, explain: Callable[[], Explanation]) -> Result:
    """Whatever goes wrong in explaining, the verdict stands."""
    if not (verdict.passed or verdict.wrong):
        return _our_fault("it ended before every case was tried")
    try:
        result = result_of(verdict, explain())
        result.panel._repr_html_()  # now, while a fault can still be caught
    except (Interrupted, Unwind):
        raise
    except BaseException:
        return result_of(verdict, _bare_explanation(verdict))
    return result


def without_our_errors(check: Callable[[], Result]) -> Result:
    try:
        return check()
    except InputError:
        raise
    except KeyboardInterrupt:
        raise Interrupted from None
    except Unwind:  # the reader's code has called us, and is being stopped
        raise
    except BaseException as fault:
        return _our_fault(brief(fault))


def _our_fault(what_happened: str) -> Result:
    said = f"The check failed through a fault of the course, and not of your code: {what_happened}."
    return not_checked(said, is_our_fault=True)


def _bare_explanation(verdict: Verdict) -> Explanation:
    if verdict.passed:
        return Explanation(headline="Right.")
    reply = verdict.wrong[0]
    given = ", ".join(brief(each) for each in reply.case.inputs or [reply.case.board])
    did = f"stopped with {reply.error.name}" if reply.error else f"gave {brief(reply.result)}"
    parts = (
        f"Given {given}, it {did}. That case has failed.",
        "I cannot say more, through a fault of the course.",
    )
    return Explanation(parts, "Not right yet.")
