"""The strategies that the course teaches. Each takes (board, me) and returns a Move."""

from tictactoe.players.full_board import full_board
from tictactoe.players.minimax import minimax
from tictactoe.players.random import random
from tictactoe.players.rules import rules
from tictactoe.players.top_row import top_row
from tictactoe.players.triple_sums import triple_sums

__all__ = ["full_board", "minimax", "random", "rules", "top_row", "triple_sums"]
