"""Draw a board as an HTML table."""

from collections.abc import Collection, Mapping, Sequence

from tictactoe.display.colours import COLOURS, FAINT, GRID, PAPER, WINNING_LINE
from tictactoe.display.panel import Exhibit
from tictactoe.notation.cells import EMPTY, LETTERS, MARKS, Cells, O, X
from tictactoe.notation.text import as_mark_grid, rows_of

SHAPES = {X: "✕", O: "◯"}


def board_html(
    cells: Cells,
    line: Collection[int] = (),
    shades: Mapping[int, str] | None = None,
    size: int = 40,
    names: Sequence[str] = LETTERS,
    cols: int = 3,
) -> str:
    """Return a board as an HTML table.

    Its styles are inline, because Jupyter shows those even in a notebook that it does not trust.
    """
    shades = dict.fromkeys(line, WINNING_LINE) | dict(shades or {})
    squares = []
    for cell, code in enumerate(cells):
        if code == EMPTY:
            sign, font = names[cell], f"color:{FAINT};font-size:{max(10, size // 3)}px"
        else:
            sign = SHAPES[code]
            font = f"color:{COLOURS[code]};font-size:{size * 2 // 3}px;font-weight:bold"
        squares.append(
            f'<td style="width:{size}px;height:{size}px;padding:0;line-height:1;text-align:center;'
            f'border:1px solid {GRID};background:{shades.get(cell, PAPER)};{font}">{sign}</td>'
        )
    rows = "".join(f"<tr>{''.join(row)}</tr>" for row in rows_of(squares, cols))
    return f'<table style="border-collapse:collapse;margin:4px 0">{rows}</table>'


def board_exhibit(
    cells: Cells, shades: Mapping[int, str] | None = None, names: str = LETTERS
) -> Exhibit:
    return Exhibit(as_mark_grid(cells, names), board_html(cells, (), shades, 36, names))


def grid_exhibit(cells: Cells, cols: int, line: Collection[int] = ()) -> Exhibit:
    """Draw a board of any size as text and HTML, with its index in each empty cell."""
    names = [str(cell) for cell in range(len(cells))]
    signs = [f"{MARKS[code] if code else name:>2}" for code, name in zip(cells, names, strict=True)]
    text = "\n".join("  ".join(row) for row in rows_of(signs, cols))
    return Exhibit(text, board_html(cells, line, size=30, names=names, cols=cols))
