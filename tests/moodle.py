"""A small model of Moodle's assignment: its worksheet, and its upload of feedback files."""

import csv
import html
import io
import re
import zipfile
from dataclasses import dataclass, field

HEADINGS = ["Identifier", "Full name", "Group", "Status", "Grade", "Maximum grade"]
HEADINGS += ["Grade can be changed", "Last modified (grade)", "Feedback comments"]


@dataclass
class Participant:
    name: str
    id: int
    group: tuple[str, int] | None = None
    grade: float | None = None
    comment: str = ""  # HTML
    page: str = ""
    is_locked: bool = False
    modified: int = 0

    @property
    def shown(self):
        return html.unescape(re.sub("<[^>]*>", "", self.comment))


@dataclass
class Moodle:
    participants: list[Participant]
    decodes_entities: bool = True  # in its download; its source could be read either way
    clock: int = field(default=0, init=False)

    def download(self):
        text = io.StringIO()
        sheet = csv.writer(text)
        sheet.writerow(HEADINGS)
        for p in self.participants:
            grade = "" if p.grade is None else f"{p.grade:.2f}"
            comment = p.shown if self.decodes_entities else re.sub("<[^>]*>", "", p.comment)
            who = [f"Participant {p.id}", p.name, p.group[0] if p.group else "", "Submitted"]
            state = ["20.00", "No" if p.is_locked else "Yes", p.modified]
            sheet.writerow([*who, grade, *state, comment])
        return text.getvalue()

    def touch(self, participant):
        self.clock += 1
        participant.modified = self.clock

    def upload_worksheet(self, text, is_ticked=False):
        for row in csv.DictReader(io.StringIO(text)):
            [p] = [p for p in self.participants if row["Identifier"] == f"Participant {p.id}"]
            is_stale = p.modified > int(row["Last modified (grade)"])
            if is_stale and not is_ticked:
                continue
            grade = p.grade if p.is_locked else float(row["Grade"] or 0) or p.grade
            new = grade, row.get("Feedback comments", p.comment)
            if new != (p.grade, p.comment):
                p.grade, p.comment = new
                self.touch(p)

    def upload_zip(self, path):
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                number = int(re.match(r"[^.~_][^_]*_(\d+)_assignsubmission_file", name)[1])
                owners = [
                    p for p in self.participants if number == (p.group[1] if p.group else p.id)
                ]
                assert owners, name
                for p in owners:
                    p.page = archive.read(name).decode()
                    self.touch(p)
