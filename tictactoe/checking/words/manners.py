"""Remarks on the wording of a program."""

import re
from collections.abc import Sequence

from tictactoe.board import Board, winning_cells
from tictactoe.notation.cells import LETTERS, O, X
from tictactoe.notation.text import as_codes
from tictactoe.players.move import effect
from tictactoe.running.answers import Answer


def wording_remarks(answers: Sequence[Answer]) -> tuple[str, ...]:
    moves = [(a.board, a.cell, a.printed.splitlines()) for a in answers if a.cell is not None]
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
