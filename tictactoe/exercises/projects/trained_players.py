"""Run a reader's training function, and diagnose what it did. Both learning projects use this."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import isnan
from time import monotonic
from typing import Any

from tictactoe.calls.best_effort import best_effort
from tictactoe.calls.guard.limits import STUCK, TimeLimit
from tictactoe.calls.reachable import is_same
from tictactoe.calls.replies import Case, Reply, reply_to
from tictactoe.calls.runner import FunctionRunner
from tictactoe.display.panel import Part
from tictactoe.display.progress import progress_bar
from tictactoe.errors import brief
from tictactoe.exercises.projects.learnt_data import VariableSnapshot, data_of
from tictactoe.exercises.tasks.comparisons import Comparison
from tictactoe.plain_data import is_code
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
class TrainedPlayer:
    """A trained player, with a snapshot of its moves and its data from just after training."""

    player: FunctionRunner
    probes: Sequence[Case]
    first_moves: Sequence[str]  # on the probes
    data: Sequence[VariableSnapshot]  # empty, if we could not see it all


def trained(
    runner: FunctionRunner, train: Function, case: Case, seconds: float, probes: Sequence[Case]
) -> tuple[Reply, TrainedPlayer | None]:
    """Run a training on a case's inputs, and return its reply and the trained player.

    The player is None if the training failed. `train` is the runner's function, or a wrapper of it.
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
    player, data = FunctionRunner(players[0]), best_effort(lambda: data_of(players[0])) or ()
    return reply, TrainedPlayer(player, probes, _moves_of(player, probes), data)


def _moves_of(player: FunctionRunner, cases: Sequence[Case]) -> list[str]:
    """Return a player's answers to some cases, as text.

    Its random numbers are seeded, so only a change in its data can change them.
    """
    fresh = FunctionRunner(player.function)
    with fresh.ready():
        replies = takewhile(lambda reply: not reply.error, map(fresh.reply, cases))
        return [brief(reply.result) for reply in replies]


def shared_data(learner: TrainedPlayer) -> str:
    """Return a warning if a later training changed this player's moves, or else "".

    A player whose own calls change its moves gets no warning.
    """
    now, again = (_moves_of(learner.player, learner.probes) for _ in range(2))
    if learner.first_moves != now == again:
        return (
            "A later training changed the moves of a player that it had already returned. "
            "So its players share some data, and each needs its own."
        )
    return ""


def what_training_did(
    before: TrainedPlayer, after: TrainedPlayer, runner: FunctionRunner, short: Case
) -> str:
    """Compare a trained player with an untrained one, and return what went wrong, or "".

    It reports numbers that blew up, and data or moves that did not change. A big number may be the
    reader's own choice, such as a win's worth, so it is named only if it has grown since the end of
    a `short` training.
    """
    if before.data and after.data:
        spoilt_before = {held.name for held in before.data if not held.biggest < HUGE}
        for held in after.data:
            is_spoilt = not held.biggest < HUGE and held.name not in spoilt_before
            if is_spoilt and (isnan(held.biggest) or _has_grown(held, runner, short)):
                return _blown_up(held)
        if best_effort(lambda: is_same(before.data, after.data)):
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


def _has_grown(held: VariableSnapshot, runner: FunctionRunner, short: Case) -> bool:
    _, learner = trained(runner, runner.function, short, SHORT_SECONDS, ())
    early = [each.biggest for each in learner.data if each.name == held.name] if learner else []
    return bool(early) and held.biggest > 2 * max(early)


def _blown_up(held: VariableSnapshot) -> str:
    where = f"After training, `{held.name}`, which its player uses,"
    if held.biggest >= HUGE:
        return f"{where} holds a huge number, of the size {held.biggest:.1e}."
    return (
        f'{where} holds `nan`, which means "not a number". '
        "Any sum with it is `nan` too, and it is never more or less than anything."
    )
