"""A player with no idea at all, to measure the others against."""

from collections.abc import Callable
from random import Random

from tictactoe.board import empty_cells
from tictactoe.players.move import Move, situation


def random(seed: int | None = None) -> Callable[..., Move]:
    """Make a player that takes any empty cell. The same seed gives the same choices."""
    dice = Random(seed)

    def random_player(board: object, me: int | None = None) -> Move:
        board, me = situation(board, me)
        return Move(dice.choice(empty_cells(board)), "random")

    return random_player
