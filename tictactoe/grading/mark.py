"""The result of marking one submission."""

from dataclasses import dataclass, field

from tictactoe.display.panel import code, parts_html


@dataclass(frozen=True)
class Mark:
    """The scores and the feedback for one submission, before any weights are applied.

    It is cached between runs, and the teacher may change the weights meanwhile.
    """

    shares: dict[str, float] = field(default_factory=dict)  # of each part or task, from 0 to 1
    advice: dict[str, str] = field(default_factory=dict)  # HTML, for each of those
    note: str = ""
    needs_a_look: bool = False
    feedback: str = ""  # HTML
    wrong_share: float = 0  # of the boards, on which a program is wrong in any part
    close_to: str = ""  # the code of ours that it is very like, if there is any
    flag: str = ""  # "steps" if a workbook was marked, or "projects"
    begun: dict[str, list[str]] = field(default_factory=dict)  # the tasks begun, under each flag
    cover: str = ""  # the text where its authors would be named
    authors: str = ""  # of a report that we made
    digest: str = ""  # of the submission, to tell when it has changed


def no_mark(reason: str) -> Mark:
    """Return a Mark with no score, which gives this reason and asks the teacher to look."""
    first_line, _, more = reason.partition("\n")
    note = first_line.removesuffix(" The compiler says:")
    return Mark(note=note, needs_a_look=True, feedback=parts_html([code(more)] if more else []))
