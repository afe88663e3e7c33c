"""Count the misses of a player that need not be perfect."""

from collections.abc import Callable

from tictactoe.calls.replies import Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.display.progress import progress_bar
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.judging.judge import JudgedReplies, judge


def misses_of(
    player: FunctionRunner, task: OnCases, is_legal: Callable[[Reply], bool]
) -> tuple[int | None, JudgedReplies]:
    """Try a player once on each case, and return its number of misses and the judged replies.

    At the first illegal move it stops: the number is then None, and only that reply is judged.
    """
    cases, replies = [task.prepared(case) for case in task.make_cases()], []
    with progress_bar(len(cases)) as show, player.ready():
        for case in cases:
            replies.append(reply := player.reply(case))
            if not (is_legal(reply) and reply.inputs == case.inputs):
                return None, judge(cases, [reply])
            show(len(replies))
    judged = judge(cases, replies)
    return len(judged.wrong) + len(judged.unanswered), judged
