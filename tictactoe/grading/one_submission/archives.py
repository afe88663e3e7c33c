"""Copy one student's files to a folder of their own, and open any zips among them."""

import functools
import shutil
import zipfile
from collections.abc import Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tictactoe.errors import InputError
from tictactoe.files import safe_parts
from tictactoe.grading.submissions import Entry, Submission, entries_in

MOST_UNPACKED = 100_000_000  # bytes, for one student
MOST_FILES = 2_000
DEEPEST_ZIP = 3
DEEPEST_FOLDER = 20


class Refused(InputError):
    """Raised for a submission that is too big, too deeply nested or damaged."""


@dataclass
class _Room:
    """The bytes and the number of files that one submission may still unpack."""

    size: int = MOST_UNPACKED
    files: int = MOST_FILES

    def take(self, entries: Sequence[Entry]) -> None:
        # A zip may lie about a size, but zipfile never reads past the size that it states.
        self.size -= sum(entry.size for entry in entries)
        self.files -= len(entries)
        if self.size < 0 or self.files < 0:
            raise Refused(
                f"It is too big: unpacked, a submission may have {MOST_UNPACKED // 10**6} MB "
                f"and {MOST_FILES:,} files."
            )
        if any(len(entry.parts) > DEEPEST_FOLDER for entry in entries):
            raise Refused(f"It has folders more than {DEEPEST_FOLDER} deep.")


def unpack(student: Submission, folder: Path) -> None:
    folder.mkdir()
    try:
        _copy(student.source, student.entries, folder, _Room(), depth=0)
    except InputError:
        raise
    except Exception as error:  # a damaged or locked zip can fail in any way
        raise Refused(
            f"It cannot be unpacked ({type(error).__name__}): is it damaged or locked?"
        ) from None


def _copy(source: Path, entries: Sequence[Entry], folder: Path, room: _Room, depth: int) -> None:
    room.take(entries)
    copies = []
    with ExitStack() as stack:
        archive = None if source.is_dir() else stack.enter_context(_opened(source, depth))
        for entry in entries:
            copy = folder.joinpath(*safe_parts("/".join(entry.parts)))
            copy.parent.mkdir(parents=True, exist_ok=True)
            original = archive.open(entry.member) if archive else (source / entry.member).open("rb")
            with original, copy.open("wb") as file:
                shutil.copyfileobj(original, file)
            copies.append(copy)
    for inner in [copy for copy in dict.fromkeys(copies) if copy.suffix.lower() == ".zip"]:
        if depth == DEEPEST_ZIP:
            raise Refused(f"It has zips inside zips more than {DEEPEST_ZIP} deep.")
        with zipfile.ZipFile(inner) as archive:
            files = [entry for entry in entries_in(archive) if entry.size >= 0]
        _copy(inner, files, inner.with_name(f"{inner.stem} unzipped"), room, depth + 1)
        inner.unlink()


def _opened(source: Path, depth: int) -> Any:
    return nullcontext(_class_zip(source)) if depth == 0 else zipfile.ZipFile(source)


@functools.lru_cache(maxsize=1)
def _class_zip(source: Path) -> zipfile.ZipFile:
    """Open the zip of the whole class, and keep it open for later calls.

    Reading its index again for each student would be slow in a big class.
    """
    return zipfile.ZipFile(source)
