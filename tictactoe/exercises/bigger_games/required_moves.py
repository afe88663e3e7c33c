"""Work out what a player must do on a 5×5 or Connect Four board: win, block or force a win.

In both games a line has four cells.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tictactoe.board import Line, empty_cells, other, place
from tictactoe.game import CONNECT_FOUR, Game
from tictactoe.notation.cells import EMPTY, Cells
from tictactoe.search.connect_four import landings
from tictactoe.search.shapes import lines_of

WIN, BLOCK, FORCE = "can win now", "must block", "can force a win in two moves"
DEFEND = "can keep the other side from winning at once"


@dataclass(frozen=True, eq=False)
class Tactics:
    """Finds immediate and forced wins in one game. A count of `moves` is of the winner's own."""

    start: Game

    @cached_property
    def partners(self) -> list[list[Line]]:
        """Return, for each cell, the other three cells of each line through it."""
        return [
            [tuple(at for at in line if at != cell) for line in self.start.lines if cell in line]
            for cell in range(len(self.start.start))
        ]

    def free(self, cells: Cells) -> Iterable[int]:
        return landings(cells).values() if self.start.falls else empty_cells(cells)

    def wins(self, cells: Cells, side: int) -> list[int]:
        found = []
        for cell in self.free(cells):
            for a, b, c in self.partners[cell]:
                if side == cells[a] == cells[b] == cells[c]:
                    found.append(cell)
                    break
        return found

    def urgent(self, cells: Cells, me: int) -> list[int]:
        """Return the cells that win at once, or else those that block the opponent's win."""
        return self.wins(cells, me) or self.wins(cells, other(me))

    def can_force_a_win(self, cells: Cells, me: int, moves: int) -> bool:
        if self.wins(cells, me):
            return True
        tries = self.free(cells) if moves > 1 else ()
        return any(self.is_lost(place(cells, at, me), other(me), moves - 1) for at in tries)

    def is_lost(self, cells: Cells, me: int, moves: int) -> bool:
        """Tell whether the opponent can force a win within `moves`, whatever `me` plays now."""
        if EMPTY not in cells or self.wins(cells, me):
            return False
        tries = self.wins(cells, other(me)) or self.free(cells)
        return all(self.can_force_a_win(place(cells, at, me), other(me), moves) for at in tries)


FOUR = Tactics(CONNECT_FOUR)
FIVE = Tactics(Game((EMPTY,) * 25, lines=lines_of(5, 5, 4), cols=5))


def duty_in_connect_four(cells: Cells, me: int) -> tuple[str, list[int]]:
    """Return what the side to move must do, or "" for nothing, and the cells that do it."""
    if wins := FOUR.wins(cells, me):
        return WIN, wins
    after = {cell: place(cells, cell, me) for cell in FOUR.free(cells)}
    safe = [cell for cell in after if not FOUR.wins(after[cell], other(me))]
    if traps := [cell for cell in safe if FOUR.is_lost(after[cell], other(me), 1)]:
        return FORCE, traps
    return (DEFEND, safe) if 0 < len(safe) < len(after) else ("", [*after])


def duty_on_five_by_five(cells: Cells, me: int) -> tuple[str, list[int]]:
    if wins := FIVE.wins(cells, me):
        return WIN, wins
    blocks = FIVE.wins(cells, other(me))
    return (BLOCK, blocks) if blocks else ("", empty_cells(cells))
