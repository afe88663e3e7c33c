"""Draw boards of any size, and a map of who wins on each size."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real

from tictactoe.display.colours import COLOURS, FAINT, GRID, INK, LAST_MOVE, PAPER
from tictactoe.errors import InputError, brief
from tictactoe.notation.cells import EMPTY, Cells, O, X, is_whole_number
from tictactoe.search.shapes import MOST_CELLS
from tictactoe.views.figures.boards import side_by_side
from tictactoe.views.figures.picture import Picture, Sketch, box, canvas, write

Shape = tuple[int, int, int]


RESULTS = {
    1: ("X wins", COLOURS[X], PAPER),
    0: ("draw", LAST_MOVE, INK),
    -1: ("O wins", COLOURS[O], PAPER),
    None: ("?", PAPER, INK),
}


def draw_grid(
    board: Sequence[int],
    cols: int,
    caption: str = "",
    lines: Iterable[Sequence[int]] = (),
    labels: Iterable[object] = (),
) -> Picture:
    """Draw a board of any size, with grey bands on `lines` and `labels` in its empty cells."""
    cells: Cells = tuple(board) if isinstance(board, Iterable) else ()
    is_grid = isinstance(cols, int) and cols > 0 and len(cells) % cols == 0
    if not (is_grid and 0 < len(cells) <= MOST_CELLS and all(c in (EMPTY, X, O) for c in cells)):
        raise InputError(
            f"{brief(board)} does not fill rows of {brief(cols)}: "
            f"give up to {MOST_CELLS} codes, like draw_grid([EMPTY] * 12, 4)."
        )
    bands = {tuple(line): INK for line in lines}
    for line in bands:
        if not line or not all(cell in range(len(cells)) for cell in line):
            raise InputError(f"The line {brief(list(line))} is not on this board.")
    texts = {cell: str(text) for cell, text in zip(range(len(cells)), labels, strict=False)}
    texts = {cell: text for cell, text in texts.items() if cells[cell] == EMPTY}
    return side_by_side([Sketch(cells, str(caption), cols, lines=bands, labels=texts)])


def _is_a_result(entry: tuple[object, object]) -> bool:
    shape, result = entry
    is_a_shape = isinstance(shape, tuple) and [is_whole_number(n) for n in shape] == [True] * 3
    return is_a_shape and (result is None or isinstance(result, Real)) and result in RESULTS


def draw_map(results: Mapping[Shape, int | None]) -> Picture:
    """Draw a map of who wins on each size of board, from a dictionary of (rows, cols, k): value."""
    if (
        not isinstance(results, Mapping)
        or not results
        or not all(map(_is_a_result, results.items()))
    ):
        raise InputError("A map needs shapes and their values, like {(4, 4, 3): 1, (4, 4, 4): 0}.")
    all_rows, all_cols, all_ks = (sorted(set(sizes)) for sizes in zip(*results, strict=True))
    side = 0.56
    panel = len(all_cols) * side + 0.75
    listing = ", ".join("{}×{} k={} ".format(*at) + RESULTS[results[at]][0] for at in results)
    picture, axes = canvas(len(all_ks) * panel + 0.1, len(all_rows) * side + 0.95, listing)
    for number, k in enumerate(all_ks):
        left, top = number * panel + 0.65, 0.85
        middle = left + len(all_cols) * side / 2
        write(axes, middle, 0.2, f"{k} in a row", 11, weight="bold")
        write(axes, middle, 0.47, "columns", 9, color=FAINT)
        write(axes, left - 0.4, top + len(all_rows) * side / 2, "rows", 9, color=FAINT, rotation=90)
        for across, cols in enumerate(all_cols):
            write(axes, left + (across + 0.5) * side, top - 0.14, str(cols))
        for down, rows in enumerate(all_rows):
            write(axes, left - 0.15, top + (down + 0.5) * side, str(rows))
            for across, cols in enumerate(all_cols):
                if (rows, cols, k) in results:
                    text, fill, ink = RESULTS[results[rows, cols, k]]
                    x, y = left + across * side, top + down * side
                    box(axes, x, y, side, side, fc=fill, ec=GRID)
                    write(axes, x + side / 2, y + side / 2, text, 9, color=ink)
    return picture
