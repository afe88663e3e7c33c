"""A Connect Four player's games against opponents of rising strength."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random

from tictactoe.calls.chance import RandomGenerators
from tictactoe.diagnosis.error_words import refuse_the_stale
from tictactoe.display.board_html import grid_exhibit
from tictactoe.display.progress import progress_bar
from tictactoe.errors import InputError
from tictactoe.exercises.bigger_games.duties import FOUR
from tictactoe.exercises.bigger_games.matches import any_of
from tictactoe.game import CONNECT_FOUR, Game
from tictactoe.notation.cells import Cells, O, X
from tictactoe.players.adapter import bigger_player
from tictactoe.players.move import Move
from tictactoe.search.connect_four import best_cells
from tictactoe.search.tree_search import most_visited_cell
from tictactoe.views.figures.charts import results_chart
from tictactoe.views.figures.picture import Picture
from tictactoe.views.guarded import guarded_move

GAMES = 20  # against each
ALWAYS_PLAYED = 4  # the later ones are slow, and wait until the one before is beaten
ROUNDS = 2_000  # of tree search, for each move


def _searching(depth: int, game: Game) -> list[int]:
    return best_cells(game.cells, game.turn, depth)


def _growing_a_tree(game: Game) -> list[int]:
    return [most_visited_cell(game.cells, game.turn, ROUNDS, Random(bytes(game.cells)))]


# Each gives the moves that it likes, and chance picks among them.
OPPONENTS: dict[str, Callable[[Game], list[int]]] = {
    "random": lambda game: [*game.choices.values()],
    "win or block": lambda game: FOUR.urgent(game.cells, game.turn) or [*game.choices.values()],
    **{f"looks {depth} ahead": partial(_searching, depth) for depth in (2, 4)},
    "tree search": _growing_a_tree,
    **{f"looks {depth} ahead": partial(_searching, depth) for depth in (6, 8)},
}


def draw_ladder(player: Callable[..., object]) -> Picture:
    """Chart a Connect Four player's games, up to the first strong opponent that it cannot beat."""
    refuse_the_stale(player)
    mine = bigger_player(player, CONNECT_FOUR.lines, falls=True)
    table: dict[str, Counter[str]] = {}
    with RandomGenerators(player).seeded_once():
        for name, opponent in OPPONENTS.items():
            table[name] = Counter()
            with progress_bar(GAMES, f"Against {name}", "games") as show:
                for number in range(GAMES):
                    table[name][_result(mine, opponent, number)] += 1
                    show(number + 1)
            unbeaten = [name for name, games in table.items() if games["won"] <= games["lost"]]
            if unbeaten and len(table) >= ALWAYS_PLAYED:
                break
    advice = f"The next to beat: {unbeaten[0]}" if unbeaten else "It beats them all"
    return results_chart(table, f"Your player's results against each. {advice}.")


def _result(
    mine: Callable[[Cells, int], Move], opponent: Callable[[Game], list[int]], number: int
) -> str:
    """The first two moves are random, and each such opening is played from both sides."""
    game, dice, side = CONNECT_FOUR, Random(number // 2), O if number % 2 else X
    while not game.is_over:
        if len(game.moves) < 2:
            move = Move(any_of([*game.choices.values()], dice))
        elif game.turn != side:
            move = Move(any_of(opponent(game), dice))
        else:
            try:
                move = guarded_move(mine, game.cells, side)
            except InputError as error:
                board = grid_exhibit(game.cells, game.cols).text
                raise InputError(f"Your player failed on this board. {error}\n{board}") from None
        game = game.after(move)
    return "drawn" if game.winner is None else "won" if game.winner == side else "lost"
