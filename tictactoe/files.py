"""Read users' files in any usual encoding, and write files without losing what was there."""

import logging
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import decode_source
from pathlib import Path

from tictactoe.errors import InputError

MEGABYTE = 1_000_000
NARROW = ["utf-8", "windows-1252", "latin-1"]  # tried in turn


def read_bytes(path: Path, megabytes: int) -> bytes:
    """Return a file's bytes, or raise InputError if it is unreadable or over this size."""
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except OSError as error:
        raise InputError(f"I cannot read {path}: {error.strerror}.") from None
    if len(data) > megabytes * MEGABYTE:
        raise InputError(f"{path} is over {megabytes} MB, which is too big: is it the right file?")
    return data


def read_text(path: Path, megabytes: int = 1) -> str:
    return text_and_encoding(path, megabytes)[0].replace("\r\n", "\n").replace("\r", "\n")


def text_and_encoding(path: Path, megabytes: int) -> tuple[str, str]:
    from bs4 import UnicodeDammit  # only now, because it is slow to load

    logging.getLogger("bs4").setLevel(logging.ERROR)  # or it complains of an empty file
    data = read_bytes(path, megabytes)
    encodings = NARROW
    if b"\0" in data:  # only UTF-16 has zero bytes
        encodings = ["utf-16be" if data.startswith(b"\0") else "utf-16le", *NARROW]
    read = UnicodeDammit(data, user_encodings=encodings)
    if read.unicode_markup is None or "\0" in read.unicode_markup:
        raise InputError(f"{path} is not a text file: save it as plain text, or a sheet as CSV.")
    return read.unicode_markup, read.original_encoding or "utf-8"


def read_source(path: Path) -> str:
    """Return the text of a source file, in the encoding that a Python file declares.

    Other languages declare none, so their encoding is detected.
    """
    if path.suffix.lower() != ".py":
        return read_text(path)
    try:
        return decode_source(read_bytes(path, megabytes=1))
    except (SyntaxError, UnicodeError):
        raise InputError(f"Python cannot read the text of {path.name}: save it as UTF-8.") from None


def runnable_bytes(source: Path) -> bytes:
    """Return a source file's bytes as UTF-8, unless it declares another encoding to Python."""
    text, encoding = text_and_encoding(source, megabytes=1)
    is_declared = re.match(r"(?i)(.*\n)?#.*coding[:=] *(?!utf)\w", text)
    if encoding == "utf-8" or is_declared:
        return source.read_bytes()
    # Half of a Japanese or Chinese letter can read as a \, which would join two lines.
    return re.sub(r"(?m)(?<=[^\x00-\x7f])\\(?=\r?$)", "", text).encode("utf-8")


def separator_in(line: str) -> str:
    """Return the separator of a line of CSV: whichever of tab, semicolon and comma is commonest.

    Spreadsheets use any of the three, by the language that they are set to.
    """
    return max("\t;,", key=line.count)


@contextmanager
def _written_beside(path: Path, data: bytes) -> Iterator[Path]:
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        unfinished.write_bytes(data)
        if path.is_file():  # marks that were made private stay so
            shutil.copymode(path, unfinished)
        yield unfinished
    except OSError as error:
        raise InputError(f"I cannot write {path}: {error.strerror}.") from None
    finally:
        if unfinished.exists():
            unfinished.unlink()


def write_whole(path: Path, data: bytes) -> None:
    """Write a file atomically: either all of the new data is there, or the old file is intact."""
    with _written_beside(path, data) as new:
        new.replace(path)


def write_and_keep_the_older(path: Path, data: bytes) -> Path:
    """Write a file, move the one that was there to NAME_old, and return that backup's path.

    The backup takes a name that is free or holds the same, once the new data is safely written.
    """
    if path.is_dir():
        raise InputError(f"{path} is a folder: choose another name.")
    with _written_beside(path, data) as new:
        wanted = path.with_stem(f"{path.stem}_old")
        older = path.replace(free_name(wanted, lambda old: old.read_bytes() == path.read_bytes()))
        new.replace(path)
    return older


def free_name(wanted: Path, may_replace: Callable[[Path], bool]) -> Path:
    """Return the first of a.txt, a_2.txt, a_3.txt, ... that is missing or may be replaced."""
    path, number = wanted, 1
    while path.exists() and not (path.is_file() and may_replace(path)):
        number += 1
        path = wanted.with_stem(f"{wanted.stem}_{number}")
    return path


def safe_parts(name: str) -> list[str]:
    """Split a path from an archive into safe names, which cannot escape the target folder."""
    parts = [re.sub(r'[<>:"|?*\x00-\x1f]', "_", part) for part in re.split(r"[/\\]", name)]
    return [part[-80:].rstrip(". ") for part in parts if part.strip(". ")] or ["_"]


def shipped_notebooks() -> list[Path]:
    """Return the paths of the course's notebooks.

    A wheel holds them inside the package, and a checkout beside it.
    """
    package = Path(__file__).parent
    inside = package / "notebooks"
    return sorted((inside if inside.is_dir() else package.parent / "notebooks").glob("*.ipynb"))
