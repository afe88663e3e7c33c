"""Read and write records.json, in which a marks folder keeps its state between runs."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from pathlib import Path
from typing import Any

from tictactoe.errors import InputError
from tictactoe.files import write_whole
from tictactoe.grading.csv_files import Sheet, escape_formula, number_in, number_text, read_sheet
from tictactoe.grading.enrolment import participant_in
from tictactoe.grading.people import Person, Ruling

KEPT = ".kept"  # in the marks folder: these records, each mark, and a digest of each sheet written
FILE = Path(KEPT, "records.json")


@dataclass
class Records:
    """What earlier runs in a marks folder used and wrote: options, marks, grades and comments."""

    options: dict[str, list[str]] = field(default_factory=dict)  # such as "steps", as last typed
    # For each person: their submission's digest, their ruling, and the digest that it was made on.
    rulings: dict[str, tuple[str, list[Any], str]] = field(default_factory=dict)
    # For each participant, all that our worksheets have held. Any of it may have been uploaded.
    grades: dict[str, list[float]] = field(default_factory=dict)
    comments: dict[str, list[tuple[str, str]]] = field(default_factory=dict)  # Moodle's, and ours
    marks: dict[str, float | None] = field(default_factory=dict)  # ours, in the last run
    pages: list[str] = field(default_factory=list)  # the names of those in feedback/


def read_records(folder: Path) -> Records | None:
    try:
        return Records(**json.loads((folder / FILE).read_bytes()))
    except FileNotFoundError:
        return None
    except (ValueError, TypeError):
        raise InputError(
            f"{folder / FILE} is damaged: delete it, and name your weights and steps again."
        ) from None


def records_of_an_earlier_release(folder: Path) -> Records:
    """Rebuild the upload history of a marks folder that has no records file.

    Its last worksheets and marks tell what may have been uploaded.
    """
    records = Records()
    marks = [*_sheets(folder, "marks", "comment")]
    cells = {sheet.cell(row, "comment") for sheet in marks for row in sheet.rows}
    comments = sorted({*cells, *(cell.removeprefix("'") for cell in cells)} - {""}, key=len)
    for sheet in _sheets(folder, "worksheet", "identifier"):
        for row in sheet.rows:
            id, cell = participant_in(sheet, row), sheet.cell(row, "feedback comments")
            if (grade := number_in(sheet.cell(row, "grade"))) is not None:
                records.grades.setdefault(id, []).append(grade)
            for ours in [comment for comment in comments if cell.endswith(comment)][-1:]:
                records.comments.setdefault(id, []).append((cell.removesuffix(ours).strip(), ours))
    return records


def _marks_of_an_earlier_release(folder: Path) -> dict[str, float | None]:
    marks = {}
    for sheet in _sheets(folder, "marks", "needs a look"):
        with suppress(InputError):
            ours = "our mark" if sheet.column("our mark") else "mark"
            for row in sheet.rows if re.fullmatch(r"marks(_\d+)?", sheet.path.stem) else ():
                name, mark = sheet.cell(row, "name"), number_in(sheet.cell(row, ours))
                marks[f"{name} "] = marks[f"{name} {sheet.cell(row, 'id')}"] = mark
    return marks


def _sheets(folder: Path, stem: str, heading: str) -> Iterator[Sheet]:
    for path in sorted(folder.glob(f"{stem}*.csv")):
        with suppress(InputError):  # the teacher may have made it into anything
            if sheet := read_sheet(path, [heading]):
                yield sheet


def write_records(records: Records, folder: Path) -> None:
    write_whole(folder / FILE, json.dumps(vars(records)).encode("ascii"))


def changed_marks(people: list[Person], records: Records, folder: Path) -> list[str]:
    """Record this run's marks, and return a note on each that differs from the last run's."""
    records.marks = records.marks or _marks_of_an_earlier_release(folder)
    notes = []
    for person in [person for person in people if person.submission]:
        key = f"{escape_formula(person.name)} {person.submitted_as}"
        if (last := records.marks.get(key, person.ours)) != person.ours:
            old, new = ("none" if n is None else number_text(n) for n in (last, person.ours))
            yours = "" if person.ruling.mark is None else " Yours still takes its place."
            notes.append(f"Note: our mark for {person.label} goes from {old} to {new}.{yours}")
        records.marks[key] = person.ours
    return notes


def find_outdated_rulings(people: list[Person], records: Records) -> None:
    """Flag each person whose submission has changed since the teacher wrote their override.

    An override that is new in this run counts as made on the submission that the last run showed.
    """
    is_the_first_run = not records.rulings
    for person in people:
        known_as, now = person.submission or person, (person.group or person).mark.digest
        key, ruling = f"{known_as.name} {known_as.id}", list(astuple(person.ruling))
        records.rulings.setdefault(key, (now if is_the_first_run else "", [], ""))
        last_seen, last_ruling, made_on = records.rulings[key]
        made_on = made_on if ruling == last_ruling else last_seen
        person.has_an_outdated_ruling = person.ruling != Ruling() and now not in (made_on, "")
        records.rulings[key] = now, ruling, made_on
