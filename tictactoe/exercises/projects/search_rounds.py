"""Judge a tree search by what it asks of the rules: how many games it plays, and which."""

from collections.abc import Callable, Sequence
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
from tictactoe.notation.cells import EMPTY, Cells, X, listed

# Playouts in the long game hardly ever end alike, so its different endings count them.
# No tree of so few rounds reaches its end, and its last moves are forced.
ROUNDS_TRIED = 20, 100
LEEWAY = 2  # times as many games as rounds, or as few
# In the wide game, so many rounds let a tree try all 60 replies to one of the two first moves.
# Random playouts repeat themselves, and reach about 40.
ROUNDS_TO_GROW, REPLIES_NEEDED = 130, 52
FEWEST_GAMES_EACH = 4  # of eight equally good moves, where even shares would be twelve
WIDTHS = {LONG: LONG_WIDTHS, WIDE: WIDE_WIDTHS}


class TooManyGames(BaseException):
    """Stops a search that might never end. The reader's `except Exception` does not catch it."""


@dataclass(frozen=True, eq=False)
class WatchedReply(Reply):
    endings: frozenset[Cells] = frozenset()  # the finished boards that it made


class Rounds:
    """Each case calls it once, and asks one thing of the games that it played to their end."""

    def plan(self, runner: Runner) -> Sequence[Case]:
        return [
            *(Case((LONG, rounds), accepts=_plays_its_rounds) for rounds in ROUNDS_TRIED),
            Case((WIDE, ROUNDS_TO_GROW), accepts=_grows),
            Case((LONG, ROUNDS_TRIED[-1]), accepts=_shares_evenly),
            Case((LONG, ROUNDS_TRIED[0]), accepts=_plays_out_at_random),
        ]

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
        if verdict.passed:
            return Explanation()
        game, rounds = last.case.inputs
        given = f"I gave it {rounds} rounds, in a game of {len(WIDTHS[game])} moves."
        if last.error and not last.error.is_a(TooManyGames):
            return Explanation((given, *error_parts(last.error)))
        return Explanation((given, *WHAT_WAS_SEEN[last.case.accepts](last)))


def _games_seen(reply: WatchedReply) -> list[str]:
    played = len(reply.endings)
    seen = f"The different games that it played to their end came to {played}."
    if reply.error:
        seen = f"I stopped it when it had played {played} different games to their end."
    why = "The game is too big to search in full, and its playouts hardly ever end alike."
    return [f"{why} {seen}", "Each round should play one game to its end."]


def _tree_seen(reply: WatchedReply) -> list[str]:
    first_moves, replies = WIDE_WIDTHS[:2]
    return [
        f"There are {first_moves} first moves, with {replies} replies to each. After neither did "
        f"its games take in more than {max(_games_by_first_move(reply))} of the replies.",
        "So I saw no tree grow below the first move. A tree tries each reply once before it "
        "repeats any, and here there were rounds enough for all of them.",
    ]


def _shares_seen(reply: WatchedReply) -> list[str]:
    shares = listed(map(str, _games_by_first_move(reply)), "and")
    return [
        f"X wins however it is played, so its {LONG_WIDTHS[0]} first moves are equally good. "
        f"But the games that began with each came to {shares}.",
        "Where the averages are equal, the bonus should give the next round to a least tried move.",
    ]


def _playouts_seen(reply: WatchedReply) -> list[str]:
    return [
        f"Near the end there is a choice of {LONG_WIDTHS[0]} moves, and all its games took the "
        "same one. A playout has to choose at random."
    ]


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


def _games_by_first_move(reply: WatchedReply) -> list[int]:
    first_moves = range(WIDTHS[reply.case.inputs[0]][0])
    return [sum(cells[first] == X for cells in reply.endings) for first in first_moves]


def _grows(reply: Reply) -> bool:
    if reply.error or not isinstance(reply, WatchedReply):
        return False
    return max(_games_by_first_move(reply)) >= REPLIES_NEEDED


def _shares_evenly(reply: Reply) -> bool:
    if reply.error or not isinstance(reply, WatchedReply):
        return False
    return min(_games_by_first_move(reply)) >= FEWEST_GAMES_EACH


def _plays_out_at_random(reply: Reply) -> bool:
    if reply.error or not isinstance(reply, WatchedReply):
        return False
    last_choice = sum(LONG_WIDTHS[-3:])  # the cells of that, and of the two forced moves
    return len({cells[-last_choice:] for cells in reply.endings}) > 1


WHAT_WAS_SEEN: dict[object, Callable[[WatchedReply], list[str]]] = {
    _plays_its_rounds: _games_seen,
    _grows: _tree_seen,
    _shares_evenly: _shares_seen,
    _plays_out_at_random: _playouts_seen,
}
