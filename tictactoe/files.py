"""Read files as people save them, and write one without risk to what was there."""

import os
import re
from collections.abc import Callable
from importlib.util import decode_source
from pathlib import Path

from tictactoe.errors import InputError

MEGABYTE = 1_000_000
NARROW, WIDE = ["utf_8", "cp1252", "latin_1"], ["utf_16", "utf_16_le", "utf_16_be"]


def read_bytes(path: Path, megabytes: int) -> bytes:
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
    from charset_normalizer import from_bytes  # only now, because it is slow to load

    data = read_bytes(path, megabytes)
    # Only UTF-16 has zero bytes, and without this a line such as X·X/OO·/··· could pass for it.
    best = from_bytes(data, cp_isolation=WIDE if b"\0" in data else NARROW, threshold=1).best()
    if best is None or "\0" in str(best):
        raise InputError(f"{path} is not a text file: save it as plain text, or a sheet as CSV.")
    return str(best), "utf_8_sig" if best.bom and best.encoding == "utf_8" else best.encoding


def read_source(path: Path) -> str:
    """Python source declares its own encoding, and no other kind does."""
    if path.suffix.lower() != ".py":
        return read_text(path)
    try:
        return decode_source(read_bytes(path, megabytes=1))
    except (SyntaxError, UnicodeError):
        raise InputError(f"Python cannot read the text of {path.name}: save it as UTF-8.") from None


def separator_in(line: str) -> str:
    """Spreadsheets save CSV with any of three, by the language that they are set to."""
    return max("\t;,", key=line.count)


def write_whole(path: Path, data: bytes) -> None:
    """Either all of the new file is there, or the old one is untouched."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(path)
    except OSError as error:
        raise InputError(f"I cannot write {path}: {error.strerror}.") from None
    finally:
        if unfinished.exists():
            unfinished.unlink()


def free_name(wanted: Path, may_replace: Callable[[Path], bool]) -> Path:
    """The first of a.txt, a_2.txt, a_3.txt, ... that is missing, or may be written over."""
    path, number = wanted, 1
    while path.exists() and not (path.is_file() and may_replace(path)):
        number += 1
        path = wanted.with_stem(f"{wanted.stem}_{number}")
    return path


def set_aside(path: Path) -> Path:
    """Move a file out of the way, to a name that is free or that holds the same already."""
    if path.is_dir():
        raise InputError(f"{path} is a folder: choose another name.")
    older = path.with_stem(f"{path.stem}_old")
    return path.replace(free_name(older, lambda other: other.read_bytes() == path.read_bytes()))


def safe_parts(name: str) -> list[str]:
    """A name from an archive as folders and a file, which cannot lead out of where they are put."""
    parts = [re.sub(r'[<>:"|?*\x00-\x1f]', "_", part) for part in re.split(r"[/\\]", name)]
    return [part[-80:].rstrip(". ") for part in parts if part.strip(". ")] or ["_"]


def shipped_notebooks() -> list[Path]:
    """A wheel holds them inside the package, and a checkout beside it."""
    package = Path(__file__).parent
    inside = package / "notebooks"
    return sorted((inside if inside.is_dir() else package.parent / "notebooks").glob("*.ipynb"))
