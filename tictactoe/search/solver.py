"""Solve an m×n board with k in a row. solver_moves.py explains bitboards and `needs`.

The search asks a yes-or-no question: can the attacker force a win? That is alpha-beta with the
narrowest window there is. A draw is a no for each side in turn.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from time import monotonic

from tictactoe.board import Line, empty_cells, other, place, winning_line
from tictactoe.errors import InputError, brief
from tictactoe.notation.cells import EMPTY, Cells, X, is_whole_number
from tictactoe.search.shapes import lines_of, refuse_bad_shape, symmetries
from tictactoe.search.solver_moves import Needs, cells_in, forks, gaps, needs_of, worth_trying
from tictactoe.search.solver_proofs import cannot_win

TABLE_LIMIT = 4_000_000  # numbers kept in the table, which keeps memory far below 500 MB

Mirrors = list[list[int]]  # the symmetries that the position still has


@dataclass(frozen=True)
class Solution:
    value: int | None  # 1 if X wins, 0 for a draw, -1 if O wins, None if time ran out
    move: int | None  # a move that keeps that value; None if time ran out or the game is over
    nodes: int


def solve(rows: int, cols: int, k: int, moves: Iterable[int] = (), seconds: float = 60) -> Solution:
    """Return who wins with best play after `moves`, and a move that keeps that result.

    The cells are numbered row by row from 0, and X moves first.
    """
    refuse_bad_shape(rows, cols, k)
    if not isinstance(seconds, Real) or not seconds >= 0:
        raise InputError(f"seconds must be a number from 0, like 60, not {brief(seconds)}.")
    rows, cols, k = int(rows), int(cols), int(k)  # numpy's would overflow in a bitboard
    lines = lines_of(rows, cols, k)
    cells, me = _position(rows * cols, lines, moves)
    my_win = 1 if me == X else -1
    if winning_line(cells, lines):
        return Solution(-my_win, None, 0)
    if EMPTY not in cells:
        return Solution(0, None, 0)

    mine, theirs = needs_of(cells, lines, me), needs_of(cells, lines, other(me))
    mirrors = [m for m in symmetries(rows, cols) if tuple(cells[at] for at in m) == cells]
    if wins := gaps(mine):
        return Solution(my_win, cells_in(wins)[0], 1)
    any_move = [*cells_in(gaps(theirs)), *worth_trying(mine, theirs), *empty_cells(cells)][0]
    search = _Search(monotonic() + seconds)
    try:
        if (move := search.good_move(mine, theirs, True, mirrors)) is not None:
            return Solution(my_win, move, search.nodes)
        # If O had a winning plan from the start, X could have used it first: an extra mark never
        # hurts. So on the empty board, where X has no win, every move draws.
        if not any(cells) or not theirs:
            return Solution(0, any_move, search.nodes)
        if (move := search.good_move(mine, theirs, False, mirrors)) is not None:
            return Solution(0, move, search.nodes)
        return Solution(-my_win, any_move, search.nodes)
    except TimeoutError:
        return Solution(None, None, search.nodes)


def _position(size: int, lines: tuple[Line, ...], moves: Iterable[int]) -> tuple[Cells, int]:
    """Return the board after these moves and the side to move, or raise InputError."""
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise InputError(f"The moves are a list of cells, like [5, 0], not {brief(moves)}.")
    cells, side = (EMPTY,) * size, X
    for number, cell in enumerate(moves, start=1):
        if not is_whole_number(cell) or not 0 <= cell < size:
            why = f"is not a cell: they are numbered 0 to {size - 1}"
        elif cells[cell] != EMPTY:
            why = "is already taken: give each cell once"
        elif winning_line(cells, lines):
            why = "comes after the game was won: leave it out"
        else:
            cells, side = place(cells, int(cell), side), other(side)
            continue
        raise InputError(f"Move {number}, {brief(cell)}, {why}.")
    return cells, side


class _Search:
    """One proof search, with its transposition table and its deadline.

    `mine` is always the mover's needs. The attacker wants a win, and the defender at least a draw.
    """

    def __init__(self, deadline: float) -> None:
        self.deadline, self.nodes = deadline, 1
        self.table: dict[tuple[int, ...], bool] = {}
        self.table_size = 0

    def good_move(
        self, mine: Needs, theirs: Needs, attacking: bool, mirrors: Mirrors
    ) -> int | None:
        """Return a move that wins for the attacker, or at least draws for the defender, or None."""
        failed: set[int] = set()
        for cell in worth_trying(mine, theirs):
            if cell in failed:
                continue
            bit = 1 << cell
            still_theirs = [need for need in theirs if not need & bit]
            now_mine = [need & ~bit for need in mine]
            unmoved = [mirror for mirror in mirrors if mirror[cell] == cell]
            if not self.succeeds(still_theirs, now_mine, not attacking, unmoved):
                return cell
            failed.update(mirror[cell] for mirror in mirrors)
        return None

    def succeeds(self, mine: Needs, theirs: Needs, attacking: bool, mirrors: Mirrors) -> bool:
        """Tell whether the side to move can win if it is attacking, or at least draw if not.

        It must have no win in one move. The choice of the previous move sees to that.
        """
        self.nodes += 1
        if monotonic() > self.deadline:
            raise TimeoutError
        # Marks in dead lines leave no trace in the key, so many boards share one entry.
        key = (*sorted(set(mine)), -1 - attacking, *sorted(set(theirs)))
        if key in self.table:
            return self.table[key]
        if cannot_win(mine if attacking else theirs, its_turn=attacking):
            result = not attacking
        elif forks(mine) and not gaps(theirs):
            result = True
        else:
            result = self.good_move(mine, theirs, attacking, mirrors) is not None

        self.table_size += len(key) + 3  # the entry itself takes the room of about three numbers
        if self.table_size > TABLE_LIMIT:
            self.table.clear()
            self.table_size = 0
        self.table[key] = result
        return result
