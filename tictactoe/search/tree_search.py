"""Monte Carlo tree search for Connect Four, as in lesson 11."""

from collections import Counter
from math import log, sqrt
from random import Random

from tictactoe.board import other
from tictactoe.notation.cells import EMPTY, Cells
from tictactoe.search.connect_four import COLUMNS, LINES_THROUGH, landings

Moves = tuple[int, ...]  # the cells played since the top of the tree


def most_visited_cell(cells: Cells, me: int, rounds: int, dice: Random) -> int:
    """Run this many rounds of Monte Carlo tree search, and return the most visited move."""
    visits, totals = Counter[Moves](), Counter[Moves]()

    def appeal(moves: Moves) -> float:
        if not visits[moves]:
            return 100 + dice.random()
        return totals[moves] / visits[moves] + 1.4 * sqrt(log(visits[moves[:-1]]) / visits[moves])

    for _ in range(rounds):
        board, free, side = list(cells), [*landings(cells).values()], me
        path: Moves = ()
        winner = None
        while free and not winner:
            if visits[path]:
                path = max(((*path, cell) for cell in free), key=appeal)
                cell = path[-1]
            else:  # it has left the tree, and this is the playout
                cell = free[int(dice.random() * len(free))]
            board[cell] = side
            winner = side if _makes_a_line(board, cell) else None
            free.remove(cell)
            if cell >= COLUMNS:
                free.append(cell - COLUMNS)
            side = other(side)
        for length in range(len(path) + 1):
            just_moved = me if length % 2 else other(me)
            visits[path[:length]] += 1
            totals[path[:length]] += {None: 0, just_moved: 1}.get(winner, -1)
    return max(landings(cells).values(), key=lambda cell: visits[(cell,)])


def _makes_a_line(board: list[int], cell: int) -> bool:
    return any(
        EMPTY != board[a] == board[b] == board[c] == board[d] for a, b, c, d in LINES_THROUGH[cell]
    )
