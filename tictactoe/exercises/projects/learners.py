"""Train a reader's learner, and say what the training did. Both learning projects use this."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import isnan
from time import monotonic
from typing import Any

from tictactoe.calls.budget import found_by
from tictactoe.calls.guard.limits import STUCK, TimeLimit
from tictactoe.calls.reach import is_same
from tictactoe.calls.replies import Case, Reply, reply_to
from tictactoe.calls.runner import Runner
from tictactoe.display.panel import Part
from tictactoe.display.progress import progress_bar
from tictactoe.errors import brief
from tictactoe.exercises.marking.comparisons import Comparison
from tictactoe.exercises.projects.learnt_data import Held, data_of
from tictactoe.plain import is_code
from tictactoe.players.move import Function

HUGE = 1e6  # far beyond any sum of results in the games that a check asks for
SHORT_SECONDS = 16  # for a training of a few games
MADE_WORSE = "So its training made it worse than it was before."


def _explain_player(reply: Reply) -> list[Part]:
    return [
        f"It returned {brief(reply.result)}, and should return a player: a function of (board, me)."
    ]


GIVES_A_PLAYER = Comparison(lambda reply: is_code(reply.result), _explain_player)


@dataclass(frozen=True)
class Learner:
    """A player that a training returned, and what it was like before any later training."""

    player: Runner
    probes: Sequence[Case]
    first_moves: Sequence[str]  # on the probes
    data: Sequence[Held]  # empty, if we could not see it all


def trained(
    runner: Runner, train: Function, case: Case, seconds: float, probes: Sequence[Case]
) -> tuple[Reply, Learner | None]:
    """Call `train` on the case's inputs, and return its reply and, if that is no error, its player.

    `train` is the runner's function, or one that watches it.
    """
    players, started = list[Any](), monotonic()
    with progress_bar(None, "Training", "seconds") as show, runner.ready():
        runner.generators.seed(0)
        reply = reply_to(
            lambda *inputs: players.append(train(*inputs)),
            case,
            TimeLimit(0, seconds - STUCK),
            on_tick=lambda: show(int(monotonic() - started)),
        )
    if reply.error:
        return reply, None
    player, data = Runner(players[0]), found_by(lambda: data_of(players[0])) or ()
    return reply, Learner(player, probes, _moves_of(player, probes), data)


def _moves_of(player: Runner, cases: Sequence[Case]) -> list[str]:
    """Return its answers to some cases. Chance is seeded, so only its data can change them."""
    fresh = Runner(player.function)
    with fresh.ready():
        replies = takewhile(lambda reply: not reply.error, map(fresh.reply, cases))
        return [brief(reply.result) for reply in replies]


def shared_data(learner: Learner) -> str:
    """Say so, if a later training has changed a player whose own calls do not."""
    now, again = (_moves_of(learner.player, learner.probes) for _ in range(2))
    if learner.first_moves != now == again:
        return (
            "A later training changed the moves of a player that it had already returned. "
            "So its players share some data, and each needs its own."
        )
    return ""


def what_training_did(before: Learner, after: Learner, runner: Runner, short: Case) -> str:
    """Say what is wrong with the data of a player that had games, beside one that had none.

    A big number may be the reader's own choice, such as a win's worth. So it is named only if it
    has grown since the end of a `short` training.
    """
    if before.data and after.data:
        spoilt_before = {held.name for held in before.data if not held.biggest < HUGE}
        for held in after.data:
            is_spoilt = not held.biggest < HUGE and held.name not in spoilt_before
            if is_spoilt and (isnan(held.biggest) or _has_grown(held, runner, short)):
                return _blown_up(held)
        if found_by(lambda: is_same(before.data, after.data)):
            return (
                "Training changed nothing that its player uses: "
                "all that data is the same as after no games."
            )
    if before.first_moves == after.first_moves and len(after.first_moves) == len(after.probes):
        return (
            f"On {len(after.probes)} boards that I tried, "
            "it chose just the same moves after training as before."
        )
    return ""


def _has_grown(held: Held, runner: Runner, short: Case) -> bool:
    _, learner = trained(runner, runner.function, short, SHORT_SECONDS, ())
    early = [each.biggest for each in learner.data if each.name == held.name] if learner else []
    return bool(early) and held.biggest > 2 * max(early)


def _blown_up(held: Held) -> str:
    where = f"After training, `{held.name}`, which its player uses,"
    if held.biggest >= HUGE:
        return f"{where} holds a huge number, of the size {held.biggest:.1e}."
    return (
        f'{where} holds `nan`, which means "not a number". '
        "Any sum with it is `nan` too, and it is never more or less than anything."
    )
