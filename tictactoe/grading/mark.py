"""One student's result, in a form that can be kept between two runs."""

from dataclasses import dataclass, field

from tictactoe.display.panel import code, parts_html


@dataclass(frozen=True)
class Mark:
    total: float | None = None  # out of 100; None if there was nothing to mark
    parts: dict[str, float] = field(default_factory=dict)  # by heading
    lost: tuple[str, ...] = ()  # the headings of the parts that are short of full
    note: str = ""
    needs_a_look: bool = False
    feedback: str = ""  # HTML


def no_mark(reason: str) -> Mark:
    first_line, _, more = reason.partition("\n")
    note = first_line.removesuffix(" The compiler says:")
    return Mark(note=note, needs_a_look=True, feedback=parts_html([code(more)] if more else []))
