"""The package behind the tic-tac-toe course. Pictures and widgets are in tictactoe.views."""

from tictactoe import players
from tictactoe.board import Board
from tictactoe.checker import check
from tictactoe.errors import BoardError
from tictactoe.notation.cells import EMPTY, O, X
from tictactoe.players.move import Move, NoMove
from tictactoe.search.solver import solve

__all__ = ["EMPTY", "Board", "BoardError", "Move", "NoMove", "O", "X", "check", "players", "solve"]
