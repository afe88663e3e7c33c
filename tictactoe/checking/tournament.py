"""Every player against every other."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from itertools import permutations

from tictactoe.checking.guard import guarded
from tictactoe.errors import InputError
from tictactoe.game import game_of, winner_between
from tictactoe.notation import LETTERS, O, X
from tictactoe.players.adapter import as_player


def tournament(entrants: Mapping[str, Callable[..., object]]) -> dict[str, Counter[str]]:
    """Count each one's games "won", "drawn" and "lost".

    Most players always answer alike, so each pair plays all nine first moves, on both sides.
    """
    if not isinstance(entrants, Mapping) or len(entrants) < 2:
        raise InputError('A tournament needs named players, like {"mine": choose, "other": rival}.')
    players = {name: as_player(function) for name, function in entrants.items()}
    table: dict[str, Counter[str]] = {name: Counter() for name in players}
    for x, o in permutations(players, 2):
        for opening in LETTERS:
            try:
                winner = guarded(partial(winner_between, players[x], players[o], game_of(opening)))
            except InputError as error:
                raise InputError(f'A player failed in "{x}" against "{o}". {error}') from None
            for name, side in ((x, X), (o, O)):
                table[name]["drawn" if winner is None else "won" if winner == side else "lost"] += 1
    return table
