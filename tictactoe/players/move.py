"""The Move that every player returns, and helpers that describe what a move does."""

from collections.abc import Callable
from dataclasses import dataclass

from tictactoe.board import LINES, Board, Line, fork_cells, other, place, winning_cells
from tictactoe.notation.cells import LETTERS, Cells, side_code


@dataclass(frozen=True)
class Move:
    """A player's choice of cell, with the reason for it."""

    cell: int
    reason: str = ""

    @property
    def letter(self) -> str:
        return LETTERS[self.cell]


class NoMove(Exception):
    """Raised when a player has no move on this board."""

    def _render_traceback_(self) -> list[str]:
        return [f"NoMove: {self}"]


Function = Callable[..., object]  # a reader's, which may take and return anything
Player = Callable[[Board, int], Move]


def situation(source: object, me: int | None) -> tuple[Board, int]:
    """Parse a player's inputs into a board and the side to move, or raise NoMove if it is over."""
    board = Board.parse(source)
    side = board.turn if me is None else side_code(me)
    if board.is_over:
        raise NoMove("The game is over.")
    return board, side


def effect(cells: Cells, cell: int, me: int, lines: tuple[Line, ...] = LINES) -> str:
    """Return what a move does, whatever the player meant by it: "win", "block" or ""."""
    if cell in winning_cells(cells, me, lines):
        return "win"
    return "block" if cell in winning_cells(cells, other(me), lines) else ""


def in_words(reason: str) -> str:
    """Return a move's reason as a phrase, such as "to make a fork" for "fork"."""
    if reason.startswith(("wins in", "loses in")):
        return f"with best play it {reason}"
    return {
        "win": "to win",
        "block": "to block",
        "fork": "to make a fork",
        "block a fork": "to stop a fork",
        "centre": "the centre was free",
        "opposite corner": "the corner opposite the opponent's",
        "corner": "a free corner",
        "side": "a free side",
        "free cell": "a free cell, as it saw nothing to win or block",
        "draw": "with best play it draws",
        "random": "at random",
    }.get(reason, reason)


def forks_after(cells: Cells, cell: int, me: int) -> list[int]:
    """Return the cells where the opponent can fork after my move, without losing at once."""
    after = place(cells, cell, me)
    my_threats = set(winning_cells(after, me))
    return [fork for fork in fork_cells(after, other(me)) if my_threats <= {fork}]
