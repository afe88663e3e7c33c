"""Look up the course's players by the names that the commands and the playground use."""

from tictactoe import players
from tictactoe.players.move import Player


def named_players(seed: int | None = None) -> dict[str, Player]:
    return {
        "top-row": players.top_row,
        "full-board": players.full_board,
        "triple-sums": players.triple_sums,
        "rules": players.rules,
        "minimax": players.minimax,
        "random": players.random(seed),
    }
