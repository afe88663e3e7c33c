"""Mark one student."""

import hashlib
import json
import os
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from tictactoe.errors import InputError, brief
from tictactoe.files import MEGABYTE, read_text, write_whole
from tictactoe.grading.mark import Mark, no_mark
from tictactoe.grading.marking.archives import unpack
from tictactoe.grading.marking.program_marks import mark_program
from tictactoe.grading.marking.workbooks import mark_workbook
from tictactoe.grading.submissions import Submission
from tictactoe.notation.cells import listed
from tictactoe.programs.build import DoesNotBuild, build
from tictactoe.programs.containers import NoProgram, own_tasks_in, read_pdf
from tictactoe.programs.example import is_the_example
from tictactoe.programs.finding import (
    CPP_ENDINGS,
    Language,
    Program,
    SeveralPrograms,
    files_in,
    find_program,
)
from tictactoe.programs.running.runs import CannotStart
from tictactoe.programs.session import session_with

SAVED_BY_THE_COURSE = re.compile("my_(assignment|game|player|connect_four|self_taught_four)")


def mark_student(student: Submission, kept: Path, is_sandboxed: bool) -> tuple[Mark, bool]:
    """The mark, and whether it is new. It is kept under `kept`, unless marking itself failed."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder, scratch, record = Path(name, "submission"), Path(name, "scratch"), None
        digest = _digest_of([f"{entry.parts} {entry.size}".encode() for entry in student.entries])
        try:
            scratch.mkdir()
            unpack(student, folder)
            digest = _digest_of_files(folder)
            wanted = (
                kept / f"{_digest_of([digest.encode(), _our_code(), bytes([is_sandboxed])])}.json"
            )
            with suppress(OSError, ValueError, TypeError):
                return Mark(**json.loads(wanted.read_bytes())), False
            mark, record = _with_its_cover(_mark(folder, scratch, is_sandboxed), folder), wanted
        except CannotStart as error:
            mark = _not_their_fault(str(error))
        except InputError as error:
            mark = no_mark(str(error))
        except (Exception, SystemExit) as error:  # one odd submission must not stop a class
            mark = _not_their_fault(f"Marking it failed ({brief(error)}).")
        try:  # on a full disk, a right program can seem to fail in any way
            Path(name, "room").write_bytes(bytes(5 * MEGABYTE))
        except OSError as error:
            why = f"This machine cannot write to its temporary folder: {error.strerror}."
            mark, record = _not_their_fault(why), None
    mark = replace(mark, digest=digest)
    if record:
        write_whole(record, json.dumps(vars(mark)).encode("ascii"))
    return mark, bool(record)


def _not_their_fault(why: str) -> Mark:
    return no_mark(f"It is not marked yet, and the next run will try again. {why}")


def _digest_of(pieces: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in pieces)).hexdigest()[:32]


def _digest_of_files(folder: Path) -> str:
    files = files_in(folder)
    names = [os.fsencode(file.relative_to(folder).as_posix()) for file in files]
    return _digest_of(chain(names, map(Path.read_bytes, files)))


@cache
def _our_code() -> bytes:
    """A newer course may mark differently, so it marks everybody again."""
    package = Path(__file__).parents[2]
    sources = sorted(path for kind in ("py", "html", "txt") for path in package.rglob(f"*.{kind}"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()


def _mark(folder: Path, scratch: Path, is_sandboxed: bool) -> Mark:
    try:
        if workbook := _the_workbook(folder):
            return mark_workbook(workbook, is_sandboxed)
        program = find_program([folder], scratch)
        if is_the_example(program):
            return no_mark("This is one of the course's example programs, or a report of one.")
        _refuse_bad_python(program)
        built = build(program, scratch, is_sandboxed)
    except CannotStart:
        raise
    except InputError as error:
        return no_mark(str(error).replace(f"{folder}{os.sep}", "").removesuffix(" Name just one."))
    with session_with(built, lambda board: 0, workers=1) as session:
        return mark_program(session)


def _the_workbook(folder: Path) -> Path | None:
    """Its export, and the programs that the course saves, may come with it. Any other makes two."""
    workbooks, sources = [], []
    for file in files_in(folder):
        with suppress(NoProgram):
            if own_tasks_in(file):
                workbooks.append(file)
        if file.suffix.lower() in (".py", *CPP_ENDINGS) and not SAVED_BY_THE_COURSE.match(
            file.name
        ):
            sources.append(file)
    others = [file for file in sources if file.stem not in [book.stem for book in workbooks]]
    if workbooks and len(workbooks + others) > 1:
        names = listed([file.name for file in (workbooks + others)[:6]], "and")
        raise SeveralPrograms(f"There is more than one program in submission: {names}.")
    return workbooks[0] if workbooks else None


def _with_its_cover(mark: Mark, folder: Path) -> Mark:
    """A partner would be named on a PDF's first page, or at the top of a source."""
    covers, authors = [], ""
    for file in files_in(folder)[:20]:
        with suppress(InputError):
            if file.suffix.lower() == ".pdf":
                pdf = read_pdf(file, most_pages=1)
                covers += [page[:1500] for page in pdf.pages]
                authors = pdf.authors if pdf.attached else authors
            elif file.suffix.lower() in (".py", ".txt", *CPP_ENDINGS):
                covers.append(read_text(file)[:600])
    return replace(mark, cover="\n".join(covers), authors=authors)


def _refuse_bad_python(program: Program) -> None:
    for file in program.files if program.language is Language.PYTHON else ():
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(file.read_bytes(), file.name, "exec")
        except SyntaxError as error:
            raise DoesNotBuild(
                f"{file.name} does not build: line {error.lineno}, {error.msg}."
            ) from None
        except (ValueError, RecursionError, MemoryError):
            raise DoesNotBuild(f"{file.name} does not build: Python cannot read it.") from None
