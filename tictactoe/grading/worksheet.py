"""A copy of Moodle's grading worksheet, with today's grades and comments in it."""

from collections.abc import Iterator

from tictactoe.errors import brief
from tictactoe.grading.moodle_comments import as_a_cell, gist_of, holds, made_in_moodle
from tictactoe.grading.people import Person, Ruling
from tictactoe.grading.records import Records
from tictactoe.grading.sheets import Sheet, csv_file, number_in


def filled_in(
    sheet: Sheet, enrolled: list[Person], people: list[Person], records: Records
) -> tuple[bytes, list[str]]:
    """The worksheet, and notes for the teacher. What it holds is added to the records."""
    may_be_stale = any(records.grades.values()) or any(records.comments.values())
    rows, notes = [], []
    for old, person in zip(sheet.rows, enrolled, strict=True):
        new = old + [""] * (len(sheet.headings) - len(old))
        said = [
            *_fill_in_grade(sheet, new, person, records),
            *_fill_in_comment(sheet, new, person, records),
        ]
        if sheet.cell(old, "grade can be changed").lower() == "no":
            said, new = [*_what_is_locked_out(sheet, old, new, person)], old
        rows.append(new + [""] * (len(sheet.headings) - len(new)))
        notes += said
    placed = {*enrolled, *(person.group for person in enrolled)}
    for person in people:
        if person not in placed and (person.submission or person.ruling != Ruling()):
            notes.append(f"the worksheet has no row for {person.label}")
    if may_be_stale:
        notes.append(
            f"if you have uploaded anything since you downloaded {sheet.path.name}, Moodle will "
            "skip these grades: download it afresh and run again, or tick the upload's box that "
            "allows updating records that were modified more recently"
        )
    return csv_file([sheet.headings, *rows]), [f"Note: {note}." for note in notes]


def _fill_in_grade(sheet: Sheet, row: list[str], person: Person, records: Records) -> Iterator[str]:
    column, old = sheet.column("grade") or 0, sheet.cell(row, "grade")
    written = records.grades.setdefault(person.id, [])
    if person.total is None:
        if written and number_in(old) in (*written, None):
            row[column] = ""
            yield (
                f"{person.name} has no mark now, and an upload never clears one: if Moodle has an "
                "earlier grade or page of ours, remove it there"
            )
        return
    row[column] = new = f"{person.total * person.out_of / 100:.2f}"
    written += {float(new)} - {*written}
    if old and number_in(old) != float(new):
        yield f"the grade of {person.name} goes from {old} to {new}"
    if not float(new):
        yield f"Moodle may skip a grade of zero, so see that {person.name} gets it"


def _fill_in_comment(
    sheet: Sheet, row: list[str], person: Person, records: Records
) -> Iterator[str]:
    column, ours = sheet.column("feedback comments"), person.comment
    if column is None:
        if ours:
            yield f"the worksheet has no Feedback comments, so it lacks yours for {person.name}"
        return
    written = records.comments.setdefault(person.id, [])
    theirs = made_in_moodle(row[column], written)
    for withdrawn in dict.fromkeys(comment for _, comment in written if comment != ours):
        if holds(theirs, withdrawn):
            yield (
                f"the comment for {person.name} was edited in Moodle, so I left "
                f"{brief(withdrawn)} in it: remove that there"
            )
    ours = "" if holds(theirs, ours) else ours
    row[column] = as_a_cell(theirs, ours)
    if ours and (theirs, ours) not in map(tuple, written):
        written.append((theirs, ours))


def _what_is_locked_out(
    sheet: Sheet, old: list[str], new: list[str], person: Person
) -> Iterator[str]:
    if number_in(sheet.cell(old, "grade")) != number_in(grade := sheet.cell(new, "grade")):
        yield f"the grade of {person.name} is locked, so it is not set to {grade or 'none'}"
    if len({gist_of(sheet.cell(row, "feedback comments")) for row in (old, new)}) > 1:
        yield f"the grade of {person.name} is locked, so their comment cannot be changed"
