"""Check a reader's tree search by watching its playouts: how many games it plays, and which."""

from collections.abc import Sequence
from dataclasses import dataclass

from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.diagnosis.finding_words import error_parts
from tictactoe.display.panel import Part
from tictactoe.errors import brief
from tictactoe.exercises.projects.small_games import (
    LONG,
    LONG_WIDTHS,
    WIDE,
    WIDE_WIDTHS,
    position_in,
    rules_of,
)
from tictactoe.judging.judge import JudgedReplies
from tictactoe.judging.verdict import Explanation
from tictactoe.notation.cells import EMPTY, Cells, X, is_whole_number, listed

# Playouts in the long game hardly ever end alike, so its different endings count them.
# No tree of so few rounds reaches its end, and its last moves are forced.
ROUNDS_TRIED = 20, 100
LEEWAY = 2  # times as many games as rounds, or as few
# In the wide game, so many rounds let a tree try all 60 replies to one of the two first moves.
# Random playouts repeat themselves, and reach about 40.
ROUNDS_TO_GROW, REPLIES_NEEDED = 130, 52
FEWEST_GAMES_EACH = 4  # of eight equally good moves, where even shares would be twelve
WIDTHS = {LONG: LONG_WIDTHS, WIDE: WIDE_WIDTHS}
TOO_BIG = "The game is too big to search in full, and its playouts hardly ever end alike."
ONE_GAME_EACH = "Each round should play one game to its end."


class TooManyGames(BaseException):
    """Raised to stop a search that plays too many games. `except Exception` does not catch it."""


@dataclass(frozen=True, eq=False)
class WatchedReply(Reply):
    """A search's reply, with the finished boards that its playouts reached."""

    endings: frozenset[Cells] = frozenset()  # the finished boards that it made


class Rounds:
    """A task that watches a tree search's playouts, with one call for each requirement."""

    def plan(self, runner: FunctionRunner) -> Sequence[Case]:
        watches = [
            *((LONG, rounds, _too_few_games) for rounds in ROUNDS_TRIED),
            (WIDE, ROUNDS_TO_GROW, _no_growth),
            (LONG, ROUNDS_TRIED[-1], _uneven_shares),
            (LONG, ROUNDS_TRIED[0], _playouts_alike),
        ]
        return [Case(watch, accepts=_meets_its_requirement) for watch in watches]

    def run(self, runner: FunctionRunner, cases: Sequence[Case]) -> Sequence[Reply]:
        replies: list[Reply] = []
        with runner.ready():
            for case in cases:
                replies.append(_watched(runner, case))
                if not replies[-1].is_right:
                    break
        return replies

    def explain(self, runner: FunctionRunner, judged: JudgedReplies) -> Explanation:
        last = judged.replies[-1]
        assert isinstance(last, WatchedReply)
        if judged.passed:
            return Explanation()
        game, rounds, _ = last.case.inputs
        given = f"I gave it {rounds} rounds, in a game of {len(WIDTHS[game])} moves."
        return Explanation((given, *_complaints_about(last)))


def _watched(runner: FunctionRunner, case: Case) -> WatchedReply:
    """Run the search on a case, and record the finished boards that it reaches."""
    game, rounds, _ = case.inputs
    rules, endings = rules_of(game), set[Cells]()
    unwatched = rules[1]

    def board_after(board: Sequence[int], move: int, mark: int) -> list[int]:
        after: list[int] = unwatched(board, move, mark)
        if position_in(game, tuple(after)).result is not None:
            endings.add(tuple(after))
        if len(endings) > LEEWAY * rounds:
            raise TooManyGames
        return after

    def search() -> object:
        return runner.function([EMPTY] * sum(WIDTHS[game]), X, rules, rounds)

    rules[1] = board_after
    reply = runner.reply(Case(), instead=search)
    return WatchedReply(case, reply.result, reply.error, endings=frozenset(endings))


def _meets_its_requirement(reply: Reply) -> bool:
    return isinstance(reply, WatchedReply) and not _complaints_about(reply)


def _complaints_about(reply: WatchedReply) -> list[Part]:
    """Return sentences on what is wrong with one watched search, or [] if nothing is."""
    game, rounds, requirement = reply.case.inputs
    if len(reply.endings) > LEEWAY * rounds:
        stopped = f"I stopped it when it had played {len(reply.endings)} different games."
        return [f"{TOO_BIG} {stopped}", ONE_GAME_EACH]
    if reply.error:
        return error_parts(reply.error)
    moves = WIDTHS[game][0]
    if not (is_whole_number(reply.result) and 0 <= reply.result < moves):
        return [f"It returned {brief(reply.result)}, and the moves were 0 to {moves - 1}."]
    return list(requirement(reply))


def _games_by_first_move(reply: WatchedReply) -> list[int]:
    first_moves = range(WIDTHS[reply.case.inputs[0]][0])
    return [sum(cells[first] == X for cells in reply.endings) for first in first_moves]


def _too_few_games(reply: WatchedReply) -> list[str]:
    played, rounds = len(reply.endings), reply.case.inputs[1]
    if played >= rounds / LEEWAY:
        return []
    seen = f"The different games that it played to their end came to {played}."
    return [f"{TOO_BIG} {seen}", ONE_GAME_EACH]


def _no_growth(reply: WatchedReply) -> list[str]:
    (first_moves, replies), tried = WIDE_WIDTHS[:2], max(_games_by_first_move(reply))
    if tried >= REPLIES_NEEDED:
        return []
    return [
        f"There are {first_moves} first moves, with {replies} replies to each. After neither did "
        f"its games take in more than {tried} of the replies.",
        "So I saw no tree grow below the first move. A tree tries each reply once before it "
        "repeats any, and here there were rounds enough for all of them.",
    ]


def _uneven_shares(reply: WatchedReply) -> list[str]:
    shares = _games_by_first_move(reply)
    if min(shares) >= FEWEST_GAMES_EACH:
        return []
    return [
        f"X wins however it is played, so its {len(shares)} first moves are equally good. "
        f"But the games that began with each came to {listed(map(str, shares), 'and')}.",
        "Where the averages are equal, the bonus should give the next round to a least tried move.",
    ]


def _playouts_alike(reply: WatchedReply) -> list[str]:
    last_choice = sum(LONG_WIDTHS[-3:])  # the cells of that, and of the two forced moves
    if len({cells[-last_choice:] for cells in reply.endings}) > 1:
        return []
    return [
        f"Near the end there is a choice of {LONG_WIDTHS[0]} moves, and all its games took the "
        "same one. A playout has to choose at random."
    ]
