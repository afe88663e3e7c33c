"""Play matches and tournaments between players of any two-player game."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from random import Random
from typing import Protocol, TypeVar

from tictactoe.notation.cells import MARKS, O, X


class Playable(Protocol):
    """The state of any game, as far as a match needs it: the turn, the end and the winner."""

    @property
    def turn(self) -> int: ...

    @property
    def is_over(self) -> bool: ...

    @property
    def winner(self) -> int | None: ...


Stage = TypeVar("Stage", bound=Playable)
Choice = TypeVar("Choice")
Mover = Callable[[Stage, Random], Stage]  # returns the game after its move, and may use the dice
OUTCOMES = {1: "won", 0: "drawn", -1: "lost"}


def status_of(game: Playable) -> str:
    if game.winner:
        return f"{MARKS[game.winner]} wins."
    return "It is a draw." if game.is_over else f"{MARKS[game.turn]} to move."


def match(first: Mover[Stage], second: Mover[Stage], openings: Iterable[Stage]) -> Iterator[Stage]:
    """Play two players against each other, and yield each finished game.

    Each opening is played twice, with `first` as X and then as O.
    """
    for number, (game, side) in enumerate(product(openings, (X, O))):
        dice = Random(number)
        while not game.is_over:
            game = (first if game.turn == side else second)(game, dice)
        yield game


def side_in(number: int) -> int:
    """Return the side that a match's first player has in the game of this number, from 0."""
    return O if number % 2 else X


def endings_of(games: Iterable[Playable]) -> list[int]:
    """Return each game's result for a match's first player: 1 if won, 0 if drawn, -1 if lost."""
    return [{None: 0, side_in(number): 1}.get(game.winner, -1) for number, game in enumerate(games)]


def random_openings(start: Stage, at_random: Mover[Stage], count: int) -> Iterator[Stage]:
    """Yield `count` openings, each of two random moves from the start.

    They vary the games of players who always answer alike. A move that would end the game is left
    out.
    """
    dice = Random(0)
    for _ in range(count):
        game = start
        for _ in range(2):
            following = at_random(game, dice)
            game = game if following.is_over else following
        yield game


def tournament(
    players: Mapping[str, Mover[Stage]],
    openings: Sequence[Stage],
    show: Callable[[int], object] = lambda played: None,
) -> dict[str, Counter[str]]:
    """Play a match between each pair, and count each player's games "won", "drawn" and "lost"."""
    table: dict[str, Counter[str]] = {name: Counter() for name in players}
    played = 0
    for first, second in combinations(players, 2):
        games = []
        for game in match(players[first], players[second], openings):
            games.append(game)
            show(played := played + 1)
        table[first].update(OUTCOMES[ending] for ending in endings_of(games))
        table[second].update(OUTCOMES[-ending] for ending in endings_of(games))
    return table


def any_of(choices: Sequence[Choice], dice: Random) -> Choice:
    """Return a random one of the choices."""
    return choices[int(dice.random() * len(choices))]  # the same on every version of Python
