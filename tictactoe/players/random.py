"""The random player, against which the others are measured."""

from collections.abc import Callable
from random import Random

from tictactoe.board import empty_cells
from tictactoe.errors import InputError
from tictactoe.players.move import Move, situation


def random(seed: int | None = None) -> Callable[..., Move]:
    """Make a player that takes any empty cell. The same seed gives the same choices."""
    if not isinstance(seed, int | float | str | bytes | None):
        raise InputError("players.random takes a seed and makes a player, like players.random(1).")
    dice = Random(seed)

    def random_player(board: object, me: int | None = None) -> Move:
        board, me = situation(board, me)
        return Move(dice.choice(empty_cells(board)), "random")

    return random_player
