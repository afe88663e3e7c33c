"""Judge a tree search by what it asks of the rules: how many games it plays, and which."""

from collections.abc import Sequence
from dataclasses import dataclass

from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import Runner
from tictactoe.checking.judge import Verdict
from tictactoe.checking.result import Explanation
from tictactoe.diagnosis.words import error_parts
from tictactoe.exercises.projects.small_games import (
    LONG,
    LONG_WIDTHS,
    WIDE,
    WIDE_WIDTHS,
    position_in,
    rules_of,
)
from tictactoe.notation.cells import EMPTY, Cells, X

# Playouts in the long game hardly ever end alike, so its different endings count them.
# No tree of so few rounds reaches its end, and its last moves are forced.
ROUNDS_TRIED = 20, 100
LEEWAY = 2  # times as many games as rounds, or as few
# In the wide game, so many rounds let a tree try all 60 replies to one of the two first moves.
# Random playouts repeat themselves, and reach about 40.
ROUNDS_TO_GROW, REPLIES_NEEDED = 130, 52
WIDTHS = {LONG: LONG_WIDTHS, WIDE: WIDE_WIDTHS}


class TooManyGames(BaseException):
    """Stops a search that might never end. The reader's `except Exception` does not catch it."""


@dataclass(frozen=True, eq=False)
class WatchedReply(Reply):
    endings: frozenset[Cells] = frozenset()  # the finished boards that it made


class Rounds:
    """Two cases count its games, and the last sees whether its tree grows."""

    def plan(self, runner: Runner) -> Sequence[Case]:
        counting = [Case((LONG, rounds), accepts=_plays_its_rounds) for rounds in ROUNDS_TRIED]
        return [*counting, Case((WIDE, ROUNDS_TO_GROW), accepts=_grows)]

    def run(self, runner: Runner, cases: Sequence[Case]) -> Sequence[Reply]:
        replies: list[Reply] = []
        with runner.ready():
            for case in cases:
                replies.append(_watched(runner, case))
                if not replies[-1].is_right:
                    break
        return replies

    def explain(self, runner: Runner, verdict: Verdict) -> Explanation:
        last = verdict.replies[-1]
        assert isinstance(last, WatchedReply)
        (game, rounds), played = last.case.inputs, len(last.endings)
        if verdict.passed:
            return Explanation()
        given = f"I gave it {rounds} rounds, in a game of {len(WIDTHS[game])} moves"
        one_each = "Each round should play one game to its end."
        if played > LEEWAY * rounds:
            stopped = f"I stopped it when it had played {played} different games to their end."
            return Explanation((f"{given} that is too big to search in full. {stopped}", one_each))
        if last.error:
            return Explanation((f"{given} that is always drawn.", *error_parts(last.error)))
        if game == LONG:
            seen = f"The different games that it played to their end came to {played}."
            why = "The game is so big that random playouts hardly ever end alike."
            return Explanation((f"{given}. {seen} {why}", one_each))
        first_moves, replies = WIDE_WIDTHS[:2]
        return Explanation(
            (
                f"{given} with {first_moves} first moves, and {replies} replies to each. After "
                f"neither first move did its games take in more than {_replies(last)} replies.",
                "So I saw no tree grow below the first move. A tree tries each reply once before "
                "it repeats any, and here there were rounds enough for all of them.",
            )
        )


def _watched(runner: Runner, case: Case) -> WatchedReply:
    game, rounds = case.inputs
    rules, endings = rules_of(game), set[Cells]()
    unwatched = rules[1]

    def board_after(board: Sequence[int], move: int, mark: int) -> list[int]:
        after: list[int] = unwatched(board, move, mark)
        if position_in(game, tuple(after)).result is not None:
            endings.add(tuple(after))
        if len(endings) > LEEWAY * rounds:
            raise TooManyGames
        return after

    def search(*_: object) -> object:
        return runner.function([EMPTY] * sum(WIDTHS[game]), X, rules, rounds)

    rules[1] = board_after
    reply = runner.reply(case, instead=search)
    return WatchedReply(case, reply.result, reply.error, endings=frozenset(endings))


def _plays_its_rounds(reply: Reply) -> bool:
    _, rounds = reply.case.inputs
    played = len(reply.endings) if isinstance(reply, WatchedReply) and not reply.error else 0
    return bool(rounds / LEEWAY <= played <= rounds * LEEWAY)


def _replies(reply: WatchedReply) -> int:
    """Return how many replies it tried, to the first move for which it tried most."""
    return max(sum(cells[first] == X for cells in reply.endings) for first in range(WIDE_WIDTHS[0]))


def _grows(reply: Reply) -> bool:
    return isinstance(reply, WatchedReply) and not reply.error and _replies(reply) >= REPLIES_NEEDED
