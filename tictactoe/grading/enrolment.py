"""Read Moodle's grading worksheet, and match its rows to the people who handed in work."""

import re
from collections import Counter
from pathlib import Path

from tictactoe.errors import InputError, brief
from tictactoe.grading.csv_files import Sheet, letters_of, number_in, read_sheet
from tictactoe.grading.people import Person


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
    for line, row in zip(sheet.lines, sheet.rows, strict=True):
        if not participant_in(sheet, row) or "".join(row[len(sheet.headings) :]).strip():
            raise InputError(f"In {path}, row {line} is not one of Moodle's: download it again.")
        if not number_in(maximum := sheet.cell(row, "maximum grade")):
            raise InputError(
                f"In {path}, row {line} has a maximum grade of {brief(maximum)}: "
                "I need a number, like 100."
            )
    return sheet


def participant_in(sheet: Sheet, row: list[str]) -> str:
    return re.sub(r"\D", "", sheet.cell(row, "identifier"))


def enrol(sheet: Sheet, people: list[Person]) -> list[Person]:
    """Return the person for each row of the worksheet, with its id, status and group noted.

    A participant with no submission of their own is added to `people`.
    """
    senders, enrolled = list(people), []
    namesakes = Counter(letters_of(sheet.cell(row, "full name")) for row in sheet.rows)
    groups = {sheet.cell(row, "group") for row in sheet.rows}
    for row in sheet.rows:
        id, name = participant_in(sheet, row), sheet.cell(row, "full name")
        group = _group_called(sheet.cell(row, "group"), groups, senders)
        named = [p for p in senders if name and letters_of(p.name) == letters_of(name)]
        # Where there are groups, a submission's number may be a group's, and not a participant's.
        own = [p for p in (named if any(groups) else senders) if p.submitted_as == id]
        own = own or [p for p in named if not p.submitted_as and namesakes[letters_of(name)] == 1]
        if len(own) == 1 and not group:
            person = own[0]
        else:
            person = Person(name or sheet.cell(row, "identifier"), id, group=group)
            people.append(person)
        person.id, person.is_a_participant = id, True
        for each in (person, group or person):
            each.out_of = number_in(sheet.cell(row, "maximum grade")) or 100
        sender, status = group or person, sheet.cell(row, "status")
        sender.lateness = status if re.search(r"\blate\b", status) else sender.lateness
        sender.is_a_draft = bool(sender.submission) and status.startswith(("Draft", "Reopened"))
        enrolled.append(person)
    return enrolled


def _group_called(name: str, groups: set[str], senders: list[Person]) -> Person | None:
    """Return the submission of the group with this name, or None if that is not certain.

    Moodle drops some characters from a folder's name, so only letters and digits are compared,
    unless two groups are then alike.
    """
    alike = [p for p in senders if p.submitted_as and letters_of(p.name) == letters_of(name)]
    if sum(letters_of(other) == letters_of(name) for other in groups) > 1:
        alike = [person for person in alike if person.name == name]
    return alike[0] if name and len(alike) == 1 else None
