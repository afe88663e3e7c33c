"""List each student's submission, in Moodle's zip, the same unpacked, or a plain folder."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tictactoe.errors import InputError
from tictactoe.programs.find_program import CLUTTER

MOODLE_NAME = re.compile(
    r"(?P<prefix>(?P<name>[^_]*)_(?:(?P<id>\d*)_)?assignsubmission_)(?:file|onlinetext)(?P<rest>_.*)?"
)


@dataclass(frozen=True)
class Entry:
    """One file or folder among the submissions."""

    parts: tuple[str, ...]  # its path
    size: int
    member: str  # its name in the zip, or its path from the folder


@dataclass(frozen=True)
class Submission:
    """The files that one student or group handed in, with their name and Moodle's id."""

    name: str
    id: str  # Moodle's number for the participant, or ""
    upload_name: str  # for their feedback in the zip that Moodle takes, or ""
    source: Path
    entries: tuple[Entry, ...] = ()


def submissions_in(source: Path, leaving_out: Collection[Path] = ()) -> list[Submission]:
    if source.is_dir():
        entries = list(_in_a_folder(source, leaving_out))
    else:
        try:
            with zipfile.ZipFile(source) as archive:
                entries = entries_in(archive)
        except zipfile.BadZipFile:
            raise InputError(
                f"{source} is not a zip or a folder: give Moodle's download, like class.zip."
            ) from None
    found: dict[tuple[str, str], Submission] = {}
    for entry in _without_a_wrapper(entries, is_a_zip=not source.is_dir()):
        student, parts = _owner(entry.parts, source)
        student = found.get((student.name, student.id), student)
        is_a_file = bool(parts) and entry.size >= 0
        more = (replace(entry, parts=parts),) if is_a_file else ()
        found[student.name, student.id] = replace(student, entries=student.entries + more)
    if not found:
        raise InputError(
            f"{source} holds no submissions: it needs a file or folder for each student."
        )
    return sorted(found.values(), key=lambda student: (student.name.casefold(), student.id))


def entries_in(archive: zipfile.ZipFile) -> list[Entry]:
    """List the files and folders in a zip, without clutter such as __MACOSX.

    A folder has a size of -1. It is listed so that a student with an empty one is not lost.
    """
    entries = []
    for member in archive.infolist():
        name = member.filename
        if not member.flag_bits & 0x800:  # not marked as UTF-8, though it usually is
            with suppress(UnicodeError):
                name = name.encode("cp437").decode("utf-8")
        parts = tuple(part for part in re.split(r"[/\\]", name) if part.strip("."))
        if parts and not _is_clutter(parts):
            entries.append(
                Entry(parts, -1 if member.is_dir() else member.file_size, member.filename)
            )
    return entries


def _is_clutter(parts: Sequence[str]) -> bool:
    is_litter = parts[-1].lower() in ("thumbs.db", "desktop.ini")
    return is_litter or any(CLUTTER.fullmatch(p) and not MOODLE_NAME.fullmatch(p) for p in parts)


def _in_a_folder(folder: Path, leaving_out: Collection[Path]) -> Iterator[Entry]:
    for parent, folders, files in os.walk(folder):
        for name in sorted(folders + files):
            path = Path(parent, name)
            parts = path.relative_to(folder).parts
            if _is_clutter(parts) or path.resolve() in leaving_out:
                folders[:] = [other for other in folders if other != name]
            else:  # a link could lead to anything of the teacher's, so it counts as empty
                size = path.stat().st_size if path.is_file() and not path.is_symlink() else -1
                yield Entry(parts, size, str(path.relative_to(folder)))


def _without_a_wrapper(entries: list[Entry], is_a_zip: bool) -> list[Entry]:
    """Strip the one extra folder that zipping or unpacking often puts round all the entries."""
    tops = {entry.parts[0] for entry in entries}
    inside = [replace(entry, parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
    if len(tops) != 1 or MOODLE_NAME.fullmatch(tops.pop()) or not inside:
        return entries
    return inside if is_a_zip or any(MOODLE_NAME.fullmatch(e.parts[0]) for e in inside) else entries


def without_endings(file: str) -> str:
    """Return a file's name without an extension such as .py, .zip or .cpp.txt."""
    return re.sub(r"(?i)\.(py|cpp|cc|cxx|h|ipynb|pdf|zip|txt|docx?)(\.txt)?$", "", file)


def _owner(parts: tuple[str, ...], source: Path) -> tuple[Submission, tuple[str, ...]]:
    """Return the student that a path belongs to, and the path within their own submission."""
    top = unicodedata.normalize("NFC", parts[0]).encode("utf-8", "replace").decode("utf-8")
    moodle = MOODLE_NAME.fullmatch(top)
    if not moodle:
        name = without_endings(top) if len(parts) == 1 else top
        return Submission(name, "", "", source), parts[1:] or parts
    rest = moodle["rest"] or ""
    is_flat = len(rest) > 1
    upload_name = f"{moodle['prefix']}file{'_' if is_flat else rest + '/'}feedback.html"
    student = Submission(moodle["name"], moodle["id"] or "", upload_name.lstrip(".~ "), source)
    return student, ((rest[1:],) if is_flat else ()) + parts[1:]
