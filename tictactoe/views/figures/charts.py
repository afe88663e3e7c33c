"""Draw bar charts and line charts."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import cycle
from math import isfinite
from numbers import Number
from typing import cast

from matplotlib.axes import Axes

from tictactoe.display.colours import COLOURS, GRID, INK, PAPER
from tictactoe.errors import InputError
from tictactoe.notation.cells import O, X
from tictactoe.views.figures.picture import Picture

RESULT_COLOURS = {"won": ("#007a59", PAPER), "drawn": ("#dddddd", INK), "lost": ("#444444", PAPER)}
CURVE_LOOKS = ((COLOURS[X], "o"), (COLOURS[O], "s"), ("#007a59", "^"), (INK, "x"))


def _axes(height: float, title: str, description: str) -> tuple[Picture, Axes]:
    picture = Picture(7.5, height, f"{title}\n{description}")
    picture.set_layout_engine("constrained")
    axes = picture.add_subplot()
    axes.set_title(title, loc="left", fontsize=11, parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GRID)
    return picture, axes


def _chart(names: list[str], title: str, description: str) -> tuple[Picture, Axes]:
    picture, axes = _axes(1.1 + 0.38 * len(names), title, description)
    axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.invert_yaxis()
    return picture, axes


def _are_numbers(things: Collection[object]) -> bool:
    return bool(things) and all(isinstance(n, Number) and isfinite(cast(float, n)) for n in things)


def draw_curves(curves: Mapping[object, Mapping[float, float]], title: str) -> Picture:
    """Draw a line chart with one line for each name, from {name: {x: y}}."""
    each = list(curves.values()) if isinstance(curves, Mapping) else []
    if not each or not all(
        isinstance(c, Mapping) and _are_numbers([*c, *c.values()]) for c in each
    ):
        raise InputError('A chart needs named curves, like {"mine": {0: 851, 1000: 650}}.')
    points = {str(name): sorted(curve.items()) for name, curve in curves.items()}
    told = [
        f"{name}: " + ", ".join(f"{_rounded(y)} at {_rounded(x)}" for x, y in curve)
        for name, curve in points.items()
    ]
    picture, axes = _axes(3.3, title, "\n".join(told))
    for (name, curve), (colour, marker) in zip(points.items(), cycle(CURVE_LOOKS)):
        label = f"{name}\nends at {_rounded(curve[-1][1])}"
        axes.plot(*zip(*curve, strict=True), color=colour, marker=marker, ms=4, label=label)
    axes.axhline(0, color=GRID, lw=0.8, zorder=0)
    axes.xaxis.set_major_formatter("{x:,.10g}")
    if all(x == int(x) for curve in points.values() for x, _ in curve):
        axes.locator_params(axis="x", integer=True)
    legend = picture.legend(loc="outside right center", frameon=False, labelspacing=1)
    for text in legend.get_texts():
        text.set_parse_math(False)
    return picture


def _rounded(number: float) -> str:
    return f"{round(number, 2) + 0:,.10g}"


def draw_bars(counts: Mapping[object, float], title: str) -> Picture:
    """Draw a bar chart with one bar for each name, from {name: number}."""
    values = list(counts.values()) if isinstance(counts, Mapping) else []
    if not _are_numbers(values):
        raise InputError('A chart needs names and numbers, like {"chain": 19, "loop": 8}.')
    names, numbers = [str(name) for name in counts], list(counts.values())
    labels = [f"{number:,}" for number in numbers]
    picture, axes = _chart(names, title, "\n".join(map("{}: {}".format, names, labels)))
    axes.bar_label(axes.barh(range(len(names)), numbers, color=COLOURS[X]), labels, padding=4)
    axes.margins(x=0.14)
    axes.xaxis.set_major_formatter("{x:,.10g}")
    axes.locator_params(axis="x", nbins=5)
    return picture


def results_chart(table: Mapping[str, Counter[str]], title: str) -> Picture:
    """Draw a bar for each name, split into the games won, drawn and lost."""
    names = list(table)
    description = "\n".join(
        f"{name}: " + ", ".join(f"{result} {table[name][result]}" for result in RESULT_COLOURS)
        for name in names
    )
    picture, axes = _chart([str(name) for name in names], title, description)
    starts = [0] * len(names)
    for result, (colour, ink) in RESULT_COLOURS.items():
        games = [table[name][result] for name in names]
        bars = axes.barh(range(len(names)), games, left=starts, color=colour, label=result)
        axes.bar_label(bars, [str(n or "") for n in games], label_type="center", color=ink)
        starts = [start + n for start, n in zip(starts, games, strict=True)]
    axes.set_xlabel("games")
    axes.locator_params(axis="x", integer=True)
    picture.legend(loc="outside right center", frameon=False)
    return picture
