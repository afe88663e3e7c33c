"""The one look of a board: its colours, and its HTML."""

from collections.abc import Collection, Mapping

from tictactoe.notation import EMPTY, LETTERS, Cells, O, X, rows_of

# Blue and vermilion from Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = {X: "#0072b2", O: "#d55e00"}
INK, FAINT, GRID, PAPER = "#222222", "#767676", "#b5b5b5", "#ffffff"
LAST_MOVE, WINNING_LINE, RIGHT, WRONG = "#dcdcdc", "#fbeea0", "#c9eedf", "#f9d3d3"
SHAPES = {X: "✕", O: "◯"}


def board_html(
    cells: Cells,
    line: Collection[int] = (),
    shades: Mapping[int, str] | None = None,
    size: int = 40,
) -> str:
    """A table with inline styles, which Jupyter shows even in a notebook it does not trust."""
    shades = dict.fromkeys(line, WINNING_LINE) | dict(shades or {})
    squares = []
    for cell, code in enumerate(cells):
        if code == EMPTY:
            sign, font = LETTERS[cell], f"color:{FAINT};font-size:{max(10, size // 3)}px"
        else:
            sign = SHAPES[code]
            font = f"color:{COLOURS[code]};font-size:{size * 2 // 3}px;font-weight:bold"
        squares.append(
            f'<td style="width:{size}px;height:{size}px;padding:0;line-height:1;text-align:center;'
            f'border:1px solid {GRID};background:{shades.get(cell, PAPER)};{font}">{sign}</td>'
        )
    rows = "".join(f"<tr>{''.join(row)}</tr>" for row in rows_of(squares))
    return f'<table style="border-collapse:collapse;margin:4px 0">{rows}</table>'
