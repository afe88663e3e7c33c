"""What the checks of the two learning projects share."""

from collections.abc import Sequence
from itertools import takewhile

from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import Runner
from tictactoe.display.panel import Part
from tictactoe.errors import brief
from tictactoe.exercises.marking.comparisons import Comparison
from tictactoe.plain import is_code


def _explain_player(reply: Reply) -> list[Part]:
    return [
        f"It returned {brief(reply.result)}, and should return a player: a function of (board, me)."
    ]


GIVES_A_PLAYER = Comparison(lambda reply: is_code(reply.result), _explain_player)


def moves_of(player: Runner, cases: Sequence[Case]) -> list[str]:
    """Return its answers to some cases. Chance is seeded, so only its data can change them."""
    fresh = Runner(player.function)
    with fresh.ready():
        replies = takewhile(lambda reply: not reply.error, map(fresh.reply, cases))
        return [brief(reply.result) for reply in replies]


def shared_data(before: Sequence[str], player: Runner, cases: Sequence[Case]) -> str:
    """Say so, if a later training has changed a player whose own calls do not."""
    if before != moves_of(player, cases) == moves_of(player, cases):
        return (
            "A later training changed the moves of a player that it had already returned. "
            "So its players share some data, and each needs its own."
        )
    return ""
