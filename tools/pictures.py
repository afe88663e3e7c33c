"""Draw the two diagrams that lessons hold as attachments: python tools/pictures.py."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

import nbformat
from matplotlib.axes import Axes

from tictactoe.board import Board, place
from tictactoe.display.colours import GRID, INK, PAPER, RIGHT
from tictactoe.notation.cells import O, X
from tictactoe.views.figures.picture import Picture, Sketch, canvas, paint, write

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"


def label(axes: Axes, x: float, y: float, text: str, fill: str = PAPER) -> None:
    frame = {"boxstyle": "round,pad=0.4", "fc": fill, "ec": GRID}
    write(axes, x, y, text, 11, family="monospace", bbox=frame, linespacing=1.5)


def arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    axes.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": INK})


def names() -> Picture:
    picture, axes = canvas(6.4, 1.9, "")
    write(axes, 0.9, 0.2, "global", 11, weight="bold")
    write(axes, 5.4, 0.2, "local to scribble", 11, weight="bold")
    for x, towards, name, number in ((0.9, 1, "my_row", "0"), (5.4, -1, "cells", "1")):
        label(axes, x, 0.75, name)
        arrow(axes, (x + towards * 0.42, 0.75), (3.15 - towards * 0.56, 0.75))
        label(axes, x, 1.45, "count")
        arrow(axes, (x + towards * 0.38, 1.45), (x + towards * 1.1, 1.45))
        label(axes, x + towards * 1.25, 1.45, number, RIGHT)
    label(axes, 3.15, 0.75, "[0, 0, 0]", RIGHT)
    return picture


def calls() -> Picture:
    picture, axes = canvas(7.4, 2.5, "")
    stages = [
        ("the top", "X", "[-1]", None),
        ("after G", "O", "[1]", 6),
        ("after G and I", "X", "[]", 8),
    ]
    cells = tuple(Board("XOO/.OX/.X."))
    for number, (name, me, values, move) in enumerate(stages):
        x = 1.1 + 2.6 * number
        if move:
            cells = place(cells, move, O if me == "X" else X)
            arrow(axes, (x - 2.0, 0.9), (x - 0.6, 0.9))
            write(axes, x - 1.3, 0.72, "calls, and waits", 9)
        write(axes, x, 0.2, name, 11, weight="bold")
        paint(axes, Sketch(cells, last=move), x - 0.45, 0.45, 0.3)
        label(axes, x, 1.9, f"me = {me}\nvalues = {values}", RIGHT)
    return picture


if __name__ == "__main__":
    for lesson, draw in (("03_arrays", names), ("06_minimax", calls)):
        path, file = NOTEBOOKS / f"{lesson}.ipynb", f"{draw.__name__}.png"
        notebook, image = nbformat.read(path, 4), BytesIO()
        draw().savefig(image, format="png", dpi=96, metadata={"Software": None})
        [cell] = [cell for cell in notebook.cells if f"attachment:{file}" in cell.source]
        cell.attachments = {file: {"image/png": b64encode(image.getvalue()).decode("ascii")}}
        path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
