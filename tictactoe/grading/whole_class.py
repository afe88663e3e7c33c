"""Mark a whole class on all cores, and write what the teacher needs."""

import hashlib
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
from tictactoe.grading.marker import mark_student, read_mark
from tictactoe.grading.pages import student_page, teacher_page
from tictactoe.grading.sheets import filled_in, marks_sheet, read_worksheet
from tictactoe.grading.submissions import Submission, submissions_in
from tictactoe.programs.running.sandbox import why_no_sandbox
from tictactoe.programs.running.usage import cores

KEPT = ".kept"  # in the output folder: each mark, and a digest of each file that we wrote

Outcomes = list[tuple[Mark, Path | None, bool]]


@dataclass(frozen=True)
class Summary:
    students: int
    newly_marked: int
    need_a_look: int
    written: list[Path]
    notes: list[str]


def grade(source: Path, folder: Path, worksheet: Path | None, is_sandboxed: bool) -> Summary:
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
    students = submissions_in(source, [path.resolve() for path in (folder, worksheet) if path])
    (folder / KEPT).mkdir(parents=True, exist_ok=True)
    outcomes = _mark_all(students, (folder / KEPT).absolute(), is_sandboxed)

    marked = [(student, mark) for student, (mark, _, _) in zip(students, outcomes, strict=True)]
    pages = _write_feedback(students, outcomes, folder)
    write_whole(
        folder / "class.html",
        teacher_page([(*pair, page) for pair, page in zip(marked, pages, strict=True)]).encode(
            "utf-8"
        ),
    )
    sheets = {"marks.csv": marks_sheet(marked)}
    notes: list[str] = []
    if sheet:
        sheets["worksheet.csv"], notes = filled_in(sheet, marked)
    written = [folder / "class.html", folder / "feedback.zip"]
    for name, data in sheets.items():
        written.append(_write_unless_edited(folder / name, data, worksheet))
        if written[-1].name != name:
            notes.append(
                f"Note: {folder / name} is yours now, so I left it and wrote {written[-1].name}."
            )
    new = sum(is_new and record is not None for _, record, is_new in outcomes)
    return Summary(len(students), new, sum(mark.needs_a_look for _, mark in marked), written, notes)


def _mark_all(students: list[Submission], kept: Path, is_sandboxed: bool) -> Outcomes:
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


def _write_feedback(students: list[Submission], outcomes: Outcomes, folder: Path) -> list[str]:
    """One at a time, so that a big class takes no more memory. Give each page's path."""
    (folder / "feedback").mkdir(exist_ok=True)
    pages: dict[str, str] = {}  # by their lower-case names, as Windows and macOS compare them
    with zipfile.ZipFile(folder / "feedback.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for student, (mark, record, _) in zip(students, outcomes, strict=True):
            html = student_page(student, read_mark(record) if record else mark).encode(
                "utf-8", "replace"
            )
            stem = "_".join(safe_parts(f"{student.name} {student.id}".strip())).lstrip(".")
            page = f"feedback/{stem}.html"
            page = f"feedback/{stem} ({len(pages)}).html" if page.lower() in pages else page
            pages[page.lower()] = page
            (folder / page).write_bytes(html)
            archive.writestr(student.upload_name, html)
    return list(pages.values())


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
