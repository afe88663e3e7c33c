"""Draw the diagrams that lessons hold as attachments: python tools/pictures.py."""

from base64 import b64encode
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import nbformat
from matplotlib.axes import Axes

from tictactoe.board import Board, other, place
from tictactoe.display.colours import COLOURS, GRID, INK, PAPER, RIGHT
from tictactoe.notation.cells import EMPTY, MARKS, Cells, O, X, signed
from tictactoe.views.figures.layout import places
from tictactoe.views.figures.picture import Picture, Sketch, canvas, paint, stroke, write

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"


def label(axes: Axes, x: float, y: float, text: str, fill: str = PAPER) -> None:
    frame = {"boxstyle": "round,pad=0.4", "fc": fill, "ec": GRID}
    write(axes, x, y, text, 11, family="monospace", bbox=frame, linespacing=1.5)


def arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    axes.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": INK})


def names() -> Picture:
    """Draw lesson 3's diagram of global and local names, two of which share one list."""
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
    """Draw lesson 6's diagram of three minimax calls, each waiting for the next."""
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


def _nim_games(board: Cells, me: int, path: Cells) -> Iterator[tuple[Cells, Cells]]:
    yield path, board
    for take in range(1, 1 + min(2, board.count(EMPTY))):
        taken = board.index(EMPTY)
        after = board[:taken] + (me,) * take + board[taken + take :]
        yield from _nim_games(after, other(me), (*path, take))


def nim() -> Picture:
    """Draw lesson 9's game tree of Nim with four stones."""
    boards = dict(_nim_games((EMPTY,) * 4, X, ()))
    across, values = places(boards), dict[Cells, int]()
    picture, axes = canvas(7.2, 5.0, "")
    for path, board in reversed(boards.items()):
        me = O if len(path) % 2 else X
        below = [values[each] for each in values if each[:-1] == path]
        values[path] = (max if me == X else min)(below) if below else 1 if me == O else -1
        x, y = 0.8 + 1.4 * across[path], 0.15 + 1.0 * len(path)
        paint(axes, Sketch(board, cols=4), x - 0.52, y, 0.26)
        note = f"{MARKS[me]} to move" if below else f"{MARKS[other(me)]} won"
        write(axes, x, y + 0.37, note, 8, color=COLOURS[me] if below else INK)
        write(axes, x, y + 0.53, signed(values[path]), 10, weight="bold")
        if path:
            above, is_best = 0.8 + 1.4 * across[path[:-1]], path == (1, 1, 2)[: len(path)]
            look = {"color": INK, "lw": 2.4} if is_best else {"color": GRID, "lw": 1, "zorder": 0}
            stroke(axes, (above, above, x, x), (y - 0.36, y - 0.26, y - 0.26, y), **look)
            write(axes, x + 0.28, y - 0.12, f"take {path[-1]}", 8)
    write(axes, 3.6, 4.87, f"{signed(1)}: X wins.  {signed(-1)}: O wins.  A best path is bold.", 9)
    return picture


if __name__ == "__main__":
    for lesson, draw in (("03_arrays", names), ("06_minimax", calls), ("09_any_game", nim)):
        path, file = NOTEBOOKS / f"{lesson}.ipynb", f"{draw.__name__}.png"
        notebook, image = nbformat.read(path, 4), BytesIO()
        draw().savefig(image, format="png", dpi=96, metadata={"Software": None})
        [cell] = [cell for cell in notebook.cells if f"attachment:{file}" in cell.source]
        cell.attachments = {file: {"image/png": b64encode(image.getvalue()).decode("ascii")}}
        path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
