"""The simple opponents that a reader's player meets in 5×5 and Connect Four."""

from math import inf
from random import Random

from tictactoe.board import other, place
from tictactoe.exercises.bigger_games.required_moves import FOUR, Tactics
from tictactoe.game import Game
from tictactoe.match import any_of
from tictactoe.players.move import Move
from tictactoe.search.connect_four import LINES_THROUGH


def at_random(game: Game, dice: Random) -> Game:
    return game.after(Move(any_of([*game.choices.values()], dice)))


def winning_or_blocking(tactics: Tactics, game: Game, dice: Random) -> Game:
    """Return the game after a move that wins or blocks if it can, and is otherwise random."""
    urgent = tactics.urgent(game.cells, game.turn)
    return game.after(Move(any_of(urgent, dice))) if urgent else at_random(game, dice)


def two_move_search(game: Game, dice: Random) -> Game:
    """Return the Connect Four game after a move chosen by looking two moves ahead.

    It prefers cells with many lines through them.
    """
    cells, me = game.cells, game.turn

    def worth(cell: int) -> float:
        after = place(cells, cell, me)
        if FOUR.wins(after, other(me)):
            return -inf
        replies = [len(LINES_THROUGH[reply]) for reply in FOUR.free(after)]
        return len(LINES_THROUGH[cell]) - max(replies, default=0)

    worths = {cell: worth(cell) for cell in FOUR.free(cells)}
    best = [cell for cell in worths if worths[cell] == max(worths.values())]
    return game.after(Move(any_of(FOUR.wins(cells, me) or best, dice)))
