"""The building blocks of all the widgets: the board of buttons, the controls and the layout."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython

from tictactoe.board import Line
from tictactoe.display.panel import NO_MATHS, Panel, sentence_html
from tictactoe.notation.cells import EMPTY, LETTERS, MARKS, Cells, O, X
from tictactoe.views.figures.picture import PIXELS_PER_INCH, Picture, png, screen_width

STYLE = Path(__file__).with_name("widgets.css").read_text(encoding="utf-8")
KEYS = Path(__file__).with_name("board_keys.js").read_text(encoding="utf-8")
# A <script> inside an HTML widget never runs, but the handler of an image that fails does.
SET_UP = f'<style>{STYLE}</style><img src="data:," alt="" onerror="{escape(KEYS)}">'
_ALIVE: dict["Live", tuple[str | None, str | None]] = {}  # with the cell and the run that made each


class Live(widgets.VBox):
    """A widget that also outputs a still picture and text, for those who have not run the cell."""

    def __init__(
        self, parts: list[Any], still: Callable[[], Picture | Panel], css_class: str
    ) -> None:
        self._alert = widgets.HTML(SET_UP).add_class("ttt-hidden")
        super().__init__([self._alert, *parts])
        _take_the_place_of_older_runs(self)
        self._still = still
        for name in ("ttt", *NO_MATHS.split()):
            self.add_class(name)
        self.add_class(css_class)

    def __repr__(self) -> str:
        return repr(self._still())

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        still = self._still()
        data: dict[str, Any]
        metadata: dict[str, Any]
        if isinstance(still, Panel):
            data, metadata = {"text/html": still._repr_html_(), "text/plain": repr(still)}, {}
        else:
            data, metadata = still._repr_mimebundle_()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        data["application/vnd.jupyter.widget-view+json"] = view
        metadata["tictactoe"] = {}  # so that the server extension saves only the picture
        return data, metadata


class Grid(widgets.GridBox):
    """A board made of buttons. None is ever disabled, since that would lose the keyboard focus."""

    def __init__(
        self,
        on_click: Callable[[int], object],
        rows: int = 3,
        cols: int = 3,
        has_letters: bool = True,
    ) -> None:
        self._cols, self._is_lettered = cols, has_letters and (rows, cols) == (3, 3)
        shared = {"layout": widgets.Layout(), "style": widgets.ButtonStyle()}
        squares = [button("", partial(on_click, at), **shared) for at in range(rows * cols)]
        # Its shape is in a style sheet, because a widget's layout goes when the kernel does.
        pixels = 64 if max(rows, cols) <= 4 else 44
        name = f"ttt-{rows}-by-{cols}"
        columns = f"grid-template-columns: repeat({cols}, minmax(0, {pixels}px))"
        shape = widgets.HTML(f"<style>.ttt .{name} {{ {columns} }}</style>").add_class("ttt-hidden")
        super().__init__([*squares, shape])
        self.add_class("ttt-grid").add_class(name)
        if not self._is_lettered:
            self.add_class("ttt-numbered")

    def show(
        self,
        cells: Cells,
        last: int | None = None,
        won: Line = (),
        names: str = LETTERS,
        texts: Mapping[int, str] | None = None,
    ) -> None:
        """Update the buttons to show these cells. One that is in `texts` shows that instead."""
        for cell, (square, code) in enumerate(zip(self.children[:-1], cells, strict=True)):
            row, column = divmod(cell, self._cols)
            name = names[cell] if self._is_lettered else f"cell {cell}, row {row}, column {column},"
            text = (texts or {}).get(cell)
            held = f"{name} holds {MARKS[code]}" if code else f"{name} empty"
            classes = {
                "ttt-cell": True,
                "ttt-x": code == X,
                "ttt-o": code == O,
                "ttt-lettered": code == EMPTY and self._is_lettered,
                "ttt-text": text is not None,
                "ttt-last": cell == last,
                "ttt-won": cell in won,
            }
            with square.hold_sync():
                square.description = held if text is None else text
                square._dom_classes = tuple(name for name, wanted in classes.items() if wanted)


def _family(widget: Any) -> list[Any]:
    return [
        widget,
        *(inner for child in getattr(widget, "children", ()) for inner in _family(child)),
    ]


def _take_the_place_of_older_runs(live: Live) -> None:
    """Register a new widget, and close those left by earlier runs of its cell or deleted cells.

    A widget would otherwise stay in memory until the kernel ends.
    """
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    about, run = request.get("metadata", {}), request.get("header", {}).get("msg_id")
    gone = {about.get("cellId"), *about.get("deletedCells", ())} - {None}
    for old, (cell, its_run) in list(_ALIVE.items()):
        if cell in gone and its_run != run:
            del _ALIVE[old]
            for widget in _family(old):
                for part in (widget, widget.layout, getattr(widget, "style", widget)):
                    part.close()
    _ALIVE[live] = about.get("cellId"), run


def _act(source: Any, action: Callable[[], object]) -> None:
    """Run a widget's callback, and show any error from it inside the widget.

    Jupyter would send the error only to a log that beginners never open.
    """
    try:
        action()
    except Exception as error:
        for live in [live for live in _ALIVE if source in _family(live)]:
            said = f"That did not work, through a fault of the course: {error!r}"
            live._alert.value = SET_UP + error_html(said)
            live._alert.remove_class("ttt-hidden")
        raise


def on_change(widget: Any, action: Callable[[Any], object], name: str = "value") -> None:
    widget.observe(lambda change: _act(widget, partial(action, change)), name)


def button(label: str, action: Callable[..., object], **options: Any) -> Any:
    made = widgets.Button(description=label, **{"layout": {"width": "auto"}} | options)
    made.on_click(lambda _: _act(made, action))
    return made


def side_switch(label: str, side: int, action: Callable[[], object]) -> Any:
    switch = widgets.ToggleButtons(
        options=[("X", X), ("O", O)],
        value=side,
        tooltips=[f"{label} X", f"{label} O"],
        style={"button_width": "44px"},
    )
    on_change(switch, lambda _: action())
    return switch


def stepper(
    last: int, show: Callable[[int], object], leap: str = "", stops: Sequence[int] = ()
) -> Any:
    """Return Back and Next buttons and a slider, which call show() with a step from 0 to `last`.

    A third button, labelled `leap`, goes on to the next of the stops.
    """
    slider = widgets.IntSlider(
        max=last, description="Step", continuous_update=False, style={"description_width": "auto"}
    )
    on_change(slider, lambda change: show(change.new))

    def move(by: int) -> None:
        slider.value += by  # the slider keeps it within bounds

    def to_next_stop() -> None:
        slider.value = next((stop for stop in stops if stop > slider.value), last)

    show(0)
    buttons = [button("Back", lambda: move(-1)), button("Next", lambda: move(1))]
    if leap:
        buttons.append(button(leap, to_next_stop))
    return row(*buttons, slider)


def row(*parts: Any) -> Any:
    return widgets.HBox(list(parts)).add_class("ttt-row")


def column(*parts: Any) -> Any:
    """Return a vertical box of widgets, which takes the width that is left in its row."""
    return widgets.VBox(list(parts)).add_class("ttt-column")


def status_html(headline: str, more: str = "") -> str:
    return (
        f'<div role="status"><b>{sentence_html(headline)}</b><br>{sentence_html(more)}&nbsp;</div>'
    )


def error_html(text: str) -> str:
    return f'<div role="alert" class="ttt-error">{sentence_html(text)}</div>' if text else ""


def image_html(picture: Picture) -> str:
    """Return HTML that shows a picture at its full size, so that it can be read.

    If that is too big, it scrolls to the picture's focus.
    """
    source = "data:image/png;base64," + b64encode(png(picture)).decode("ascii")
    height = round(picture.get_figheight() * PIXELS_PER_INCH)
    size = f"width:{screen_width(picture)}px;height:{height}px;max-width:none"
    classes, on_load = "ttt-scroll", ""
    if picture.focus:
        x, y = (round(inches * PIXELS_PER_INCH) for inches in picture.focus)
        classes += " ttt-follow"
        on_load = "const box = this.parentNode; "
        on_load += f"box.scrollTo({x} - box.clientWidth / 2, {y} - box.clientHeight / 2)"
    image = f'<img src="{source}" alt="{escape(repr(picture))}" style="{size}" onload="{on_load}">'
    return f'<div class="{classes}">{image}</div>'
