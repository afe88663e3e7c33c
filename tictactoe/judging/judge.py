"""Decide whether a check passes. No other code may make a pass.

Replies are plain data, so no code of the reader's runs here.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tictactoe.calls.replies import Case, Reply


@dataclass(frozen=True, eq=False)
class JudgedReplies:
    """The judge's decision: whether a run passed, with its wrong replies and unanswered cases."""

    passed: bool
    planned: tuple[Case, ...]  # with those that the replies led to
    replies: tuple[Reply, ...]
    wrong: tuple[Reply, ...]
    unanswered: tuple[Case, ...]


def judge(cases: Sequence[Case], replies: Sequence[Reply]) -> JudgedReplies:
    """Compare the replies with the planned cases, and decide whether they pass.

    They pass if there are cases, each has a right reply, and no reply is wrong.
    """
    replies_to: dict[Case, list[Reply]] = defaultdict(list)
    for reply in replies:
        replies_to[reply.case].append(reply)
    planned, seen = list(cases), set(cases)
    for case in planned:  # it grows as we go
        following = dict.fromkeys(new for reply in replies_to[case] for new in case.leads_to(reply))
        planned += [new for new in following if new not in seen]
        seen.update(following)
    wrong = [reply for reply in replies if not reply.is_right]
    unanswered = [case for case in planned if not replies_to[case]]
    passed = len(planned) > 0 and not wrong and not unanswered
    return JudgedReplies(passed, tuple(planned), tuple(replies), tuple(wrong), tuple(unanswered))


NOTHING_JUDGED = judge([], [])
