"""Mark a whole class on all cores, and write what the teacher needs."""

import hashlib
import io
import multiprocessing
import os
import signal
import tempfile
import threading
import zipfile
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tictactoe.display.progress import progress_bar
from tictactoe.errors import InputError
from tictactoe.files import free_name, safe_parts, write_whole
from tictactoe.grading.mark import Mark
from tictactoe.grading.marking.marker import mark_student
from tictactoe.grading.pages import student_page, teacher_page
from tictactoe.grading.people import Person, find_partners, marks_sheet
from tictactoe.grading.scheme import Scheme
from tictactoe.grading.submissions import Submission, submissions_in
from tictactoe.grading.teachers_word import apply_rulings, read_rulings
from tictactoe.grading.worksheet import enrol, filled_in, read_worksheet
from tictactoe.programs.running.sandbox import why_no_sandbox
from tictactoe.programs.running.usage import cores

KEPT = ".kept"  # in the output folder: each mark, and a digest of each file that we wrote


@dataclass(frozen=True)
class Summary:
    students: int
    newly_marked: int
    need_a_look: int
    written: list[Path]
    notes: list[str]


def grade(
    source: Path, folder: Path, worksheet: Path | None, scheme: Scheme, is_sandboxed: bool
) -> Summary:
    if is_sandboxed and (why := why_no_sandbox()):
        raise InputError(
            f"There is no sandbox here, because {why}: to run students' programs with your own "
            "rights anyway, add --no-sandbox."
        )
    if (
        source.resolve().is_relative_to(folder.resolve() / "feedback")
        or source.resolve() == folder.resolve()
    ):
        raise InputError(
            f"The marks cannot go into {folder}, which holds the submissions: use -o marks."
        )
    sheet = read_worksheet(worksheet) if worksheet else None
    read_rulings(folder / "teacher.csv")  # now, so that a typo costs no wait
    students = submissions_in(source, [path.resolve() for path in (folder, worksheet) if path])
    (folder / KEPT).mkdir(parents=True, exist_ok=True)
    outcomes = _mark_all(students, (folder / KEPT).absolute(), is_sandboxed)

    people = [
        Person(student.name, student.id, student, mark, scheme.total(mark))
        for student, (mark, _) in zip(students, outcomes, strict=True)
    ]
    owners = enrol(sheet, people) if sheet else []
    find_partners(people)
    rulings = read_rulings(folder / "teacher.csv")  # it may have been edited meanwhile
    notes = apply_rulings(rulings, people, folder / "teacher.csv")
    sheets = {}
    if sheet:
        sheets["worksheet.csv"], more_notes = filled_in(sheet, owners, people)
        notes += more_notes
    elif (folder / "worksheet.csv").exists():
        notes.append(f"Note: {folder / 'worksheet.csv'} is old. To renew it, add --worksheet.")
    written = [folder / "class.html", folder / "feedback.zip"]
    for name, data in ({"marks.csv": marks_sheet(people, scheme)} | sheets).items():
        written.append(_write_unless_edited(folder / name, data, worksheet))
        if written[-1].name != name:
            notes.append(
                f"Note: {folder / name} is yours now, so I left it and wrote {written[-1].name}. "
                "Only what is in teacher.csv counts."
            )
    people = [person for person in people if person.is_listed]
    _write_feedback(people, scheme, folder)
    write_whole(written[0], teacher_page(people, scheme, notes).encode("utf-8", "replace"))
    new, looks = sum(is_new for _, is_new in outcomes), sum(p.needs_a_look for p in people)
    return Summary(len(students), new, looks, written, notes)


def _mark_all(
    students: list[Submission], kept: Path, is_sandboxed: bool
) -> list[tuple[Mark, bool]]:
    context = multiprocessing.get_context("spawn")
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        ProcessPoolExecutor(min(cores(), 60), context, _become_a_marker, (scratch,)) as pool,
        progress_bar(len(students), "Marking", "students") as show,
    ):
        try:
            jobs = [pool.submit(mark_student, student, kept, is_sandboxed) for student in students]
            for done, _ in enumerate(as_completed(jobs), start=1):
                show(done)
            return [job.result() for job in jobs]
        except BaseException:
            for marker in multiprocessing.active_children():
                marker.kill()
            raise


def _become_a_marker(scratch: str) -> None:
    tempfile.tempdir = scratch  # so that a marker that is killed leaves nothing behind
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which ends us

    def leave_with_the_command() -> None:
        command = multiprocessing.parent_process()
        assert command
        command.join()
        os._exit(1)

    threading.Thread(target=leave_with_the_command, daemon=True).start()


def _write_feedback(people: list[Person], scheme: Scheme, folder: Path) -> None:
    (folder / "feedback").mkdir(exist_ok=True)
    stems: set[str] = set()  # in lower case, as Windows and macOS compare them
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for person in people:
            html = student_page(person, scheme).encode("utf-8", "replace")
            stem = "_".join(safe_parts(f"{person.name} {person.id}".strip())).lstrip(".")
            stem = f"{stem} ({len(stems)})" if stem.lower() in stems else stem
            stems.add(stem.lower())
            write_whole(folder / "feedback" / f"{stem}.html", html)
            if person.submission:
                archive.writestr(person.submission.upload_name, html)
            elif person.id and person.total is not None:
                name = "".join(safe_parts(person.name)).replace("_", " ")
                archive.writestr(f"{name}_{person.id}_assignsubmission_file/feedback.html", html)
    write_whole(folder / "feedback.zip", packed.getvalue())


def _write_unless_edited(wanted: Path, data: bytes, an_input: Path | None) -> Path:
    """Write to the first of marks.csv, marks_2.csv, ... that is missing or as we left it."""

    def receipt(contents: bytes) -> Path:
        return wanted.parent / KEPT / f"{hashlib.sha256(contents).hexdigest()[:32]}.written"

    def is_as_we_left_it(path: Path) -> bool:
        return receipt(path.read_bytes()).exists() and not (an_input and path.samefile(an_input))

    path = free_name(wanted, is_as_we_left_it)
    receipt(data).touch()
    write_whole(path, data)
    return path
