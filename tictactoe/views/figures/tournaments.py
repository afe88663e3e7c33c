"""Play and chart a round-robin tournament, at tic-tac-toe or at a reader's own game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import comb
from random import Random

from tictactoe.board import Board
from tictactoe.display.progress import progress_bar
from tictactoe.errors import InputError
from tictactoe.game import Game, game_of
from tictactoe.match import Mover, Stage, random_openings, tournament
from tictactoe.notation.cells import LETTERS
from tictactoe.notation.text import as_marks
from tictactoe.players.adapter import as_player
from tictactoe.players.move import Function, NoMove, Player
from tictactoe.views.figures.charts import results_chart
from tictactoe.views.figures.picture import Picture
from tictactoe.views.guarded_move import guarded_move
from tictactoe.views.own_game import (
    OwnGame,
    after_a_random_move,
    moved_by,
    refuse_other_inputs,
    start_own_game,
    tried_out,
)

OPENINGS = 10  # of a reader's own game


def draw_tournament(
    players: Mapping[str, Callable[..., object]],
    rules: Sequence[Callable[..., object]] | None = None,
    board: Sequence[object] | None = None,
) -> Picture:
    """Chart a tournament in which each pair of players plays each opening from both sides.

    At tic-tac-toe the openings are the nine first moves. With lesson 9's `rules`, and the `board`
    on which that game begins, they are ten pairs of random moves.
    """
    if not isinstance(players, Mapping) or len(players) < 2:
        raise InputError('A tournament needs named players, like {"mine": choose, "other": rival}.')
    if rules is None and board is None:
        movers = {name: partial(_move, name, as_player(each)) for name, each in players.items()}
        return _chart(movers, [game_of(letter) for letter in LETTERS])
    if rules is None or board is None:
        raise InputError("Another game needs both its rules and the board on which it begins.")
    start = start_own_game(rules, board)
    tried_out(start)
    for name, player in players.items():
        refuse_other_inputs(player, "player(board, me)", f'The player "{name}"')
    own_movers = {name: partial(_own_move, name, each) for name, each in players.items()}
    return _chart(own_movers, [*random_openings(start, after_a_random_move, OPENINGS)])


def _chart(players: Mapping[str, Mover[Stage]], openings: Sequence[Stage]) -> Picture:
    with progress_bar(comb(len(players), 2) * 2 * len(openings), "Playing", "games") as show:
        table = tournament(players, openings, show)
    names = sorted(table, key=lambda name: table[name]["lost"] - table[name]["won"])
    title = f"{table[names[0]].total()} games for each player"
    return results_chart({name: table[name] for name in names}, title)


def _move(name: str, player: Player, game: Game, dice: Random) -> Game:
    try:
        return game.after(guarded_move(player, Board(game.cells), game.turn))
    except NoMove:
        return replace(game, is_resigned=True)
    except InputError as error:
        raise InputError(f'The player "{name}" failed on {as_marks(game.cells)}. {error}') from None


def _own_move(name: str, player: Function, game: OwnGame, dice: Random) -> OwnGame:
    try:
        return moved_by(player, game)
    except InputError as error:
        raise InputError(f'The tournament stopped at a move by "{name}". {error}') from None
