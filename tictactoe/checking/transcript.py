"""Read a program's move from what it printed, and remark on its wording."""

import re
from collections.abc import Sequence
from contextlib import suppress

from tictactoe.board import Board, winning_cells
from tictactoe.checking.answers import Answer
from tictactoe.checking.runner import Run
from tictactoe.errors import BoardError
from tictactoe.notation import EMPTY, LETTERS, O, X, as_codes, as_marks, cell_names
from tictactoe.players.move import effect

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
        last_words = "\n".join(line[:200] for line in run.errors.splitlines()[-5:])
        return Answer(board, None, run.kind, run.trouble, last_words, ends_the_check=True)
    after = last_board(run.output)
    if after is None or after == board:
        what = "It printed no new board" if after else "I found no new board in what it printed"
        trouble = f"{what}. It must end by printing the board with X's move on it."
        ending = "\n".join(line[:100] for line in run.output.splitlines()[-9:]) or "(nothing)"
        return Answer(board, None, "no move", trouble, ending)
    changed = [cell for cell in range(9) if after[cell] != board[cell]]
    if len(changed) > 1:
        trouble = (
            f"The board was changed in {cell_names(changed, 'and')}: it printed {as_marks(after)}. "
            "Is a trial move not taken back?"
        )
        return Answer(board, None, "a changed board", trouble)
    [cell] = changed
    if board[cell] != EMPTY:
        return Answer(board, None, "a taken cell", f"It wrote over the mark in {LETTERS[cell]}.")
    if after[cell] != X:
        return Answer(board, None, "the wrong mark", f"It put an O in {LETTERS[cell]}, not an X.")
    return Answer(board, cell)


def wording_remarks(played: Sequence[tuple[Answer, Run]]) -> tuple[str, ...]:
    moves = [(a.board, a.cell, run.output.splitlines()) for a, run in played if a.cell is not None]
    # A line that never changes, such as a greeting, says nothing about the move.
    fixed = set.intersection(*(set(lines) for *_, lines in moves)) if len(moves) > 20 else set()
    slips: dict[str, list[Board]] = {}
    for board, cell, lines in moves:
        said = " ".join(x for x in lines if x not in fixed and re.search(r"[A-Za-z]{2}|^\w$", x))
        for slip in _slips(board, cell, said.lower()):
            slips.setdefault(slip, []).append(board)
    return tuple(
        f"A remark on wording: on {len(boards):,} of the boards, such as {as_codes(boards[0])}, "
        f"it {slip}."
        for slip, boards in slips.items()
    )


def _slips(board: Board, cell: int, said: str) -> list[str]:
    does = effect(board, cell, X)
    says_win = re.search(r"\b(win|won\b|victor)", said)
    says_block = re.search(r"\b(block|defen|prevent|stop)", said)
    found = {
        "does not name the cell's letter": not re.search(rf"\b{LETTERS[cell].lower()}\b", said),
        "wins without saying so": does == "win" and not says_win,
        "blocks without saying so": does == "block" and not says_block,
        # "To stop O winning" is a fine way to say block.
        "says win for a move that does not win": does != "win" and says_win and not says_block,
        "says block for a move that does not block": says_block
        and cell not in winning_cells(board, O),
    }
    return [slip for slip, is_so in found.items() if is_so]
