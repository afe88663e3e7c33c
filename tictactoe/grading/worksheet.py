"""Moodle's grading worksheet: who is in the class, and a copy with their grades filled in."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from tictactoe.errors import InputError, brief
from tictactoe.grading.people import Person, Ruling
from tictactoe.grading.sheets import Sheet, csv_file, letters_of, number_in, read_sheet


def read_worksheet(path: Path) -> Sheet:
    sheet = read_sheet(path, ("identifier", "grade"))
    if sheet and sheet.column("scale") is not None:
        raise InputError(
            f"{path} is graded on a scale, and I need points: change the grade's type."
        )
    if sheet is None or sheet.column("maximum grade") is None:
        raise InputError(
            f"I cannot tell the columns of {path}: I need the English headings Identifier, Grade "
            "and Maximum grade, so download it with Moodle set to English."
        )
    for row in sheet.rows:
        if not number_in(maximum := sheet.cell(row, "maximum grade")):
            raise InputError(
                f"{path} has a maximum grade of {brief(maximum)}: I need a number, like 100."
            )
    return sheet


def _participant(sheet: Sheet, row: list[str]) -> tuple[str, str]:
    identifier = sheet.cell(row, "identifier")
    return sheet.cell(row, "full name") or identifier, re.sub(r"\D", "", identifier)


def _maximum(sheet: Sheet, row: list[str]) -> float:
    return number_in(sheet.cell(row, "maximum grade")) or 100


def enrol(sheet: Sheet, people: list[Person]) -> list[Person]:
    """Whose mark each row gets. Those without a submission join the people."""
    groups = {letters_of(sheet.cell(row, "group")) for row in sheet.rows} - {""}
    names = [letters_of(sheet.cell(row, "full name")) for row in sheet.rows]
    by_name, by_id = defaultdict(list), defaultdict(list)
    for person in people:
        by_name[letters_of(person.name)].append(person)
        if letters_of(person.name) not in groups:  # a group's id is not a participant's
            by_id[person.id].append(person)

    def candidates(row: list[str], name: str) -> Iterator[list[Person]]:
        group = sheet.cell(row, "group")
        its_group = [person for person in by_name[letters_of(group)] if group and person.id]
        yield [person for person in its_group if person.name == group]
        if sum(letters_of(other) == letters_of(group) for other in all_groups) == 1:
            yield its_group
        yield [person for person in by_id[_participant(sheet, row)[1]] if person.id]
        yield [p for p in by_name[name] if not p.id and name and names.count(name) == 1]

    owners, all_groups = [], {sheet.cell(row, "group") for row in sheet.rows}
    for row, name in zip(sheet.rows, names, strict=True):
        owner = next((found[0] for found in candidates(row, name) if len(found) == 1), None)
        if owner is None:
            people.append(owner := Person(*_participant(sheet, row)))
        owner.out_of, status = _maximum(sheet, row), sheet.cell(row, "status")
        owner.lateness = status if re.search(r"\blate\b", status) else owner.lateness
        owners.append(owner)
    return owners


def filled_in(sheet: Sheet, owners: list[Person], people: list[Person]) -> tuple[bytes, list[str]]:
    """The worksheet with each mark in its Grade column, and notes for the teacher."""
    grade, feedback = sheet.column("grade") or 0, sheet.column("feedback comments")
    # One member of a group may have been given a row of their own in teacher.csv.
    singled_out = {(letters_of(p.name), p.id): p for p in people if not p.submission}
    rows, notes, placed = [], [], set(owners)
    for row, owner in zip(sheet.rows, owners, strict=True):
        row, (name, id) = row + [""] * (len(sheet.headings) - len(row)), _participant(sheet, row)
        if (member := singled_out.get((letters_of(name), id))) and member is not owner:
            member.ours, member.out_of, owner = owner.total, owner.out_of, member
            placed.add(member)
        old, comment = row[grade].strip(), owner.ruling.comment
        new = old if owner.total is None else f"{owner.total * _maximum(sheet, row) / 100:.2f}"
        if sheet.cell(row, "grade can be changed").lower() == "no":
            if number_in(old) != number_in(new):
                notes.append(f"Note: the grade of {name} is locked, so it is not set to {new}.")
        else:
            if old and number_in(old) != number_in(new):
                notes.append(f"Note: the grade of {name} goes from {old} to {new}.")
            row[grade] = new
            if feedback is not None and comment not in row[feedback]:
                row[feedback] = f"{row[feedback]} {comment}".strip()
        rows.append(row)
    for person in people:
        if person not in placed and (person.submission or person.ruling != Ruling()):
            notes.append(
                f"Note: the worksheet has no row for {person.name} {person.id}".strip() + "."
            )
    return csv_file([sheet.headings, *rows]), notes
