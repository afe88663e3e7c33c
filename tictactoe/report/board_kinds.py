"""Choose the report's seven boards: the three samples, and one of each of four kinds."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random

from tictactoe.board import TOP_ROW, Board, empty_cells, winning_cells
from tictactoe.dialogue import SAMPLES
from tictactoe.errors import BoardError
from tictactoe.judging.rules import top_row_boards
from tictactoe.notation.cells import EMPTY, O, X

WIN, BLOCK = "X must win", "X must block"
NEITHER, LAST = "X can neither win nor block", "Only one cell is empty"
KINDS = (WIN, BLOCK, NEITHER, LAST)


def kind_of(board: Board) -> str:
    """Return which of the report's four kinds a board is, or raise BoardError if it is none."""
    wins, blocks = winning_cells(board, X), winning_cells(board, O)
    if board.is_over:
        why = "the game is already over"
    elif EMPTY not in board[:3]:
        why = "X has no move in the top row"
    elif len(empty_cells(board)) == 1:
        return LAST
    elif set(wins) & set(TOP_ROW):
        return WIN
    elif wins:
        why = "X can win, but only below the top row"
    elif set(blocks) & set(TOP_ROW):
        return BLOCK
    elif blocks:
        why = "O threatens, but only below the top row"
    else:
        return NEITHER
    raise BoardError(f"This board fits none of the four kinds, because {why}.")


def seven_boards(seed: int, own: Mapping[str, Board]) -> dict[str, Board]:
    """Return the report's seven boards by their captions, in order.

    The seed picks a board for each kind that `own` lacks.
    """
    pools: dict[str, list[Board]] = {kind: [] for kind in KINDS}
    for board in top_row_boards():
        # A block is no use against two threats, and the empty board shows nothing.
        if board not in SAMPLES and any(board) and len(winning_cells(board, O)) < 2:
            with suppress(BoardError):
                pools[kind_of(board)].append(board)
    # Of Random's methods, only random() is promised to repeat in every version of Python.
    dice = Random(seed)
    drawn = {kind: pool[int(dice.random() * len(pool))] for kind, pool in pools.items()}
    samples = {f"Sample {number}": board for number, board in enumerate(SAMPLES, start=1)}
    return samples | drawn | dict(own)
