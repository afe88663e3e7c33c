"""Draw a structure chart, which shows which function calls which."""

import textwrap
from collections.abc import Mapping, Sequence

from tictactoe.display.colours import COLOURS, FAINT, INK, PAPER
from tictactoe.errors import InputError
from tictactoe.notation.cells import X
from tictactoe.views.figures.layout import places
from tictactoe.views.figures.picture import Picture, box, canvas, stroke, write

Calls = tuple[str, ...]
MOST_ACROSS = 4  # with more leaves than this, the chart grows sideways so that it fits a page


def draw_structure(outline: str) -> Picture:
    """Draw a structure chart from lines like "name: what it does", indented under the caller."""
    if not isinstance(outline, str) or not outline.strip():
        raise InputError('A chart needs a line for each function, like "main: asks for a board".')
    calls: dict[str, list[str]] = {}
    notes: dict[str, str] = {}
    callers: list[tuple[int, str]] = []
    for line in filter(str.strip, outline.expandtabs().splitlines()):
        indent = len(line) - len(line.lstrip())
        name, _, note = (part.strip() for part in line.partition(":"))
        callers = [caller for caller in callers if caller[0] < indent]
        if callers:
            calls[callers[-1][1]].append(name)
        callers.append((indent, name))
        calls.setdefault(name, [])
        notes[name] = note or notes.get(name, "")
    return structure_chart(calls, notes)


def structure_chart(calls: Mapping[str, Sequence[str]], notes: Mapping[str, str]) -> Picture:
    """Draw a box for each function, with its note, joined to the functions that it calls."""
    texts = chart_boxes(calls, notes)
    at = places(texts)
    leaves, levels = int(max(at.values())) + 1, max(map(len, texts))
    wide = max(1.7, 0.2 + 0.095 * max(len(path[-1]) for path in texts))
    tall = 0.42 + 0.155 * max(len(text.splitlines()) for text in texts.values())
    downwards = leaves <= MOST_ACROSS or leaves <= levels
    step_x, step_y = (wide + 0.15, tall + 0.45) if downwards else (wide + 0.45, tall + 0.12)
    columns, rows = (leaves, levels) if downwards else (levels, leaves)
    outline = "\n".join(
        "  " * (len(path) - 1) + " ".join([path[-1], *text.split()]) for path, text in texts.items()
    )
    width, height = (columns - 1) * step_x + wide + 0.2, (rows - 1) * step_y + tall + 0.2
    picture, axes = canvas(width, height, outline)

    def centre(path: Calls) -> tuple[float, float]:
        column, row = (at[path], len(path) - 1) if downwards else (len(path) - 1, at[path])
        return 0.1 + wide / 2 + column * step_x, 0.1 + tall / 2 + row * step_y

    for path, text in texts.items():
        x, y = centre(path)
        box(axes, x - wide / 2, y - tall / 2, wide, tall, fc=PAPER, ec=COLOURS[X], lw=1.3, zorder=2)
        write(axes, x, y - tall / 2 + 0.2, path[-1], 10, weight="bold")
        write(axes, x, y - tall / 2 + 0.35, text, 8.5, va="top", color=INK)
        if len(path) > 1:
            x0, y0 = centre(path[:-1])
            xs = (x0, x0, x, x) if downwards else (x0, (x0 + x) / 2, (x0 + x) / 2, x)
            ys = (y0, (y0 + y) / 2, (y0 + y) / 2, y) if downwards else (y0, y0, y, y)
            stroke(axes, xs, ys, color=FAINT, lw=1.2, zorder=1)
    return picture


def chart_boxes(calls: Mapping[str, Sequence[str]], notes: Mapping[str, str]) -> dict[Calls, str]:
    """Return the text of each box in a structure chart, by its path of calls, depth first.

    A function's own calls are shown only the first time that it appears.
    """
    texts: dict[Calls, str] = {}
    opened: set[str] = set()

    def visit(path: Calls) -> None:
        name = path[-1]
        if name in path[:-1]:
            texts[path] = "(a recursive call)"
        elif name in opened and calls.get(name):
            texts[path] = "(drawn in full elsewhere)"
        else:
            opened.add(name)
            lines = notes.get(name, "").splitlines()
            wrapped = [textwrap.fill(line, 25, max_lines=3, placeholder=" …") for line in lines]
            texts[path] = "\n".join(wrapped)
            for callee in calls.get(name, ()):
                visit((*path, callee))

    called = {callee for name, callees in calls.items() for callee in callees if callee != name}
    first, *others = calls
    for name in [first, *sorted(others, key=lambda name: name in called)]:
        if name not in opened:
            visit((name,))
    return texts
