"""Run the `grade` command: mark a whole class in parallel, and write the marks folder."""

import hashlib
import multiprocessing
import os
import signal
import tempfile
import threading
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tictactoe.display.progress import progress_bar
from tictactoe.errors import InputError
from tictactoe.files import free_name, write_whole
from tictactoe.grading.csv_files import Sheet, number_text
from tictactoe.grading.doubts import raise_doubts
from tictactoe.grading.enrolment import enrol, read_worksheet
from tictactoe.grading.feedback_files import write_feedback
from tictactoe.grading.mark import Mark
from tictactoe.grading.moodle_worksheet import filled_in
from tictactoe.grading.one_submission.marker import mark_student
from tictactoe.grading.pages import teacher_page
from tictactoe.grading.people import Person, find_partners, marks_sheet
from tictactoe.grading.records import (
    KEPT,
    Records,
    changed_marks,
    find_outdated_rulings,
    read_records,
    records_of_an_earlier_release,
    write_records,
)
from tictactoe.grading.row_matching import apply_rulings
from tictactoe.grading.submissions import Submission, submissions_in
from tictactoe.grading.teacher_csv import add_rows, read_teachers_rows
from tictactoe.grading.weights import Options, Scheme, scheme_from
from tictactoe.programs.running.sandbox import why_no_sandbox
from tictactoe.programs.running.usage import cores


@dataclass(frozen=True)
class Summary:
    """What one run of `grade` did: its counts, the files that it wrote and its notes."""

    students: int
    newly_marked: int
    need_a_look: int
    written: list[Path]
    notes: list[str]


def grade(
    source: Path, folder: Path, worksheet: Path | None, options: Options, is_sandboxed: bool
) -> Summary:
    """Mark every submission in `source`, write the results to `folder`, and return a summary."""
    records = read_records(folder)
    scheme = scheme_from(options, records.options if records else {})
    _refuse_what_is_unsafe(source, folder, is_sandboxed)
    notes = _about_kept_options(options, records, folder)
    records = records or records_of_an_earlier_release(folder)
    records.options = {option: list(words) for option, words in scheme.options.items()}
    sheet = read_worksheet(worksheet) if worksheet else None
    read_teachers_rows(folder / "teacher.csv")  # now, so that a typo costs no wait
    students = submissions_in(source, [path.resolve() for path in (folder, worksheet) if path])
    (folder / KEPT).mkdir(parents=True, exist_ok=True)
    outcomes = _mark_all(students, (folder / KEPT).absolute(), is_sandboxed, scheme.flags)

    people = [
        Person(student.name, student.id, student, mark, scheme.total(mark))
        for student, (mark, _) in zip(students, outcomes, strict=True)
    ]
    notes += raise_doubts(people, scheme)
    enrolled = enrol(sheet, people) if sheet else []
    find_partners(people)
    notes += _take_the_teachers_word(people, folder / "teacher.csv", records)
    notes += changed_marks(people, records, folder)
    written = _write_all(people, enrolled, sheet, scheme, folder, records, notes)
    new, looks = sum(is_new for _, is_new in outcomes), sum(p.needs_a_look for p in people)
    return Summary(len(students), new, looks, written, notes)


def _refuse_what_is_unsafe(source: Path, folder: Path, is_sandboxed: bool) -> None:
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


def _about_kept_options(named: Options, records: Records | None, folder: Path) -> list[str]:
    if records is None:
        if not named and (folder / "marks.csv").exists():
            return [f"Note: {folder} has no record of any --weight or --steps, so I used none."]
        return []
    kept = [
        f"--{option} {word}"
        for option, words in records.options.items()
        for word in words
        if option not in named
    ]
    return [f"Note: I kept {' '.join(kept)} from an earlier run."] if kept else []


def _take_the_teachers_word(people: list[Person], path: Path, records: Records) -> list[str]:
    """Apply the overrides in teacher.csv, add rows for new people, and return notes."""
    notes = apply_rulings(read_teachers_rows(path), people)  # it may have been edited meanwhile
    find_outdated_rulings(people, records)
    for person in people:
        if person.is_capped:
            notes.append(
                f"Note: an adjustment of {person.ruling.adjust:+g} takes {person.name} past "
                f"{number_text(person.total or 0)}, so the total stops there."
            )
        if person.has_an_outdated_ruling:
            notes.append(
                f"Note: {person.name} has handed in anew since you wrote their row in {path}, "
                "which still applies. They need a look until you change something in it."
            )
    return notes + add_rows([p for p in people if not (p.has_a_row or p.group)], path)


def _write_all(
    people: list[Person],
    enrolled: list[Person],
    sheet: Sheet | None,
    scheme: Scheme,
    folder: Path,
    records: Records,
    notes: list[str],
) -> list[Path]:
    """Write the marks, the worksheet and the feedback pages, and return the main files' paths.

    What the teacher should know of these files is appended to `notes`.
    """
    sheets = {"marks.csv": marks_sheet(people, scheme)}
    if sheet:
        sheets["worksheet.csv"], about_the_upload = filled_in(sheet, enrolled, people, records)
        notes += about_the_upload
    elif (folder / "worksheet.csv").exists():
        notes.append(f"Note: {folder / 'worksheet.csv'} is old. To renew it, add --worksheet.")
    write_records(records, folder)  # first, so that nothing can be uploaded that they lack
    written = [folder / "class.html", folder / "feedback.zip"]
    for name, data in sheets.items():
        written.append(_write_unless_edited(folder / name, data, sheet.path if sheet else None))
        if written[-1].name != name:
            notes.append(
                f"Note: {folder / name} is yours now, so I left it and wrote {written[-1].name}. "
                "Only what is in teacher.csv counts."
            )
    listed = [person for person in people if person.is_listed]
    has_groups = bool(sheet and any(sheet.cell(row, "group") for row in sheet.rows))
    notes += write_feedback(listed, scheme, folder, has_groups, records)
    write_records(records, folder)
    write_whole(written[0], teacher_page(listed, scheme, notes).encode("utf-8", "replace"))
    return written


def _mark_all(
    students: list[Submission], kept: Path, is_sandboxed: bool, flags: list[str]
) -> list[tuple[Mark, bool]]:
    context = multiprocessing.get_context("spawn")
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        ProcessPoolExecutor(min(cores(), 60), context, _become_a_marker, (scratch,)) as pool,
        progress_bar(len(students), "Marking", "students") as show,
    ):
        try:
            jobs = [pool.submit(mark_student, each, kept, is_sandboxed, flags) for each in students]
            for done, _ in enumerate(as_completed(jobs), start=1):
                show(done)
            return [job.result() for job in jobs]
        except BaseException:
            for marker in multiprocessing.active_children():
                marker.kill()
            raise


def _become_a_marker(scratch: str) -> None:
    """Set up a worker process of the pool, so that it ends with the command and leaves no files."""
    tempfile.tempdir = scratch  # so that a marker that is killed leaves nothing behind
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which ends us

    def leave_with_the_command() -> None:
        command = multiprocessing.parent_process()
        assert command
        command.join()
        os._exit(1)

    threading.Thread(target=leave_with_the_command, daemon=True).start()


def _write_unless_edited(wanted: Path, data: bytes, an_input: Path | None) -> Path:
    """Write a sheet without overwriting one that the teacher has edited, and return its path.

    It takes the first of marks.csv, marks_2.csv, ... that is missing or as we left it.
    """

    def receipt(contents: bytes) -> Path:
        return wanted.parent / KEPT / f"{hashlib.sha256(contents).hexdigest()[:32]}.written"

    def is_as_we_left_it(path: Path) -> bool:
        return receipt(path.read_bytes()).exists() and not (an_input and path.samefile(an_input))

    path = free_name(wanted, is_as_we_left_it)
    receipt(data).touch()
    write_whole(path, data)
    return path
