"""Unpack and mark one student's submission, and cache the mark."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from tictactoe.errors import InputError, brief
from tictactoe.exercises.assigned_notebooks import Notebook
from tictactoe.files import MEGABYTE, read_text, write_whole
from tictactoe.grading.mark import Mark, no_mark
from tictactoe.grading.one_submission.archives import unpack
from tictactoe.grading.one_submission.program_marks import mark_program
from tictactoe.grading.one_submission.program_or_notebook import (
    handed_in_notebooks,
    notebook_that_counts,
)
from tictactoe.grading.one_submission.workbooks import mark_workbook
from tictactoe.grading.submissions import Submission
from tictactoe.programs.build import build, refuse_bad_python
from tictactoe.programs.embedded_sources import read_pdf
from tictactoe.programs.find_program import CPP_ENDINGS, files_in, find_program
from tictactoe.programs.likeness import is_the_example, very_close_to
from tictactoe.programs.running.runs import CannotStart
from tictactoe.programs.session import session_with


def mark_student(
    student: Submission, kept: Path, is_sandboxed: bool, flags: Sequence[str] = ()
) -> tuple[Mark, bool]:
    """Mark a submission, and return its Mark and whether that was newly made and cached.

    Marks are cached in the folder `kept`, unless the marking itself failed.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder, scratch, record = Path(name, "submission"), Path(name, "scratch"), None
        digest = _digest_of([f"{entry.parts} {entry.size}".encode() for entry in student.entries])
        try:
            scratch.mkdir()
            unpack(student, folder)
            digest = _digest_of_files(folder)
            notebooks = handed_in_notebooks(folder)
            notebook = notebook_that_counts(notebooks, flags, folder, scratch)
            how = f"{is_sandboxed} {notebook and notebook.flag}".encode()
            wanted = kept / f"{_digest_of([digest.encode(), _our_code(), how])}.json"
            with suppress(OSError, ValueError, TypeError):
                return Mark(**json.loads(wanted.read_bytes())), False
            begun = {each.flag: list(each.begun) for each in notebooks if each.begun}
            mark = replace(_mark(notebook, folder, scratch, is_sandboxed), begun=begun)
            mark, record = _with_its_cover(mark, folder), wanted
        except CannotStart as error:
            mark = _not_their_fault(str(error))
        except InputError as error:
            mark = no_mark(str(error).replace(f"{folder}{os.sep}", ""))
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
    """Return a hash of this package's source, for the cache of marks.

    A newer course may mark differently, so it marks everybody again.
    """
    package, kinds = Path(__file__).parents[2], ("py", "html", "txt", "json")
    sources = sorted(path for kind in kinds for path in package.rglob(f"*.{kind}"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()


def _mark(notebook: Notebook | None, folder: Path, scratch: Path, is_sandboxed: bool) -> Mark:
    if notebook:
        return mark_workbook(notebook, is_sandboxed)
    try:
        program = find_program([folder], scratch)
        if is_the_example(program.files[0]):
            return no_mark("This is one of the course's example programs, or a report of one.")
        refuse_bad_python(program)
        built = build(program, scratch, is_sandboxed)
    except CannotStart:
        raise
    except InputError as error:
        return no_mark(str(error).replace(f"{folder}{os.sep}", "").removesuffix(" Name just one."))
    with session_with(built, lambda board: 0, workers=1) as session:
        mark = mark_program(session)
    return replace(mark, close_to=very_close_to(map(Path.read_bytes, program.files)))


def _with_its_cover(mark: Mark, folder: Path) -> Mark:
    """Add to a mark the text in which a partner may be named, and a report's authors.

    That text is each PDF's first page, and the top of each source file.
    """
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
