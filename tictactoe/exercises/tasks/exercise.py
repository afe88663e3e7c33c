"""Run an exercise, which is one task or several in turn, and passes only if they all do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tictactoe.calls.replies import Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.diagnosis.finding_words import cautions_on_a_pass
from tictactoe.display.panel import Part
from tictactoe.exercises.tasks.unfinished import has_a_gap, unfinished_helper, with_dots_left
from tictactoe.judging.judge import NOTHING_JUDGED, JudgedReplies, judge
from tictactoe.judging.stages import Task, explained, run_and_judge
from tictactoe.judging.verdict import Explanation, Verdict, verdict_of

Exercise = Task | tuple[Task, ...]
RIGHT, NOT_RIGHT = "Right.", "Not right yet."


def tasks_of(exercise: Exercise) -> tuple[Task, ...]:
    return exercise if isinstance(exercise, tuple) else (exercise,)


def run_in_turn(
    tasks: tuple[Task, ...], runner: FunctionRunner, add_to: Callable[[Explanation], Explanation]
) -> Verdict:
    """Run the tasks until one fails, and return the verdict on them all.

    `add_to` may add advice to the explanation of a failure.
    """
    plans = [task.plan(runner) for task in tasks]
    done: list[tuple[Task, JudgedReplies]] = []
    for task, cases in zip(tasks, plans, strict=True):
        done.append((task, run_and_judge(cases, partial(task.run, runner))))
        if not done[-1][1].passed:
            break
    replies: list[Reply] = [reply for _, judged in done for reply in judged.replies]
    # The verdict on the whole is made from all the plans, so a task that never ran cannot pass.
    judged = judge([case for cases in plans for case in cases], replies)

    def explain() -> Explanation:
        if judged.passed:  # the last task that has something to say speaks for all
            said = [_words(task.explain(runner, its_own)) for task, its_own in done]
            last = [parts for parts in said if parts][-1]
            return Explanation((*last, *cautions_on_a_pass(runner)), RIGHT)
        if has_a_gap(runner.function):
            return with_dots_left()
        task, its_own = done[-1]
        failure = task.explain(runner, its_own)
        if failure.failed_call and (gap := unfinished_helper(failure.failed_call)):
            return gap
        if failure.is_waiting:
            return failure
        return add_to(replace(failure, parts=_words(failure), headline=NOT_RIGHT))

    return explained(judged, explain)


def refused(reason: str) -> Verdict:
    """Return a failing verdict for an answer that could not be run, with the reason."""
    return verdict_of(NOTHING_JUDGED, Explanation((reason,), NOT_RIGHT))


def _words(said: Explanation) -> tuple[Part, ...]:
    return (said.headline, *said.parts) if said.headline else said.parts
