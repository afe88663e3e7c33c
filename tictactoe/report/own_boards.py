"""Boards of an author's own, from a file or a list, sorted into their kinds."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tictactoe.board import Board
from tictactoe.dialogue import SAMPLES
from tictactoe.notation.errors import BoardError, InputError
from tictactoe.report.kinds import kind_of
from tictactoe.running.files import read_text

DATE_OR_YEAR = r"\b(\d\d?[-./]){0,2}(19|20)\d\d([-./]\d{1,4}){0,2}\b"


def own_boards(source: Path | Iterable[object]) -> dict[str, Board]:
    if isinstance(source, Path):
        entries: list[tuple[str, object]] = list(_board_lines(source))
        if not entries:
            raise InputError(f"{source} holds no board: put one on a line, like 1 0 1 2 2 0 0 0 0.")
    else:
        entries = [(f"board {number}", entry) for number, entry in enumerate(source, start=1)]

    boards: dict[str, Board] = {}
    places: dict[str, str] = {}
    for place, entry in entries:
        try:
            board = Board.parse(entry)
            if board in SAMPLES:
                raise BoardError(
                    "This is one of the three samples, which every report has already."
                )
            kind = kind_of(board)
            if kind in boards:
                raise BoardError(
                    f'This is of the same kind ("{kind}") as {places[kind]}: keep one.'
                )
        except BoardError as error:
            where = f"{source}, {place}" if isinstance(source, Path) else place.capitalize()
            raise InputError(f"{where}: {error}") from None
        boards[kind], places[kind] = board, place
    return boards


def _board_lines(path: Path) -> Iterator[tuple[str, str]]:
    at_the_top = True
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        is_blank = re.fullmatch(r'[\s,;"=\ufeff\x1a]*|\s*-{12,}\s*', line)
        if is_blank or ((at_the_top or line.lstrip().startswith("#")) and _is_heading(line)):
            continue
        at_the_top = False
        yield f"line {number}", line


def _is_heading(line: str) -> bool:
    """Mostly words, or the cells' numbers. Anything like a board is read as one, slips and all."""
    if re.sub(r"\W", "", line) in ("123456789", "012345678"):
        return True
    text = re.sub(r"[^\w.-]", "", re.sub(DATE_OR_YEAR, "", line.lower()))
    letters = len(re.findall(r"[^\W\d_xo]", text))
    signs = len(re.findall(r"[xo\d._-]", text))
    return letters >= 2 and 2 * letters >= signs and not re.search(r"[xo\d._-]{6}", text)
