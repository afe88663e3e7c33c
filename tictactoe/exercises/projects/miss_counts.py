"""Count the misses of a player that need not be perfect."""

from collections.abc import Callable

from tictactoe.calls.replies import Reply
from tictactoe.calls.runner import Runner
from tictactoe.checking.judge import Verdict, judge
from tictactoe.display.progress import progress_bar
from tictactoe.exercises.marking.on_cases import OnCases


def misses_of(
    player: Runner, task: OnCases, is_legal: Callable[[Reply], bool]
) -> tuple[int | None, Verdict]:
    """Try each case once, and return the count of misses with the verdict that shows them.

    At the first reply that is no legal move, the count is None and the verdict shows that reply.
    """
    cases, replies = [task.prepared(case) for case in task.make_cases()], []
    with progress_bar(len(cases)) as show, player.ready():
        for case in cases:
            replies.append(reply := player.reply(case))
            if not (is_legal(reply) and reply.inputs == case.inputs):
                return None, judge(cases, [reply])
            show(len(replies))
    verdict = judge(cases, replies)
    return len(verdict.wrong) + len(verdict.unanswered), verdict
