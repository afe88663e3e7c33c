"""Read teacher.csv, in which the teacher overrides marks, and append rows for new students."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from tictactoe.errors import InputError, brief
from tictactoe.files import text_and_encoding, write_whole
from tictactoe.grading.csv_files import (
    Sheet,
    as_csv,
    csv_file,
    escape_formula,
    number_in,
    read_sheet,
)
from tictactoe.grading.people import Person, Ruling

HEADINGS = ["name", "id", "mark", "adjust", "comment"]
FORMULA_ERROR = re.compile(r"#[A-Z/0]+[?!]|#N/A|Err:\d+")


@dataclass(frozen=True)
class TeachersRow:
    name: str
    id: str
    ruling: Ruling
    place: str  # how a message about it starts


def read_teachers_rows(path: Path) -> list[TeachersRow]:
    if not path.exists():
        return []
    sheet = _sheet(path)
    return [_row(sheet, cells, line) for line, cells in zip(sheet.lines, sheet.rows, strict=True)]


def _sheet(path: Path) -> Sheet:
    if sheet := read_sheet(path, HEADINGS):
        return sheet
    raise InputError(f"{path} has lost one of its headings: it needs {', '.join(HEADINGS)}.")


def _row(sheet: Sheet, cells: list[str], line: int) -> TeachersRow:
    name, place = sheet.cell(cells, "name"), f"In {sheet.path}, row {line}"

    def number(heading: str, lowest: int) -> float | None:
        text = sheet.cell(cells, heading)
        found = number_in(text)
        if text and (found is None or not lowest <= found <= 100):
            raise InputError(
                f"{place}, the {heading} for {brief(name)} is {brief(text)}: "
                f"it must be empty, or a number from {lowest} to 100."
            )
        return found

    if any(_holds_a_row(sheet, cell) for cell in cells):
        raise InputError(
            f"{place} has other students' rows inside one of its cells: close its open quote."
        )
    if "".join(cells[len(sheet.headings) :]).strip() or _has_a_split_number(sheet, cells):
        raise InputError(
            f"{place} has too many cells: "
            f'put quotes round any text or number that holds a "{sheet.separator}".'
        )
    if FORMULA_ERROR.fullmatch(comment := sheet.cell(cells, "comment")):
        raise InputError(
            f"{place}, the spreadsheet took the comment for a formula and saved {comment}: "
            "type it again, starting with a word."
        )
    ruling = Ruling(number("mark", 0), number("adjust", -100) or 0, comment)
    return TeachersRow(name, _as_an_id(sheet.cell(cells, "id")), ruling, place)


def _holds_a_row(sheet: Sheet, cell: str) -> bool:
    """Tell whether a cell has swallowed other students' rows, because of an unclosed quote.

    A later quote can close an open one, and a spreadsheet then saves the result as valid CSV.
    """
    rows = [line.split(separator) for line in cell.splitlines()[1:] for separator in ",;\t"]
    return any(
        len(row) > 2
        and re.fullmatch(r"[\d.]*", "".join(row[sheet.column("id") :][:1]).strip('"'))
        and re.fullmatch(r'[-+−\d.,"]*', sheet.cell(row, "mark"))
        for row in rows
    )


def _has_a_split_number(sheet: Sheet, cells: list[str]) -> bool:
    """Tell whether a decimal comma has split a number in this row into two cells.

    A mark of 72,5 would otherwise be read as 72, adjusted by 5.
    """
    numbers = (sheet.column("mark"), sheet.column("adjust"))
    return len(cells) > len(sheet.headings) and any(
        column in numbers and whole.strip() and fraction.isdigit()
        for column, (whole, fraction) in enumerate(pairwise(cells))
    )


def _as_an_id(text: str) -> str:
    """Return an id as plain digits, since a spreadsheet may have made 4711 into 4711.0 or 4,711."""
    whole = re.sub(r"[.,]0{1,2}\Z", "", text.lstrip("'"))
    digits = re.sub(r"[.,'\s](?=\d{3}\b)", "", whole)
    return digits.lstrip("0") or "0" if digits.isdecimal() else text


def add_rows(people: list[Person], path: Path) -> list[str]:
    """Add a blank row to teacher.csv for each person, and return notes for the teacher.

    It appends, so that the file keeps its bytes and its permissions.
    """
    if not path.exists():
        write_whole(path, csv_file([HEADINGS]))
    if not people:
        return []
    sheet, (text, encoding) = _sheet(path), text_and_encoding(path, megabytes=50)
    headings = [heading.strip().lower() for heading in sheet.headings]
    cells = [{"name": escape_formula(person.name), "id": person.id} for person in people]
    rows = as_csv([[row.get(h, "") for h in headings] for row in cells], sheet.separator)
    data = (rows if text.endswith(("\n", "\r")) else f"\r\n{rows}").encode(encoding, "replace")
    try:
        with path.open("ab", buffering=0) as file:
            end = file.tell()
            if file.write(data) < len(data):
                file.truncate(end)
                raise InputError(f"I cannot write {path}: the disk is full.")
    except PermissionError:
        return [f"Note: {path} is read-only or open in another program, so I added no new rows."]
    return []
