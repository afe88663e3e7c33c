"""A matplotlib figure that displays itself in a notebook, and the basics of drawing a board."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Rectangle

from tictactoe.board import Line, winning_line
from tictactoe.display.colours import COLOURS, FAINT, GRID, INK, LAST_MOVE, PAPER, WINNING_LINE
from tictactoe.notation.cells import LETTERS, Cells, O, X

PIXELS_PER_INCH = 96  # on the screen; the PNG has half as many again, to stay sharp


class Picture(Figure):
    """A matplotlib figure with a text description, which is its repr.

    The text is for screen readers, and for nbval, which ignores PNGs.
    """

    def __init__(self, width: float, height: float, description: str) -> None:
        super().__init__(figsize=(width, height), facecolor=PAPER)
        self.description = description
        self.focus: tuple[float, float] | None = None  # a place to keep in view, in inches

    def __repr__(self) -> str:
        return self.description

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        # Unconfined: in a narrow window it scrolls, where shrinking would make it unreadable.
        about = {"width": screen_width(self), "alt": repr(self), "unconfined": True}
        return {"image/png": png(self), "text/plain": repr(self)}, {"image/png": about}


def screen_width(picture: Picture) -> int:
    return round(picture.get_figwidth() * PIXELS_PER_INCH)


def png(picture: Picture) -> bytes:
    file = io.BytesIO()
    picture.savefig(file, format="png", dpi=PIXELS_PER_INCH * 1.5, metadata={"Software": None})
    return file.getvalue()


def canvas(width: float, height: float, description: str) -> tuple[Picture, Axes]:
    """Return a blank picture and its axes, measured in inches from the top left corner."""
    picture = Picture(width, height, description)
    axes = picture.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    return picture, axes


def write(axes: Axes, x: float, y: float, text: str, size: float = 10, **style: Any) -> None:
    """Draw centred text on the axes, without treating a $ as the start of maths."""
    style = {"ha": "center", "va": "center", "color": INK, **style}
    axes.text(x, y, text, fontsize=size, parse_math=False, **style)


def stroke(axes: Axes, xs: Sequence[float], ys: Sequence[float], **style: Any) -> None:
    axes.add_artist(Line2D(xs, ys, solid_capstyle="round", **style))


def box(axes: Axes, x: float, y: float, width: float, height: float, **style: Any) -> None:
    axes.add_artist(Rectangle((x, y), width, height, **style))


@dataclass(frozen=True)
class Sketch:
    """A board to be drawn, with its caption, shading, labels and highlighted lines."""

    cells: Cells
    caption: str = ""
    cols: int = 3
    last: int | None = None
    won: Line | None = None  # found by itself on a 3×3 board
    lines: Mapping[Line, str] = field(default_factory=dict)  # with their colours
    labels: Mapping[int, str] = field(default_factory=dict)
    shades: Mapping[int, str] = field(default_factory=dict)
    faded: bool = False
    names: str = LETTERS  # of the empty cells, on 3×3

    @property
    def rows(self) -> int:
        return len(self.cells) // self.cols


def paint(axes: Axes, sketch: Sketch, left: float, top: float, side: float) -> None:
    """Draw a board whose cells are `side` inches wide."""
    cols, rows, alpha = sketch.cols, sketch.rows, 0.25 if sketch.faded else 1.0
    is_3x3 = (rows, cols) == (3, 3)
    won = winning_line(sketch.cells) if sketch.won is None and is_3x3 else sketch.won or ()
    shades = {sketch.last: LAST_MOVE} | dict.fromkeys(won, WINNING_LINE) | dict(sketch.shades)
    centres = [
        (left + (cell % cols + 0.5) * side, top + (cell // cols + 0.5) * side)
        for cell in range(len(sketch.cells))
    ]
    for cell, (x, y) in enumerate(centres):
        shade = shades.get(cell, PAPER)
        box(axes, x - side / 2, y - side / 2, side, side, fc=shade, ec=GRID, lw=0.8, alpha=alpha)
        _paint_mark(axes, sketch.cells[cell], x, y, side, alpha)
        if cell in sketch.labels:
            label = sketch.labels[cell]
            write(axes, x, y, label, 13 if len(label) < 3 else 9.5)
        elif is_3x3 and not sketch.cells[cell]:
            is_under_a_band = any(cell in line for line in sketch.lines)
            ink = INK if is_under_a_band else FAINT
            write(
                axes, x, y, sketch.names[cell], min(11, max(6.5, 26 * side)), color=ink, alpha=alpha
            )
    for line, colour in sketch.lines.items():
        xs, ys = zip(centres[line[0]], centres[line[-1]], strict=True)
        stroke(axes, xs, ys, color=colour, lw=22 * side, alpha=0.25, zorder=1.5)


def _paint_mark(axes: Axes, code: int, x: float, y: float, side: float, alpha: float) -> None:
    reach, width = 0.25 * side, max(1.5, 6.5 * side)
    if code == X:
        for slant in (reach, -reach):
            xs, ys = (x - reach, x + reach), (y - slant, y + slant)
            stroke(axes, xs, ys, color=COLOURS[X], lw=width, alpha=alpha)
    elif code == O:
        ring = Circle(
            (x, y), 1.1 * reach, fill=False, ec=COLOURS[O], lw=width, alpha=alpha, zorder=2
        )
        axes.add_artist(ring)
