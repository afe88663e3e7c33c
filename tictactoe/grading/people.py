"""The people in a class, with our marks and the teacher's overrides, and their marks.csv."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tictactoe.grading.csv_files import csv_file, escape_formula, letters_of, number_text
from tictactoe.grading.mark import Mark
from tictactoe.grading.one_submission.part_scores import MarkPart
from tictactoe.grading.one_submission.program_or_notebook import CALLED
from tictactoe.grading.submissions import Submission
from tictactoe.grading.weights import Scheme

OUTDATED_RULING = "Their submission is newer than your row in teacher.csv, which still applies."


@dataclass(frozen=True)
class Ruling:
    """The teacher's override for one person, from teacher.csv: a mark, adjustment or comment."""

    mark: float | None = None
    adjust: float = 0
    comment: str = ""


@dataclass(eq=False)
class Person:
    """A student or a group, with their submission and mark, filled in as a run goes on."""

    name: str
    id: str
    submission: Submission | None = None
    mark: Mark = field(default_factory=Mark)
    ours: float | None = None
    ruling: Ruling = field(default_factory=Ruling)
    out_of: float = 100  # in the worksheet
    lateness: str = ""
    is_a_draft: bool = False
    is_a_participant: bool = False  # the worksheet has a row with this id
    group: "Person | None" = None  # whose mark they get
    named_by: "Person | None" = None  # whose submission names them
    has_a_row: bool = False  # in teacher.csv
    has_an_outdated_ruling: bool = False
    doubts: list[str] = field(default_factory=list)  # about our mark, for the teacher alone

    @property
    def label(self) -> str:
        return f"{self.name} {self.id}".strip()

    @property
    def submitted_as(self) -> str:
        """Return the number that Moodle gave to this person's submission, or ""."""
        return self.submission.id if self.submission else ""

    @property
    def before_adjusting(self) -> float | None:
        if self.ruling.mark is not None:
            return self.ruling.mark
        return self.group.total if self.group else self.ours

    @property
    def total(self) -> float | None:
        base = self.before_adjusting
        return None if base is None else max(0, min(100, round(base + self.ruling.adjust, 2)))

    @property
    def is_capped(self) -> bool:
        base = self.before_adjusting
        return base is not None and not 0 <= round(base + self.ruling.adjust, 2) <= 100

    @property
    def comment(self) -> str:
        return self.ruling.comment or (self.group.comment if self.group else "")

    @property
    def needs_a_look(self) -> bool:
        has_nothing_to_adjust = self.total is None and self.ruling.adjust
        doubts = self.mark.needs_a_look, self.is_a_draft, self.named_by, has_nothing_to_adjust
        return self.has_an_outdated_ruling or (
            any([*doubts, *self.doubts]) and self.ruling.mark is None
        )

    @property
    def note(self) -> str:
        """Return the note on this person's mark that both they and the teacher may read."""
        if self.named_by:
            return f"No submission of their own, but named in that of {self.named_by.name}."
        if self.group:
            return f"A member of {self.group.name}."
        if not self.submission:
            return "No submission of their own."
        notes = [self.mark.note]
        if self.mark.begun and self.mark.shares:
            notes.insert(0, f"The mark is for {CALLED[self.mark.flag]}.")
        if self.is_a_draft:
            notes.append("In Moodle it is a draft, or has been reopened.")
        return " ".join(filter(None, notes))

    @property
    def teachers_note(self) -> str:
        note = self.note
        if self.has_an_outdated_ruling:
            note = f"{OUTDATED_RULING} {note}"
        return " ".join([note, *self.doubts]).strip()

    @property
    def is_listed(self) -> bool:
        return bool(self.submission or self.named_by or self.ruling != Ruling())


def find_partners(people: list[Person]) -> None:
    """Record who has no submission of their own, but is named in somebody else's.

    They get no mark from this: only the teacher can share one.
    """
    senders = [person for person in people if person.submission]
    for sender in senders:
        authors = sender.mark.authors.split(", ")
        known = [letters_of(person.name) for person in people]
        if len(authors) > 1:
            people += [Person(name, "") for name in authors if letters_of(name) not in known]
    covers = [(sender, letters_of(sender.mark.cover + sender.mark.authors)) for sender in senders]
    for person in people:
        if not (person.submission or person.group) and len(name := letters_of(person.name)) > 4:
            person.named_by = next((sender for sender, cover in covers if name in cover), None)


def marks_sheet(people: Iterable[Person], scheme: Scheme) -> bytes:
    """Return the contents of marks.csv, with a row for each person and a column for each part."""
    listed = [person for person in people if person.is_listed]
    tasks = [name for name in scheme.weights if any(name in p.mark.shares for p in listed)]
    headings = [part.heading for part in MarkPart]
    columns = list(dict.fromkeys(headings + tasks))
    rows = [["name", "id", "mark", *columns, "needs a look", "note", "our mark", "comment"]]
    for person in listed:
        shares, worth = person.mark.shares, scheme.worth(person.mark)
        # A task is passed or not, and shows as 1 or 0.
        points = {n: shares[n] * (worth[n] if n in headings else 1) for n in worth}
        total, ours, *parts = (
            "" if number is None else number_text(number)
            for number in (person.total, person.ours, *map(points.get, columns))
        )
        look, note = "yes" if person.needs_a_look else "", escape_formula(person.teachers_note)
        comment = escape_formula(person.ruling.comment)
        rows.append(
            [escape_formula(person.name), person.id, total, *parts, look, note, ours, comment]
        )
    return csv_file(rows)
