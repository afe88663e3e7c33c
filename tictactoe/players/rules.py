"""The player of eight rules, which never loses a game that starts from the empty board."""

from collections.abc import Callable, Sequence

from tictactoe.board import Board, empty_cells, fork_cells, other, place, winning_cells
from tictactoe.notation.cells import EMPTY
from tictactoe.players.move import Move, situation

CENTRE, CORNERS, SIDES = (4,), (0, 2, 6, 8), (1, 3, 5, 7)


def rules(board: object, me: int | None = None) -> Move:
    """Return the move given by the first of the eight strategy rules that applies."""
    board, me = situation(board, me)
    you = other(me)
    suggestions: dict[str, Callable[[], Sequence[int]]] = {
        "win": lambda: winning_cells(board, me),
        "block": lambda: winning_cells(board, you),
        "fork": lambda: fork_cells(board, me),
        "block a fork": lambda: _fork_defences(board, me),
        "centre": lambda: CENTRE,
        "opposite corner": lambda: [8 - corner for corner in CORNERS if board[corner] == you],
        "corner": lambda: CORNERS,
        "side": lambda: SIDES,
    }
    return next(
        Move(cell, reason)
        for reason, suggest in suggestions.items()
        for cell in suggest()
        if board[cell] == EMPTY
    )


def _fork_defences(board: Board, me: int) -> list[int]:
    """Return the moves that defend against the opponent's forks.

    A single fork cell is taken. Against several, the defence is a threat whose answer is no fork.
    """
    you = other(me)
    forks = fork_cells(board, you)
    if len(forks) < 2:
        return forks
    safe_threats = []
    for cell in empty_cells(board):
        after = place(board, cell, me)
        answers = winning_cells(after, me)
        if answers and answers[0] not in fork_cells(after, you):
            safe_threats.append(cell)
    return safe_threats or forks
