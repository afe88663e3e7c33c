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
from tictactoe.calls.runner import FunctionRunner
from tictactoe.errors import InputError, Interrupted, brief
from tictactoe.judging.judge import JudgedReplies, judge
from tictactoe.judging.verdict import Explanation, Verdict, not_checked, verdict_of

RunCases = Callable[[Sequence[Case]], Sequence[Reply]]


class Task(Protocol):
    """One requirement on a reader's function, which plans cases, runs them and explains."""

    def plan(self, runner: FunctionRunner) -> Sequence[Case]: ...

    def run(self, runner: FunctionRunner, cases: Sequence[Case]) -> Sequence[Reply]: ...

    def explain(self, runner: FunctionRunner, judged: JudgedReplies) -> Explanation: ...


def run_and_judge(cases: Sequence[Case], run: RunCases) -> JudgedReplies:
    """Run the cases, and any that their replies lead to, and judge the replies.

    It stops when nothing is left, or when a run ends early.
    """
    replies: list[Reply] = []
    waiting = cases
    while True:
        latest = run(waiting)
        replies += latest
        judged = judge(cases, replies)
        has_ended_early = not set(waiting).isdisjoint(judged.unanswered)
        if has_ended_early or not judged.unanswered or any(r.was_stopped for r in latest):
            return judged
        waiting = judged.unanswered


def passes(task: Task, runner: FunctionRunner) -> bool:
    return run_and_judge(task.plan(runner), partial(task.run, runner)).passed


def explained(judged: JudgedReplies, explain: Callable[[], Explanation]) -> Verdict:
    """Return the verdict with its explanation, or with a bare one if explaining fails."""
    if not (judged.passed or judged.wrong):
        return _our_fault("it ended before every case was tried")
    try:
        verdict = verdict_of(judged, explain())
        verdict.panel._repr_html_()  # now, while a fault can still be caught
    except (Interrupted, Unwind):
        raise
    except BaseException:
        return verdict_of(judged, _bare_explanation(judged))
    return verdict


def without_our_errors(check: Callable[[], Verdict]) -> Verdict:
    """Run a check, and turn any bug of ours into a verdict that says so and does not pass."""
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


def _our_fault(what_happened: str) -> Verdict:
    said = f"The check failed through a fault of the course, and not of your code: {what_happened}."
    return not_checked(said, is_our_fault=True)


def _bare_explanation(judged: JudgedReplies) -> Explanation:
    if judged.passed:
        return Explanation(headline="Right.")
    reply = judged.wrong[0]
    given = ", ".join(brief(each) for each in reply.case.inputs or [reply.case.board])
    did = f"stopped with {reply.error.name}" if reply.error else f"gave {brief(reply.result)}"
    parts = (
        f"Given {given}, it {did}. That case has failed.",
        "I cannot say more, through a fault of the course.",
    )
    return Explanation(parts, "Not right yet.")
