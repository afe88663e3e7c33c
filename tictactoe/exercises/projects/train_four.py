"""Judge a Connect Four that teaches itself: it trains, and its player then has two matches."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import ceil, sqrt
from random import Random
from time import monotonic
from typing import Any

from tictactoe.calls.guard.limits import STUCK, TimeLimit
from tictactoe.calls.replies import Case, Reply, reply_to
from tictactoe.calls.runner import Runner, with_a_count
from tictactoe.checking.judge import Verdict, judge
from tictactoe.checking.result import Explanation
from tictactoe.diagnosis.words import error_parts
from tictactoe.display.panel import Part, code
from tictactoe.display.progress import progress_bar
from tictactoe.exercises.bigger_games.duties import FOUR
from tictactoe.exercises.bigger_games.matches import (
    FIRST_FEW,
    any_of,
    endings_of,
    side_in,
    tally,
    with_its_worst_game,
)
from tictactoe.exercises.bigger_games.moves import Duties, stored
from tictactoe.exercises.marking.on_cases import OnCases
from tictactoe.exercises.projects.learners import GIVES_A_PLAYER, moves_of, shared_data
from tictactoe.game import CONNECT_FOUR, Game
from tictactoe.players.move import Move

GAMES, FEW_GAMES = 500, 2
SECONDS = 180  # for one training
SHORTEST_GAME = 7  # moves, each of which takes at least a step of Python
MOST_STEPS_COUNTED = 1_000_000
# The lead that it needs grows as luck does, with the square root of the games that had a winner. A
# copy of the opponent ever gets that far ahead in less than one match in a thousand.
LEAD_PER_ROOT = 4
# The first three columns of each pair of games. Steps of 131 mix them well.
OPENINGS = [(code // 49 % 7, code // 7 % 7, code % 7) for code in range(0, 131 * 150, 131)]

NO_DUTIES = Duties(FOUR, lambda cells, me: ("", [*FOUR.free(cells)]), 0)
LEGAL_MOVES = NO_DUTIES.task(lambda: stored("connect_four")[:FIRST_FEW])


@dataclass(frozen=True, eq=False)
class WrongMove(Reply):
    """A case that could not be finished, because one of the two players gave no legal move."""

    games: int = 0  # that it was trained on
    player: Runner | None = None
    move: Reply | None = None


@dataclass(frozen=True, eq=False)
class MatchReply(Reply):
    opponent: "Learner | None" = None  # only for explaining


@dataclass(frozen=True)
class Learner:
    games: int
    player: Runner
    first_moves: Sequence[str] = ()  # before any later training

    def column_in(self, game: Game, case: Case) -> int | WrongMove:
        move = self.player.reply(LEGAL_MOVES.prepared(NO_DUTIES.case(game)))
        if move.is_right:
            return int(move.result)
        return WrongMove(case, games=self.games, player=self.player, move=move)


class TrainingAndMatches:
    """A training's result is its count of steps. A match's is its finished games."""

    def plan(self, runner: Runner) -> Sequence[Case]:
        matches = ["`train_four(0)`", "a win-or-block player"]
        return [
            *(Case((games,), accepts=_has_played) for games in (0, GAMES)),
            *(Case(caption=opponent, accepts=_is_a_clear_win) for opponent in matches),
        ]

    def run(self, runner: Runner, cases: Sequence[Case]) -> Sequence[Reply]:
        # A training that it remembers would take no steps, so then a cold copy is trained.
        if runner.remembered and not runner.was_not_tried_cold:
            runner = runner.cold_copy(runner.remembered) or runner
        replies: list[Reply] = []
        learners: list[Learner] = []
        for case in cases[:2]:
            reply, learner = _trained(runner, case, replies[0].result if replies else None)
            replies.append(reply)
            if not (reply.is_right and learner):
                return replies
            learners.append(learner)
        untrained, trained = learners
        for case, opponent in zip(cases[2:], (untrained, None), strict=True):
            replies.append(_match(case, trained, opponent))
            if not replies[-1].is_right:
                break
        return replies

    def explain(self, runner: Runner, verdict: Verdict) -> Explanation:
        last = verdict.replies[-1]
        if isinstance(last, WrongMove) and last.player and last.move:
            failure = LEGAL_MOVES.explain(last.player, judge([last.move.case], [last.move]))
            which = f"The player from `train_four({last.games})` does not always give a legal move."
            return replace(failure, parts=(which, *failure.parts))
        if last.error:
            call = code(f"train_four({last.case.inputs[0]})")
            return Explanation(("This failed:", call, *error_parts(last.error)))
        if last.case.inputs:
            too_little = (
                f"`train_four({GAMES})` did hardly more work than `train_four(0)`: too little to "
                f"play {GAMES} games. Its skill has to come from playing."
            )
            return Explanation((too_little,))
        said: list[Part] = [
            f"Against {reply.case.caption}, its trained player {tally(reply.result)}."
            for reply in verdict.replies[2:]
        ]
        if verdict.passed:
            return Explanation(tuple(said))
        lead = _lead_needed(last.result)
        said.append(
            f"It needs a lead that luck cannot explain: here, {lead} more wins than losses."
        )
        if isinstance(last, MatchReply) and (untrained := last.opponent):
            cases = [*LEGAL_MOVES.make_cases()]
            shared = shared_data(untrained.first_moves, untrained.player, cases)
            said.append(shared or _no_difference(last.result))
        return with_its_worst_game(said, last.result)


def _trained(runner: Runner, case: Case, idle_steps: int | None) -> tuple[Reply, Learner | None]:
    """`idle_steps` are those of a training with no games, and are not counted in the result."""
    [games], players = case.inputs, list[Any]()
    enough = MOST_STEPS_COUNTED if idle_steps is None else idle_steps + games * SHORTEST_GAME
    train, steps = with_a_count(runner.function, enough)
    limit, started = TimeLimit(0, SECONDS - STUCK), monotonic()
    with progress_bar(None, "Training", "seconds") as show, runner.ready():
        runner.generators.seed(0)
        reply = reply_to(
            lambda games: players.append(train(games)),
            case,
            limit,
            on_tick=lambda: show(int(monotonic() - started)),
        )
    if reply.error:
        return reply, None
    learner = Learner(games, Runner(players[0]))
    with learner.player.ready():
        for each in LEGAL_MOVES.make_cases():
            assert each.game
            if isinstance(wrong := learner.column_in(each.game, case), WrongMove):
                return wrong, None
    first_moves = moves_of(learner.player, [*LEGAL_MOVES.make_cases()])
    return Reply(case, steps() - (idle_steps or 0)), replace(learner, first_moves=first_moves)


def _has_played(reply: Reply) -> bool:
    [games] = reply.case.inputs
    return type(reply.result) is int and bool(reply.result >= games * SHORTEST_GAME)


def _match(case: Case, mine: Learner, opponent: Learner | None) -> Reply:
    """Each opening is played from both sides. With no opponent, it meets win-or-block."""
    games: list[Game] = []
    with (
        progress_bar(None, "Playing", "games") as show,
        mine.player.ready(),
        (opponent or mine).player.ready(),
    ):
        for number, (opening, _) in enumerate(product(OPENINGS, range(2))):
            game, dice = CONNECT_FOUR, Random(number)
            for first_column in opening:
                game = game.after(Move(game.choices[first_column]))
            while not game.is_over:
                if mover := mine if game.turn == side_in(number) else opponent:
                    column = mover.column_in(game, case)
                    if isinstance(column, WrongMove):
                        return column
                    cell = game.choices[column]
                else:
                    cell = any_of(
                        FOUR.urgent(game.cells, game.turn) or [*game.choices.values()], dice
                    )
                game = game.after(Move(cell))
            games.append(game)
            show(len(games))
            if number % 2 and (_margin(games) >= 0 or _is_hopeless(games)):
                break
    return MatchReply(case, games, opponent=opponent)


def _lead_needed(games: Sequence[Game]) -> int:
    had_a_winner = sum(game.winner is not None for game in games)
    return ceil(LEAD_PER_ROOT * sqrt(max(had_a_winner, LEAD_PER_ROOT**2)))


def _margin(games: Sequence[Game]) -> int:
    return sum(endings_of(games)) - _lead_needed(games)


def _is_hopeless(games: Sequence[Game]) -> bool:
    """A player that wins two games in three gains twice this fast, and seldom falls 15 behind."""
    return sum(endings_of(games)) < len(games) / 6 - 15


def _is_a_clear_win(reply: Reply) -> bool:
    return isinstance(reply.result, list) and _margin(reply.result) >= 0


def _no_difference(games: Sequence[Game]) -> str:
    if any(one.moves != other.moves for one, other in zip(games[::2], games[1::2], strict=True)):
        return ""
    return "In these games it chose just the same moves after training as before."


# A slip shows in a short training, long before a whole one would end.
_short = OnCases(lambda: [Case((n,)) for n in (0, FEW_GAMES)], GIVES_A_PLAYER, is_a_sample=True)
train_four = _short, TrainingAndMatches()
