"""Connect Four's rules, and an alpha-beta search with a heuristic score like lesson 8's."""

from math import inf

from tictactoe.board import other, place
from tictactoe.notation.cells import EMPTY, Cells
from tictactoe.search.shapes import lines_of

ROWS, COLUMNS = 6, 7
LINES_OF_FOUR = lines_of(ROWS, COLUMNS, 4)
LINES_THROUGH = [[line for line in LINES_OF_FOUR if at in line] for at in range(ROWS * COLUMNS)]
POINTS = (0, 1, 3, 8)  # for a live line, by its number of marks
WIN = 10**6


def landings(cells: Cells) -> dict[int, int]:
    """Return each column that has room, with the cell where a piece would come to rest."""
    gaps = {cell % COLUMNS: cell for cell, code in enumerate(cells) if code == EMPTY}
    return dict(sorted(gaps.items()))


def best_cells(cells: Cells, me: int, depth: int) -> list[int]:
    """Return the cells of the moves that score best, looking `depth` moves ahead."""
    best, found = -inf, list[int]()
    for gain, cell in _gains(cells, me):
        value = _value(cells, me, cell, gain, depth, best - 1, inf)  # so that a tie is exact
        if value > best:
            best, found = value, []
        if value == best:
            found.append(cell)
    return found


def _gains(cells: Cells, me: int) -> list[tuple[int, int]]:
    """Return what each move adds to my score, with its cell. The best come first, to prune more."""
    return sorted(((_gain(cells, me, at), at) for at in landings(cells).values()), reverse=True)


def _gain(cells: Cells, me: int, cell: int) -> int:
    gain, you = 0, other(me)
    for a, b, c, d in LINES_THROUGH[cell]:
        codes = cells[a], cells[b], cells[c], cells[d]
        mine, yours = codes.count(me), codes.count(you)
        if mine == 3:
            return WIN
        if yours == 0:
            gain += POINTS[mine + 1] - POINTS[mine]
        elif mine == 0:
            gain += POINTS[yours]
    return gain


def _value(
    cells: Cells, me: int, cell: int, gain: int, depth: int, alpha: float, beta: float
) -> float:
    """Return a move's value by alpha-beta: its gain, less that of the opponent's best reply."""
    if gain == WIN:
        return WIN * depth  # sooner is worth more
    if depth == 1 or cells.count(EMPTY) == 1:
        return gain
    after, you, best = place(cells, cell, me), other(me), -inf
    for your_gain, reply in _gains(after, you):
        window = max(best, gain - beta), gain - alpha
        best = max(best, _value(after, you, reply, your_gain, depth - 1, *window))
        if best >= gain - alpha or depth == 2:
            break
    return gain - best
