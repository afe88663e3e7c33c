"""marks.csv, and the teacher's own grading worksheet filled in."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from tictactoe.errors import InputError, brief
from tictactoe.exercises.lessons.workbook import TASK_FUNCTIONS
from tictactoe.files import read_text, separator_in
from tictactoe.grading.mark import Mark
from tictactoe.grading.pages import number_text
from tictactoe.grading.parts import MarkPart
from tictactoe.grading.submissions import Submission

Marked = Sequence[tuple[Submission, Mark]]
NEEDED = ("identifier", "grade", "maximum grade")


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "replace")  # without the mark, Excel spoils accents


def _as_text(text: str) -> str:
    """Or a spreadsheet would run a name such as =1+1 as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def marks_sheet(marked: Marked) -> bytes:
    columns = [part.heading for part in MarkPart]
    columns += [task for task in TASK_FUNCTIONS.values() if any(task in m.parts for _, m in marked)]
    rows = [["name", "id", "mark", *columns, "needs a look", "note"]]
    for student, mark in marked:
        numbers = [mark.total, *map(mark.parts.get, columns)]
        shown = ["" if number is None else number_text(number) for number in numbers]
        look = "yes" if mark.needs_a_look else ""
        rows.append([_as_text(student.name), student.id, *shown, look, _as_text(mark.note)])
    return as_csv(rows)


@dataclass(frozen=True)
class Worksheet:
    headings: list[str]
    rows: list[list[str]]

    def column(self, heading: str) -> int | None:
        names = [name.strip().lower() for name in self.headings]
        return names.index(heading) if heading in names else None

    def cell(self, row: list[str], heading: str) -> str:
        column = self.column(heading)
        return row[column].strip() if column is not None and column < len(row) else ""

    @cached_property
    def groups(self) -> set[str]:
        return {_letters_of(self.cell(row, "group")) for row in self.rows}

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(_letters_of(self.cell(row, "full name")) for row in self.rows)

    def maximum(self, row: list[str]) -> float:
        return float(self.cell(row, "maximum grade").replace(",", "."))


def read_worksheet(path: Path) -> Worksheet:
    text = re.sub(r"\Asep=.\n", "", read_text(path, megabytes=50))
    csv.field_size_limit(len(text) + 1)  # typed submissions are in it too
    lines = io.StringIO(text).readlines()
    for top, line in enumerate(lines[:5]):
        headings, *rows = csv.reader(lines[top:], delimiter=separator_in(line))
        sheet = Worksheet(headings, [row for row in rows if any(row)])
        if all(sheet.column(heading) is not None for heading in NEEDED):
            _refuse_a_scale(sheet, path)
            return sheet
    raise InputError(
        f"I cannot tell the columns of {path}: I need the English headings Identifier, Grade and "
        "Maximum grade, so download it with Moodle set to English."
    )


def _refuse_a_scale(sheet: Worksheet, path: Path) -> None:
    for row in sheet.rows:
        if not re.fullmatch(r"\d+([.,]\d+)?", maximum := sheet.cell(row, "maximum grade")):
            raise InputError(
                f"{path} has a maximum grade of {brief(maximum)}: I need a number, like 100."
            )


def filled_in(sheet: Worksheet, marked: Marked) -> tuple[bytes, list[str]]:
    """The worksheet with each mark in its Grade column, and notes for the teacher."""
    grade = sheet.column("grade")
    assert grade is not None
    by_key: dict[str, list[tuple[Submission, Mark]]] = defaultdict(list)
    for student, mark in marked:
        for key in {student.id, _letters_of(student.name)} - {""}:
            by_key[key].append((student, mark))
    rows, placed, replaced = [], set(), 0
    for row in sheet.rows:
        row = row + [""] * (len(sheet.headings) - len(row))
        for student, mark in _students_in(sheet, row, by_key):
            placed.add((student.name, student.id))
            if mark.total is not None:
                replaced += bool(row[grade].strip())
                row[grade] = f"{mark.total * sheet.maximum(row) / 100:.2f}"
        rows.append(row)
    notes = [
        f"Note: the worksheet has no row for {student.name} {student.id}".rstrip() + "."
        for student, _ in marked
        if (student.name, student.id) not in placed
    ]
    if replaced:
        notes.append(
            f"Note: in the worksheet's copy, new marks replace earlier grades ({replaced})."
        )
    return as_csv([sheet.headings, *rows]), notes


def _students_in(sheet: Worksheet, row: list[str], by_key: Mapping[str, Marked]) -> Marked:
    """The one student that this row is about, if that is certain."""
    number = re.sub(r"\D", "", sheet.cell(row, "identifier"))
    name, group = (_letters_of(sheet.cell(row, heading)) for heading in ("full name", "group"))
    # A group's id can be the same number as some participant's, so groups go by their names.
    for candidates in (
        [pair for pair in by_key.get(group, ()) if pair[0].id],
        [pair for pair in by_key.get(number, ()) if _letters_of(pair[0].name) not in sheet.groups],
        [pair for pair in by_key.get(name, ()) if not pair[0].id and sheet.names[name] == 1],
    ):
        if len(candidates) == 1:
            return candidates
    return []


@cache
def _letters_of(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name).casefold())
