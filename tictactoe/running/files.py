"""Read files as people save them, and write one without risk to what was there."""

import codecs
import os
import re
from pathlib import Path

from tictactoe.notation.errors import InputError

MEGABYTE = 1_000_000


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
    data = read_bytes(path, megabytes)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2]:  # UTF-16 without its mark
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise InputError(f"{path} is not a text file: save it as plain text, or a sheet as CSV.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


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


def set_aside(path: Path) -> Path:
    """Move a file out of the way, to a name that is free or that holds the same already."""
    number, aside = 1, path.with_stem(f"{path.stem}_old")
    while aside.exists() and not (aside.is_file() and aside.read_bytes() == path.read_bytes()):
        number += 1
        aside = path.with_stem(f"{path.stem}_old_{number}")
    if path.is_dir():
        raise InputError(f"{path} is a folder: choose another name.")
    return path.replace(aside)


def safe_parts(name: str) -> list[str]:
    """A name from an archive as folders and a file, which cannot lead out of where they are put."""
    parts = [re.sub(r'[<>:"|?*\x00-\x1f]', "_", part) for part in re.split(r"[/\\]", name)]
    return [part[-80:].rstrip(". ") for part in parts if part.strip(". ")] or ["_"]
