"""Check the self-taught Connect Four project: train it, and then play three matches."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from math import ceil, sqrt

from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner, with_a_count
from tictactoe.diagnosis.finding_words import error_parts
from tictactoe.display.panel import Part, code
from tictactoe.display.progress import progress_bar
from tictactoe.exercises.bigger_games.matches import tally, with_its_worst_game
from tictactoe.exercises.bigger_games.moves import Duties, WrongMove
from tictactoe.exercises.bigger_games.opponents import two_move_search, winning_or_blocking
from tictactoe.exercises.bigger_games.required_moves import FOUR
from tictactoe.exercises.projects.trained_players import (
    GIVES_A_PLAYER,
    MADE_WORSE,
    TrainedPlayer,
    shared_data,
    trained,
    what_training_did,
)
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.game import CONNECT_FOUR, Game
from tictactoe.judging.judge import JudgedReplies, judge
from tictactoe.judging.verdict import Explanation
from tictactoe.match import Mover, endings_of, match
from tictactoe.players.move import Move

GAMES, FEW_GAMES = 500, 2
SECONDS = 180  # for one training
SHORTEST_GAME = 7  # moves, each of which takes at least a step of Python
MOST_STEPS_COUNTED = 1_000_000
# A clear lead grows as luck does, with the square root of the games that had a winner. A copy of
# the opponent ever gets that far ahead in less than one match in a thousand.
LEAD_PER_ROOT = 4
# Against the plain search a right learner wins over a third of the games that have a winner, and
# one with the wrong signs about a quarter. Luck seldom carries either to the other's margin.
LOSSES_FOR_A_WIN, HOPELESS_MARGIN, SAFE_MARGIN = 2, -45, 24
# The first three columns of each pair of games. Steps of 131 mix them well.
OPENINGS = [(code // 49 % 7, code // 7 % 7, code % 7) for code in range(0, 131 * 150, 131)]
PROBES = 30  # openings, on which we compare its moves

NO_DUTIES = Duties(FOUR, lambda cells, me: ("", [*FOUR.free(cells)]), 0)
LEGAL_MOVES = NO_DUTIES.task(list)
UNTRAINED, WIN_OR_BLOCK = "`train_four(0)`", "a win-or-block player"
PLAIN_SEARCH = "the plain two-move search"


@dataclass(frozen=True, eq=False)
class LearnersReply(Reply):
    """A reply whose result is a training's count of steps, or a match's finished games."""

    # These are only for explaining.
    learners: Sequence[TrainedPlayer] = ()  # after no games, and after them all
    wrong_move: WrongMove | None = None  # which left it with no result


class TrainingAndMatches:
    """A task that runs the reader's training, and then tests its player in three matches.

    The opponents are the same player untrained, one that wins or blocks, and a two-move search.
    """

    def plan(self, runner: FunctionRunner) -> Sequence[Case]:
        return [
            *(Case((games,), accepts=_has_played) for games in (0, GAMES)),
            *(Case(caption=name, accepts=_is_a_clear_win) for name in (UNTRAINED, WIN_OR_BLOCK)),
            Case(caption=PLAIN_SEARCH, accepts=_holds_its_own),
        ]

    def run(self, runner: FunctionRunner, cases: Sequence[Case]) -> Sequence[Reply]:
        # A training that it remembers would take no steps, so then a cold copy is trained.
        if runner.remembered and not runner.was_not_tried_cold:
            runner = runner.cold_copy(runner.remembered) or runner
        replies: list[LearnersReply] = []
        for case in cases:
            earlier = replies[-1] if replies else LearnersReply(case)
            replies.append(
                _training(runner, case, earlier) if case.inputs else _match(case, earlier.learners)
            )
            if not replies[-1].is_right:
                break
        return replies

    def explain(self, runner: FunctionRunner, judged: JudgedReplies) -> Explanation:
        last = judged.replies[-1]
        assert isinstance(last, LearnersReply)
        if last.error:
            call = code(f"train_four({last.case.inputs[0]})")
            return Explanation(("This failed:", call, *error_parts(last.error)))
        if wrong := last.wrong_move:
            failure = LEGAL_MOVES.explain(wrong.player, judge([wrong.reply.case], [wrong.reply]))
            games = 0 if wrong.player is last.learners[0].player else GAMES
            which = f"The player from `train_four({games})` does not always give a legal move."
            did = _what_it_did(runner, last) if games else ""
            return replace(failure, parts=(which, did, *failure.parts))
        if last.case.inputs:
            too_little = (
                f"`train_four({GAMES})` did hardly more work than `train_four(0)`: too little to "
                f"play {GAMES} games. Its skill has to come from playing."
            )
            return Explanation((too_little,))
        said: list[Part] = [
            f"Against {reply.case.caption}, its trained player {tally(reply.result)}."
            for reply in judged.replies[2:]
        ]
        if judged.passed:
            return Explanation(tuple(said))
        said += [_what_is_missing(last), shared_data(last.learners[0])]
        said.append(_what_it_did(runner, last))
        return with_its_worst_game(said, last.result)


def _what_it_did(runner: FunctionRunner, reply: LearnersReply) -> str:
    before, after = reply.learners
    return what_training_did(before, after, runner, Case((FEW_GAMES,)))


def _what_is_missing(lost: Reply) -> str:
    games, opponent = lost.result, lost.case.caption
    if opponent == PLAIN_SEARCH:
        return f"In that last match it may lose at most {LOSSES_FOR_A_WIN} games for each win."
    needed = _clear_lead(games)
    # A hopeless match is stopped early, so a loss counts as clear a little sooner than a win.
    is_worse = opponent == UNTRAINED and -_lead(games) >= 0.75 * needed
    goal = f"It needs a lead that luck cannot explain: here, {needed} more wins than losses."
    return f"{MADE_WORSE} {goal}" if is_worse else goal


@cache
def _openings() -> list[Game]:
    games = []
    for columns in OPENINGS:
        game = CONNECT_FOUR
        for column in columns:
            game = game.after(Move(game.choices[column]))
        games.append(game)
    return games


def _training(runner: FunctionRunner, case: Case, earlier: LearnersReply) -> LearnersReply:
    """Run one training, and reply with how many more steps it took than one with no games."""
    [games], idle_steps = case.inputs, earlier.result or 0
    enough = idle_steps + games * SHORTEST_GAME if games else MOST_STEPS_COUNTED
    train, steps = with_a_count(runner.function, enough)
    probes = [NO_DUTIES.case(game) for game in _openings()[:PROBES]]
    reply, learner = trained(runner, train, case, SECONDS, probes)
    if not learner:
        return LearnersReply(case, error=reply.error)
    return LearnersReply(case, steps() - idle_steps, learners=(*earlier.learners, learner))


def _has_played(reply: Reply) -> bool:
    [games] = reply.case.inputs
    return type(reply.result) is int and bool(reply.result >= games * SHORTEST_GAME)


def _match(case: Case, learners: Sequence[TrainedPlayer]) -> LearnersReply:
    untrained, mine = (learner.player for learner in learners)
    rivals: dict[str, tuple[Mover[Game], Callable[[Sequence[Game]], bool]]] = {
        UNTRAINED: (NO_DUTIES.mover(untrained), _is_won_or_hopeless),
        WIN_OR_BLOCK: (partial(winning_or_blocking, FOUR), _is_won_or_hopeless),
        PLAIN_SEARCH: (two_move_search, _is_lost_or_safe),
    }
    (opponent, is_decided), games = rivals[case.caption], list[Game]()
    with progress_bar(None, "Playing", "games") as show, mine.ready(), untrained.ready():
        try:
            for game in match(NO_DUTIES.mover(mine), opponent, _openings()):
                games.append(game)
                show(len(games))
                if len(games) % 2 == 0 and is_decided(games):
                    break
        except WrongMove as wrong:
            return LearnersReply(case, learners=learners, wrong_move=wrong)
    return LearnersReply(case, games, learners=learners)


def _lead(games: Sequence[Game]) -> int:
    return sum(endings_of(games))


def _clear_lead(games: Sequence[Game]) -> int:
    """Return the lead in wins over losses that luck cannot explain, in a match of these games."""
    had_a_winner = sum(game.winner is not None for game in games)
    return ceil(LEAD_PER_ROOT * sqrt(max(had_a_winner, LEAD_PER_ROOT**2)))


def _is_won_or_hopeless(games: Sequence[Game]) -> bool:
    # A player that wins two games in three gains twice this fast, and seldom falls 15 behind.
    return not len(games) / 6 - 15 <= _lead(games) < _clear_lead(games)


def _margin(games: Sequence[Game]) -> int:
    endings = endings_of(games)
    return LOSSES_FOR_A_WIN * endings.count(1) - endings.count(-1)


def _is_lost_or_safe(games: Sequence[Game]) -> bool:
    return not HOPELESS_MARGIN < _margin(games) < SAFE_MARGIN


def _is_a_clear_win(reply: Reply) -> bool:
    return isinstance(reply.result, list) and _lead(reply.result) >= _clear_lead(reply.result)


def _holds_its_own(reply: Reply) -> bool:
    """Tell whether a player's losses in a match are at most LOSSES_FOR_A_WIN times its wins."""
    games = reply.result
    return isinstance(games, list) and len(games) > 0 and _margin(games) >= 0


# A slip shows in a short training, long before a whole one would end.
_short = OnCases(lambda: [Case((n,)) for n in (0, FEW_GAMES)], GIVES_A_PLAYER, is_a_sample=True)
train_four = _short, TrainingAndMatches()
