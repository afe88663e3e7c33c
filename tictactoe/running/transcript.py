"""Read a program's move from what it printed, and remark on its wording."""

import re
from contextlib import suppress

from tictactoe.board import Board
from tictactoe.notation.cells import EMPTY, X
from tictactoe.notation.errors import BoardError
from tictactoe.running.answers import Answer, Fault
from tictactoe.running.process import Run

TALLEST_GRID = 13  # lines


def last_board(output: str) -> Board | None:
    """The last run of lines that reads as a board with a mark on it."""
    lines = [
        re.sub(r"^.*[A-Za-z]{3}.*[:=] ?", "", line[:200]) for line in output.split("\n")[-200:]
    ]
    lines = [line for line in lines if line]
    for end in range(len(lines), 0, -1):
        if re.search(r"[^\W\d_xXoO]{3}", lines[end - 1]):
            continue  # a sentence
        for start in range(max(0, end - TALLEST_GRID), end):
            text = "\n".join(lines[start:end])
            # A program that prints X and 0 means empty by 0, so try its marks as codes too.
            for spelling in (text, text.translate(str.maketrans("XxOo", "1122"))):
                with suppress(BoardError):
                    if any(board := Board.parse(spelling)):
                        return board
    return None


def answer_in(board: Board, run: Run) -> Answer:
    if run.kind:
        return Answer(board, fault=run.kind, printed=run.errors, is_last=True)
    after = last_board(run.output)
    if after is None or after == board:
        return Answer(board, fault=Fault.NO_NEW_BOARD, printed=run.output)
    changed = [cell for cell in range(9) if after[cell] != board[cell]]
    if len(changed) > 1:
        return Answer(board, fault=Fault.CHANGED_BOARD, printed=run.output)
    [cell] = changed
    if board[cell] != EMPTY:
        return Answer(board, fault=Fault.TAKEN_CELL, printed=run.output)
    if after[cell] != X:
        return Answer(board, fault=Fault.WRONG_MARK, printed=run.output)
    return Answer(board, cell, printed=run.output)
