"""Prepare the report's structure chart: the author's own image, or one drawn from their Python."""

import io
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from typing import Any

import matplotlib

from tictactoe.errors import ArgumentError, InputError
from tictactoe.files import read_bytes
from tictactoe.report.call_graph import calls_in
from tictactoe.report.result import LazyImage
from tictactoe.views.figures.picture import Picture
from tictactoe.views.figures.structure import chart_boxes, structure_chart

IMAGE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".svg": "svg+xml"}
ROOM = 6.5, 8.2  # inches on the page
SMALLEST_SCALE = 0.85  # which leaves the notes in 7-point type
MOST_FUNCTIONS = 100


@dataclass(frozen=True)
class Chart:
    shown: object  # for a notebook
    data: bytes
    ending: str
    text: str = ""  # that needs a font
    outline: tuple[tuple[int, str, str], ...] = ()  # depth, name and note, if it is too big to draw
    notes: tuple[str, ...] = ()


def own_chart(image: Path) -> Chart:
    """Load the author's own image as the structure chart."""
    ending = image.suffix.lower()
    if ending not in IMAGE_TYPES:
        raise InputError(f"I cannot use {image} as the chart: give a PNG, JPEG or SVG file.")
    data = read_bytes(image, megabytes=30)
    shown = LazyImage(lambda: data, IMAGE_TYPES[ending], "The structure chart")
    if ending != ".svg":
        return Chart(shown, data, ending)
    markup = data.decode("utf-8", "replace")
    note = (
        f"Note: {image.name} keeps labels in foreignObject, as Mermaid and draw.io do, and a PDF "
        "cannot show those. Export it as a PNG, and make the report again."
    )
    text = unescape(re.sub(r"<[^>]*>", "", markup))
    return Chart(shown, data, ending, text, notes=(note,) if "foreignObject" in markup else ())


def drawn_chart(sources: Mapping[str, str]) -> Chart:
    """Draw the structure chart of a Python program, or outline it if it would not fit a page."""
    calls, notes = calls_in(sources)
    if len(calls) > MOST_FUNCTIONS:
        cause = f"I chart up to {MOST_FUNCTIONS} functions, so give your own drawing"
        raise ArgumentError(cause, 'chart="chart.png"', "--chart chart.png")
    picture = structure_chart(calls, notes)
    scale = min(ROOM[0] / picture.get_figwidth(), ROOM[1] / picture.get_figheight())
    if scale >= SMALLEST_SCALE:
        return Chart(picture, _as_svg(picture), ".svg")
    boxes = chart_boxes(calls, notes).items()
    rows = [
        (len(path) - 1, path[-1], " ".join(text.split()).replace(" returns:", "; returns:"))
        for path, text in boxes
    ]
    return Chart(picture, b"", ".svg", outline=tuple(rows))


def _as_svg(picture: Picture) -> bytes:
    """Return a picture as SVG, with its text kept as text and the same bytes on every run."""
    file = io.BytesIO()
    settings: Any = {"svg.fonttype": "none", "svg.hashsalt": "tictactoe"}
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # typst picks the fonts
        picture.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()
