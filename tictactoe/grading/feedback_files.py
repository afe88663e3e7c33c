"""Write each student's feedback page, to a folder and to the zip that is uploaded to Moodle."""

import io
import zipfile
from pathlib import Path

from tictactoe.files import safe_parts, write_whole
from tictactoe.grading.pages import student_page
from tictactoe.grading.people import Person
from tictactoe.grading.records import Records
from tictactoe.grading.weights import Scheme
from tictactoe.notation.cells import listed


def write_feedback(
    people: list[Person], scheme: Scheme, folder: Path, has_groups: bool, records: Records
) -> list[str]:
    """Write everybody's feedback page and feedback.zip, and return notes for the teacher."""
    pages: dict[str, str] = {}  # by their names in lower case, as Windows and macOS compare them
    packed, left_out = io.BytesIO(), []
    (folder / "feedback").mkdir(exist_ok=True)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for person in people:
            html = student_page(person, scheme).encode("utf-8", "replace")
            stem = "_".join(safe_parts(person.label)).lstrip(".")
            stem = f"{stem} ({len(pages)})" if stem.lower() in pages else stem
            pages[stem.lower()] = f"{stem}.html"
            write_whole(folder / "feedback" / f"{stem}.html", html)
            if not person.submission and person.total is None and not person.comment:
                continue  # only the teacher needs to know of them
            if name := _name_in_the_zip(person, has_groups):
                archive.writestr(name, html)
            else:
                left_out.append(person.label)
    write_whole(folder / "feedback.zip", packed.getvalue())
    for old in records.pages:
        if old.removesuffix(".html").lower() not in pages:
            (folder / "feedback" / Path(old).name).unlink(missing_ok=True)
    records.pages = list(pages.values())
    note = (
        "Note: I know of no number by which Moodle would give these their own pages, so those are "
        f"in {folder / 'feedback'} and not in the zip: {listed(left_out or ['nobody'], 'and')}."
    )
    return [note] if left_out else []


def _name_in_the_zip(person: Person, has_groups: bool) -> str:
    """Return the path in the zip by which Moodle gives a person their page, or "" for none.

    Only a number that came from Moodle is trusted. With groups, it takes each for a group's.
    """
    if person.submission and person.submitted_as:
        return person.submission.upload_name
    if has_groups or not person.is_a_participant:
        return ""
    name = "".join(safe_parts(person.name)).replace("_", " ").lstrip(".~ ") or "Participant"
    return f"{name}_{person.id}_assignsubmission_file/feedback.html"
