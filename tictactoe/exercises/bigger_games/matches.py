"""Check a player of a bigger game on stored positions, and then in a match."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.display.board_html import grid_exhibit
from tictactoe.display.panel import Part
from tictactoe.display.progress import progress_bar
from tictactoe.exercises.bigger_games.moves import Duties, WrongMove, stored
from tictactoe.exercises.bigger_games.opponents import at_random, winning_or_blocking
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.game import Game
from tictactoe.judging.judge import JudgedReplies, judge
from tictactoe.judging.verdict import Explanation
from tictactoe.match import endings_of, match, side_in
from tictactoe.notation.cells import MARKS

# To pass, it needs this many wins, and three more for each loss. A copy of the opponent wins and
# loses equally often, and so gets there less than once in a thousand matches.
WINS_NEEDED, WINS_FOR_A_LOSS = 12, 3
MOST_GAMES = 80
FIRST_FEW = 6


def with_a_match(duties: Duties, name: str) -> Exercise:
    """Return an exercise that checks a player on a file's stored positions, and then in a match.

    The first few positions accept any legal move, and show a crash before there has been any wait.
    """
    first = duties.task(lambda: stored(name)[:FIRST_FEW])
    others = duties.task(lambda: stored(name)[FIRST_FEW:])
    return first, others, Match(duties, others)


@dataclass(frozen=True)
class Match:
    """A task that needs a clear win over an opponent who wins, blocks or else moves at random.

    The whole match is one test case, whose result is the finished games. An illegal move, or a
    missed win or block, ends the match and is reported like any failed position.
    """

    duties: Duties
    moves: OnCases

    def plan(self, runner: FunctionRunner) -> Sequence[Case]:
        return [Case(accepts=lambda reply: _margin(reply.result) >= WINS_NEEDED)]

    def run(self, runner: FunctionRunner, cases: Sequence[Case]) -> Sequence[Reply]:
        tactics, games = self.duties.tactics, list[Game]()
        mine, opponent = self.duties.mover(runner), partial(winning_or_blocking, tactics)
        with progress_bar(None, "Playing", "games") as show, runner.ready():
            try:
                for game in match(mine, opponent, [tactics.start] * (MOST_GAMES // 2)):
                    games.append(game)
                    show(len(games))
                    if len(games) % 2 == 0 and abs(_margin(games)) >= WINS_NEEDED:
                        break
            except WrongMove as wrong:
                return [wrong.reply]
        return [Reply(case, games) for case in cases]

    def explain(self, runner: FunctionRunner, judged: JudgedReplies) -> Explanation:
        [reply] = judged.replies
        if reply.case not in judged.planned:
            return self.moves.explain(runner, judge([reply.case], [reply]))
        score = (
            f"Its moves passed every test. Against a win-or-block player it {tally(reply.result)}."
        )
        if judged.passed:
            return Explanation((score,))
        advice = f"To pass it needs {WINS_NEEDED} wins, and {WINS_FOR_A_LOSS} more for each loss."
        return with_its_worst_game((score, advice), reply.result)


def tally(games: Sequence[Game]) -> str:
    """Return a match's score for its first player, like "won 12, drew 3 and lost 0"."""
    endings = endings_of(games)
    return f"won {endings.count(1)}, drew {endings.count(0)} and lost {endings.count(-1)}"


def with_its_worst_game(said: Sequence[Part], games: Sequence[Game]) -> Explanation:
    """Return an explanation that adds the match's last lost game, or else drawn one, to `said`."""
    endings = endings_of(games)
    number = max(range(len(endings)), key=lambda number: (-endings[number], number))
    game, side = games[number], MARKS[side_in(number)]
    caption = f"Here is a game that it {'lost' if game.winner else 'drew'}, as {side}:"
    board = grid_exhibit(game.cells, game.cols, game.line)
    return Explanation((*said, _one_side(endings), caption, board), game=game)


def _one_side(endings: Sequence[int]) -> str:
    sides = [side_in(number) for number, ending in enumerate(endings) if ending == -1]
    if len(sides) < 5 or len(set(sides)) > 1:  # fewer could be chance
        return ""
    return f"All its losses were as {MARKS[sides[0]]}."


def _margin(games: Sequence[Game]) -> int:
    endings = endings_of(games)
    return endings.count(1) - WINS_FOR_A_LOSS * endings.count(-1)


def random_game(start: Game, seed: int) -> Iterator[Game]:
    """Yield each unfinished stage of one game that is played at random."""
    dice, game = Random(seed), start
    while not game.is_over:
        yield game
        game = at_random(game, dice)
