"""Judge a player of a game that is too big to try in full: on some positions, and in a match."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, cast

from tictactoe.board import other, winning_cells
from tictactoe.calls.asking.examiner import Examiner
from tictactoe.display.board_html import grid_exhibit
from tictactoe.display.progress import progress_bar
from tictactoe.exercises.marking.cases import RIGHT_MOVE, Case
from tictactoe.exercises.marking.kinds import OnCases
from tictactoe.exercises.marking.result import Result, not_right, right
from tictactoe.game import Game
from tictactoe.notation.cells import MARKS, O, X
from tictactoe.players.move import Move

# To pass, it needs this many wins, and three more for each loss. A copy of the opponent wins and
# loses equally often, and so gets there less than once in a thousand matches.
WINS_NEEDED, WINS_FOR_A_LOSS = 12, 3
MOST_GAMES = 80


@dataclass(frozen=True)
class Match:
    """Against a player that wins or blocks if it can, and otherwise moves at random."""

    start: Game
    case_of: Callable[[Game], Case]
    positions: Callable[[], Iterable[Game]]

    def __call__(self, function: Any) -> Result:
        exercise = OnCases(
            lambda: map(self.case_of, self.positions()), RIGHT_MOVE, is_a_sample=True
        )
        if not (result := exercise(function)):
            return result
        examiner, results = Examiner(function), Counter[int | None]()
        worst, margin = None, 0
        with progress_bar(None, "Playing", "games") as show:
            for number in range(MOST_GAMES):
                game, dice, side = self.start, Random(number), O if number % 2 else X
                while not game.is_over:
                    cell = any_of(urgent_cells(game) or [*game.choices.values()], dice)
                    if game.turn == side:
                        case = self.case_of(game)
                        [reply] = examiner.ask_once(
                            [exercise.question(case)], 100 * number + len(game.moves)
                        )
                        if not reply.is_right:
                            return exercise.failed(examiner, [reply.question], [reply])
                        cell = game.choices[cast(int, reply.outcome.result)]
                    game = game.after(Move(cell))
                results[game.winner and (1 if game.winner == side else -1)] += 1
                if game.winner == other(side) or (game.winner is None and not results[-1]):
                    worst = game, side
                show(number + 1)
                margin = results[1] - WINS_FOR_A_LOSS * results[-1]
                if side == O and abs(margin) >= WINS_NEEDED:
                    break
        score = (
            f"Its moves passed every test. Against a win-or-block player it won {results[1]}, "
            f"drew {results[None]} and lost {results[-1]}."
        )
        if margin >= WINS_NEEDED or worst is None:
            return right(score)
        game, side = worst
        return not_right(
            score,
            f"To pass it needs {WINS_NEEDED} wins, and {WINS_FOR_A_LOSS} more for each "
            f"loss. Here is a game that it {'lost' if game.winner else 'drew'}, as {MARKS[side]}:",
            grid_exhibit(game.cells, game.cols, game.line),
            game=game,
        )


def any_of(choices: Sequence[int], dice: Random) -> int:
    return choices[int(dice.random() * len(choices))]  # the same on every version of Python


def random_game(start: Game, seed: int) -> Iterator[Game]:
    """Each unfinished stage of a game that is played at random."""
    dice, game = Random(seed), start
    while not game.is_over:
        yield game
        game = game.after(Move(any_of([*game.choices.values()], dice)))


def wins_for(game: Game, side: int) -> list[int]:
    in_reach = game.choices.values()
    return [cell for cell in winning_cells(game.cells, side, game.lines) if cell in in_reach]


def urgent_cells(game: Game) -> list[int]:
    """The wins, or else the blocks."""
    return wins_for(game, game.turn) or wins_for(game, other(game.turn))
