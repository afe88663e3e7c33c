"""Feedback that shows itself: as a coloured panel in a notebook, as text anywhere else."""

from dataclasses import dataclass
from html import escape

PASSED, FAILED, WAITING = "#009e73", "#d55e00", "#999999"


@dataclass(frozen=True)
class Exhibit:
    """Something that is more than a sentence: a board, a game or a line of code."""

    text: str
    html: str


def code(text: str) -> Exhibit:
    indented = "\n".join(f"    {line}" for line in text.splitlines())
    return Exhibit(indented, f'<pre style="margin:4px 16px">{escape(text)}</pre>')


@dataclass(frozen=True, repr=False)
class Panel:
    colour: str
    headline: str
    details: tuple[str | Exhibit, ...] = ()

    def __repr__(self) -> str:
        details = [part if isinstance(part, str) else part.text for part in self.details]
        return "\n".join([self.headline, *details])

    def _repr_html_(self) -> str:
        details = "".join(
            f'<div style="margin-top:4px">{escape(part)}</div>'
            if isinstance(part, str)
            else part.html
            for part in self.details
        )
        return (
            f'<div class="tex2jax_ignore" style="border-left:5px solid {self.colour};'
            f'padding:4px 12px"><div><b>{escape(self.headline)}</b></div>{details}</div>'
        )


Part = str | Exhibit
