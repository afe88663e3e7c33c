"""Write a report or its dialogues, and keep an older file that somebody has changed."""

import zlib
from contextlib import suppress
from pathlib import Path

from tictactoe.errors import InputError
from tictactoe.files import read_text, write_and_keep_the_older, write_whole
from tictactoe.report.pdf import is_an_earlier_report


def as_a_handout(dialogues: str) -> bytes:
    """Return the dialogues with a checksum line added, by which later edits can be detected."""
    checksum = zlib.crc32(dialogues.encode("utf-8"))
    return f"{dialogues}\n(Made by tictactoe report. Checksum: {checksum:08x})\n".encode()


def _is_an_earlier_handout(path: Path) -> bool:
    with suppress(InputError):
        text = read_text(path)
        return as_a_handout(text.rpartition("\n(Made by")[0]) == text.encode("utf-8")
    return False


def write_output(path: Path, data: bytes) -> list[str]:
    """Write a report, and back up any file there that is not an unedited one of ours.

    Return a note on the backup, if one was made.
    """
    is_ours = is_an_earlier_report if path.suffix.lower() == ".pdf" else _is_an_earlier_handout
    if not path.is_file() or path.read_bytes() == data or is_ours(path):
        write_whole(path, data)
        return []
    older = write_and_keep_the_older(path, data)
    return [f"Note: {path} may hold work of yours, so it is kept as {older}."]
