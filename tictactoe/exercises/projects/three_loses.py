"""Check the project in which a player has to avoid making three in a row."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from tictactoe.board import Board, empty_cells, unfinished
from tictactoe.calls.replies import Case, Reply
from tictactoe.exercises.tasks.comparisons import RIGHT_MOVE
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.game import Game
from tictactoe.notation.cells import INDEXES, MARKS, is_whole_number
from tictactoe.players.move import Move

ENDINGS = {1: "it can win", 0: "it can draw", -1: "it loses whatever it does"}


@cache
def _outlook(board: Board) -> int:
    """Return the result with best play for the side to move, where a line loses: 1, 0 or -1."""
    if board.is_over:
        return int(board.winner is not None)
    return max(-_outlook(board.play(cell)) for cell in empty_cells(board))


def _best_cells(board: Board) -> list[int]:
    return [cell for cell in empty_cells(board) if -_outlook(board.play(cell)) == _outlook(board)]


def cases() -> Iterator[Case]:
    for board in unfinished():
        caption = f"{MARKS[board.turn]} is to move, and with best play {ENDINGS[_outlook(board)]}."
        yield Case((list(board), board.turn), _best_cells(board), board, caption)


def _what_follows(reply: Reply) -> Game | None:
    """Return a game that shows the reply's wrong move and then best play, or None."""
    board, cell = Board(reply.case.board), reply.result
    if not is_whole_number(cell) or cell not in empty_cells(board) or cell in reply.case.right:
        return None
    game = Game(board, board.turn, (Move(cell, "your move"),), line_loses=True)
    while not game.is_over:
        game = game.after(Move(_best_cells(Board(game.cells))[0], "best play"))
    return game


COMPARISON = replace(RIGHT_MOVE, game_to_replay=_what_follows)
avoid = OnCases(cases, COMPARISON, names=INDEXES, is_search=True)
