"""teacher.csv, where the teacher has the last word. We only ever add rows to it."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from pathlib import Path

from tictactoe.errors import InputError, brief
from tictactoe.files import text_and_encoding, write_whole
from tictactoe.grading.people import Person, Ruling
from tictactoe.grading.sheets import (
    Sheet,
    as_csv,
    as_text,
    csv_file,
    letters_of,
    number_in,
    read_sheet,
)

HEADINGS = ["name", "id", "mark", "adjust", "comment"]
Row = tuple[str, str, Ruling]  # with a name and an id


def read_rulings(path: Path) -> list[Row]:
    if not path.exists():
        return []
    sheet = _sheet(path)

    def number(row: list[str], heading: str, lowest: int) -> float | None:
        text = sheet.cell(row, heading)
        found = number_in(text)
        if text and (found is None or not lowest <= found <= 100):
            raise InputError(
                f"In {path}, the {heading} for {sheet.cell(row, 'name')} is {brief(text)}: "
                f"it must be empty, or a number from {lowest} to 100."
            )
        return found

    def ruling(row: list[str]) -> Ruling:
        if "".join(row[len(sheet.headings) :]).strip():
            raise InputError(
                f"In {path}, the row for {sheet.cell(row, 'name')} has too many cells: "
                f'put quotes round any text that holds a "{sheet.separator}".'
            )
        adjust = number(row, "adjust", -100) or 0
        return Ruling(number(row, "mark", 0), adjust, sheet.cell(row, "comment"))

    return [(sheet.cell(row, "name"), sheet.cell(row, "id"), ruling(row)) for row in sheet.rows]


def _sheet(path: Path) -> Sheet:
    if sheet := read_sheet(path, HEADINGS):
        return sheet
    raise InputError(f"{path} has lost one of its headings: it needs {', '.join(HEADINGS)}.")


def _same_name(person: Person, name: str) -> bool:
    """A spreadsheet saves as ? each letter that its encoding lacks."""
    pattern = name.replace("[", "[[]").replace("*", "[*]")
    return letters_of(person.name) == letters_of(name) or fnmatchcase(person.name, pattern)


def _is_retyped(person: Person, name: str) -> bool:
    """With the right id, one word of the name will do, or no name at all."""
    words = {*map(letters_of, name.split())}
    return not name or not words.isdisjoint(map(letters_of, person.name.split()))


# The surest first. A group's id may be the same number as somebody else's.
WAYS_TO_MATCH: tuple[Callable[[Person, str, str], bool], ...] = (
    lambda person, name, id: (as_text(person.name), person.id) == (as_text(name), id),
    lambda person, name, id: person.id == id and _same_name(person, name),
    lambda person, name, id: bool(id) and person.id == id and _is_retyped(person, name),
    lambda person, name, id: not (id and person.id) and _same_name(person, name),
)


def apply_rulings(rows: list[Row], people: list[Person], path: Path) -> list[str]:
    """Give each their ruling, and a row if they have none. Return notes for the teacher."""
    with_a_row, notes = set(), []
    for name, id, ruling in rows:
        matches = ([p for p in people if fits(p, name, id)] for fits in WAYS_TO_MATCH)
        found = next(filter(None, matches), [])
        with_a_row.update(found)
        if ruling == Ruling():
            continue
        if not found:
            found = [Person(name, id)]
            people += found
            with_a_row.update(found)
            notes.append(f"Note: in {path}, {name or id} matches no submission.")
        if len(found) > 1 or found[0].ruling not in (Ruling(), ruling):
            raise InputError(
                f"In {path}, I cannot tell which row is for which {name or id}: "
                "give each student one row, with their id."
            )
        found[0].ruling = ruling
    _add_rows([person for person in people if person not in with_a_row], path)
    return notes


def _add_rows(people: list[Person], path: Path) -> None:
    if not path.exists():
        write_whole(path, csv_file([HEADINGS]))
    if not people:
        return
    sheet, (text, encoding) = _sheet(path), text_and_encoding(path, megabytes=50)
    headings = [heading.strip().lower() for heading in sheet.headings]
    cells = [{"name": as_text(person.name), "id": person.id} for person in people]
    rows = as_csv([[row.get(h, "") for h in headings] for row in cells], sheet.separator)
    text += rows if text.endswith(("\n", "\r")) else f"\r\n{rows}"
    try:
        write_whole(path, text.encode(encoding))
    except UnicodeEncodeError:  # a new name has a letter that their encoding lacks
        write_whole(path, text.encode("utf-8-sig", "replace"))
