"""Fill in a copy of Moodle's grading worksheet with this run's grades and comments."""

from collections.abc import Iterator

from tictactoe.errors import brief
from tictactoe.grading.csv_files import Sheet, csv_file, number_in
from tictactoe.grading.moodle_comments import as_a_cell, as_shown, holds, made_in_moodle
from tictactoe.grading.people import Person, Ruling
from tictactoe.grading.records import Records
from tictactoe.notation.cells import listed

COMMENTS = "feedback comments"


def filled_in(
    sheet: Sheet, enrolled: list[Person], people: list[Person], records: Records
) -> tuple[bytes, list[str]]:
    """Return the worksheet with grades and comments filled in, and notes for the teacher.

    What it holds is added to the records, since it may be uploaded.
    """
    may_be_stale = any(records.grades.values()) or any(records.comments.values())
    rows, notes = [], list[str]()
    for old, person in zip(sheet.rows, enrolled, strict=True):
        new = old + [""] * (len(sheet.headings) - len(old))
        notes += _fill_in_grade(sheet, new, person, records)
        notes += _fill_in_comment(sheet, new, person, records)
        rows.append((person, old, new))
    table, flattened = _sparing_comments(sheet, rows, records)
    if flattened:
        notes.append(
            f"the comments that Moodle has for {listed(flattened, 'and')} will lose any "
            "paragraphs, links and pictures, unless you first delete the column Feedback comments"
        )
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
    return csv_file(table), [f"Note: {note}." for note in notes]


def _sparing_comments(
    sheet: Sheet, rows: list[tuple[Person, list[str], list[str]]], records: Records
) -> tuple[list[list[str]], list[str]]:
    """Return the table to upload, cut so that it disturbs as few of Moodle's comments as it can.

    Also return the names of those whose comments it will still make into plain text. Moodle may
    hold anything that an earlier worksheet of ours did, even if this download does not.
    """
    table, flattened, needs_the_column = [sheet.headings], [], False
    for person, old, new in rows:
        comments = {as_shown(sheet.cell(row, COMMENTS)) for row in (old, new)}
        comments |= {as_shown(as_a_cell(*both)) for both in records.comments.get(person.id, ())}
        grades = {number_in(sheet.cell(row, "grade")) for row in (old, new)}
        needs_the_column |= len(comments) > 1
        if not sheet.cell(old, COMMENTS):
            table.append(new)
        elif len(comments) > 1 or len({*grades, *records.grades[person.id]}) > 1:
            table.append(new)
            flattened.append(person.name)
    if needs_the_column:
        return table, flattened
    kept = [at for at in range(len(sheet.headings)) if at != sheet.column(COMMENTS)]
    return [[row[at] for at in kept] for row in (sheet.headings, *(new for *_, new in rows))], []


def _fill_in_grade(sheet: Sheet, row: list[str], person: Person, records: Records) -> Iterator[str]:
    """Put a person's grade in their row of the worksheet, and yield notes for the teacher."""
    column, old = sheet.column("grade") or 0, sheet.cell(row, "grade")
    written = records.grades.setdefault(person.id, [])
    new = "" if person.total is None else f"{person.total * person.out_of / 100:.2f}"
    if sheet.cell(row, "grade can be changed").lower() == "no":
        if number_in(old) != number_in(new) and (new or number_in(old) in written):
            yield f"the grade of {person.name} is locked, so it is not set to {new or 'none'}"
        return
    if not new:
        if written and number_in(old) in (*written, None):
            row[column] = ""
            yield (
                f"{person.name} has no mark now, and an upload never clears one: if Moodle has an "
                "earlier grade or page of ours, remove it there"
            )
        return
    row[column] = new
    written += {float(new)} - {*written}
    if old and number_in(old) != float(new):
        yield f"the grade of {person.name} goes from {old} to {new}"
    if not float(new):
        yield f"Moodle may skip a grade of zero, so see that {person.name} gets it"


def _fill_in_comment(
    sheet: Sheet, row: list[str], person: Person, records: Records
) -> Iterator[str]:
    """Put the teacher's comment in a row of the worksheet, and yield notes for the teacher."""
    column, ours = sheet.column(COMMENTS), person.comment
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
