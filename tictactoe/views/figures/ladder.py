"""Play a Connect Four player against opponents of rising strength, and chart its results."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random

from tictactoe.calls.seeding import RandomGenerators
from tictactoe.diagnosis.error_words import refuse_the_stale
from tictactoe.display.board_html import grid_exhibit
from tictactoe.display.progress import progress_bar
from tictactoe.errors import InputError
from tictactoe.exercises.bigger_games.opponents import at_random, winning_or_blocking
from tictactoe.exercises.bigger_games.required_moves import FOUR
from tictactoe.exercises.tasks.unfinished import is_untouched
from tictactoe.game import CONNECT_FOUR, Game
from tictactoe.match import Mover, any_of, random_openings, tournament
from tictactoe.notation.cells import Cells
from tictactoe.players.adapter import bigger_player
from tictactoe.players.move import Move
from tictactoe.search.connect_four import best_cells
from tictactoe.search.tree_search import most_visited_cell
from tictactoe.views.figures.charts import results_chart
from tictactoe.views.figures.picture import Picture
from tictactoe.views.guarded_move import guarded_move

GAMES = 20  # against each
ALWAYS_PLAYED = 4  # the later ones are slow, and wait until the one before is beaten
ROUNDS = 2_000  # of tree search, for each move


def _searching(depth: int, game: Game, dice: Random) -> Game:
    return game.after(Move(any_of(best_cells(game.cells, game.turn, depth), dice)))


def _growing_a_tree(game: Game, dice: Random) -> Game:
    return game.after(Move(most_visited_cell(game.cells, game.turn, ROUNDS, dice)))


OPPONENTS: dict[str, Mover[Game]] = {
    "random": at_random,
    "win or block": partial(winning_or_blocking, FOUR),
    **{f"looks {depth} ahead": partial(_searching, depth) for depth in (2, 4)},
    "tree search": _growing_a_tree,
    **{f"looks {depth} ahead": partial(_searching, depth) for depth in (6, 8)},
}


def draw_ladder(player: Callable[..., object]) -> Picture:
    """Play a Connect Four player against ever stronger opponents, and chart its results.

    After the first few, it stops as soon as there is an opponent that the player has not beaten.
    """
    refuse_the_stale(player)
    if is_untouched(player):
        raise InputError("The ladder waits for your player, which still has its three dots.")
    mine = partial(_move_by, bigger_player(player, CONNECT_FOUR.lines, falls=True))
    openings = [*random_openings(CONNECT_FOUR, at_random, GAMES // 2)]
    table: dict[str, Counter[str]] = {}
    with RandomGenerators(player).seeded_once():
        for name, opponent in OPPONENTS.items():
            with progress_bar(GAMES, f"Against {name}", "games") as show:
                table[name] = tournament({"": mine, name: opponent}, openings, show)[""]
            unbeaten = [name for name, games in table.items() if games["won"] <= games["lost"]]
            if unbeaten and len(table) >= ALWAYS_PLAYED:
                break
    advice = f"The next to beat: {unbeaten[0]}" if unbeaten else "It beats them all"
    return results_chart(table, f"Your player's results against each. {advice}.")


def _move_by(player: Callable[[Cells, int], Move], game: Game, dice: Random) -> Game:
    try:
        return game.after(guarded_move(player, game.cells, game.turn))
    except InputError as error:
        board = grid_exhibit(game.cells, game.cols).text
        raise InputError(f"Your player failed on this board. {error}\n{board}") from None
