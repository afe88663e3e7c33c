"""Feedback panels, which show as coloured HTML in a notebook and as plain text elsewhere."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

PASSED, FAILED, WAITING = "#009e73", "#d55e00", "#999999"
NO_MATHS = "mathjax_ignore tex2jax_ignore"  # or Jupyter would typeset what is between two $


@dataclass(frozen=True)
class Exhibit:
    """A part of the feedback that has both a text and an HTML form, such as a board or code."""

    text: str
    html: str


Part = str | Exhibit


def code(text: str) -> Exhibit:
    """Return text as an exhibit that is set as a block of code."""
    indented = "\n".join(f"    {line}" for line in text.splitlines())
    return Exhibit(
        indented, f'<pre style="margin:4px 16px;white-space:pre-wrap">{escape(text)}</pre>'
    )


def folded(label: str, parts: Sequence[Part]) -> Exhibit:
    """Put parts in a collapsed section that hides a spoiler. The text form leaves them out."""
    html = f"<details><summary>{escape(label)}</summary>{parts_html(parts)}</details>"
    return Exhibit(f"({label}: folded away in the notebook.)", html)


def tucked_away(label: str, parts: Sequence[Part]) -> Exhibit:
    """Put parts in a collapsed section to save height. The text form shows them in full."""
    shown = [part for part in parts if part]
    return Exhibit(parts_text(shown), folded(label, shown).html)


def floated_columns(*columns: Sequence[Part]) -> Exhibit:
    """Lay out columns side by side, floated to the right of the feedback that follows."""
    style = "display:inline-block;vertical-align:top;margin-left:16px"
    html = "".join(f'<div style="{style}">{parts_html(parts)}</div>' for parts in columns)
    return Exhibit("\n".join(map(parts_text, columns)), f'<div style="float:right">{html}</div>')


def parts_text(parts: Sequence[Part]) -> str:
    return _printable("\n".join(part if isinstance(part, str) else part.text for part in parts))


def parts_html(parts: Sequence[Part]) -> str:
    html = [
        f'<div style="margin-top:4px">{sentence_html(part)}</div>'
        if isinstance(part, str)
        else part.html
        for part in parts
    ]
    return _printable("".join(html))


def sentence_html(text: str) -> str:
    """Escape a sentence as HTML, and set the names that it has in backticks as code.

    Without that, names such as `line` and `a` would read as English.
    """
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def _printable(text: str) -> str:
    return text.encode("utf-8", "replace").decode("utf-8")


@dataclass(frozen=True, repr=False)
class Panel:
    """A box of feedback with a coloured edge, a headline and details."""

    colour: str
    headline: str
    details: tuple[Part, ...] = ()

    def __repr__(self) -> str:
        return parts_text([self.headline, *self.details])

    def _repr_html_(self) -> str:
        style = f"border-left:5px solid {self.colour};padding:4px 12px;display:flow-root"
        return (
            f'<div class="{NO_MATHS}" style="{style}">'
            f"<div><b>{escape(self.headline)}</b></div>{parts_html(self.details)}</div>"
        )
