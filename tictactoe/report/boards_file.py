"""Read a file with a board on each line, perhaps under a header and beside columns of notes."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from tictactoe.board import Board
from tictactoe.errors import BoardError
from tictactoe.files import read_text, separator_in

DATE_OR_YEAR = r"\b(\d\d?[-./]){0,2}(19|20)\d\d([-./]\d{1,4}){0,2}\b"
PLACES = [
    f"{row}{column}"
    for row in ("top", "middle", "bottom")
    for column in ("left", "middle", "right")
]
CELL_NAMINGS = (
    list("abcdefghi"),
    list("123456789"),
    list("012345678"),
    PLACES,  # as in the UCI data set
    [place[0] + re.sub("top|middle|bottom", "", place, count=1)[0] for place in PLACES],
    [f"r{row}c{column}" for row in "123" for column in "123"],
    [f"r{row}c{column}" for row in "012" for column in "012"],
)


@dataclass(frozen=True)
class BoardLine:
    """One line of a boards file, with the order of columns that the file's header gives."""

    text: str
    columns: tuple[int, ...] = ()  # where the header puts each of the cells A to I

    def board(self) -> Board:
        fields = _fields(self.text)
        if self.columns and len(fields) > max(self.columns):
            return Board.parse([fields[column] for column in self.columns])
        if self.columns not in ((), tuple(range(9))):
            if sorted(self.columns) != list(range(9)):
                raise BoardError(
                    "This line has fewer columns than the header: give all nine cells."
                )
            as_written = Board.parse(self.text)
            return Board([as_written[column] for column in self.columns])
        try:
            return Board.parse(self.text)
        except BoardError:
            boards = _beside_labels(fields)
            if len(boards) == 1 and not self.text.lstrip().startswith("#"):
                return boards.pop()
            raise


def board_lines(path: Path) -> Iterator[tuple[str, BoardLine]]:
    """Yield each line of a file that should hold a board, with a label such as "line 3"."""
    at_the_top, columns = True, cast(tuple[int, ...], ())
    has_a_heading = False
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if re.fullmatch(r'[\s,;"=\ufeff\x1a]*|\s*-{12,}\s*', line):
            continue
        if at_the_top and re.fullmatch(r"[-=:|+,;\s]+", line) and has_a_heading:
            continue  # the rule under it
        has_a_heading = at_the_top
        if at_the_top and (named := _columns_named(line)):
            columns = named
        elif not ((at_the_top or line.lstrip().startswith("#")) and _is_heading(line)):
            at_the_top = False
            yield f"line {number}", BoardLine(line, columns)


def _fields(line: str) -> list[str]:
    separator = separator_in(line)
    if separator not in line or len(line) > 10_000:
        fields = line.split()
    else:
        fields = next(csv.reader([line], delimiter=separator))
    return [re.sub(r"^(\d)\.0+$", r"\1", field.strip()) for field in fields]  # 1.0 is a code


def _columns_named(line: str) -> tuple[int, ...]:
    names = [re.sub(r"square|cell|pos(ition)?|[\W_]", "", field.lower()) for field in _fields(line)]
    names = [re.sub(r"^[a-z](?=\d$)", "", name) for name in names]  # c1, v1
    for naming in CELL_NAMINGS:
        if all(names.count(name) == 1 for name in naming):
            return tuple(names.index(name) for name in naming)
    return ()


def _beside_labels(fields: list[str]) -> set[Board]:
    """Return the boards that a row could hold, in one field or in nine, beside fields of notes."""
    boards = set()
    for width in (1, 9):
        for start in range(min(len(fields), 30) - width + 1):
            cells, others = fields[start : start + width], fields[:start] + fields[start + width :]
            is_a_sign = re.compile(r"[-xo012._*?#~]", re.IGNORECASE).fullmatch
            if (width == 9 and any(map(is_a_sign, others))) or any(
                len(cell) > 1 for cell in cells[1:]
            ):
                continue
            with suppress(BoardError):
                if any(board := Board.parse(cells if width == 9 else cells[0])):
                    boards.add(board)
    return boards


def _is_heading(line: str) -> bool:
    """Tell whether a line is a header or a title: mostly words, or the cells' numbers.

    Anything like a board is read as one, even if it has mistakes.
    """
    if re.sub(r"\W", "", line) in ("123456789", "012345678"):
        return True
    fields = _fields(line.lower())
    if not line.lstrip().startswith("#") and (
        sum(field in list("xob012") for field in fields) >= 7 or _beside_labels(fields)
    ):
        return False
    text = re.sub(r"[^\w.-]", "", re.sub(DATE_OR_YEAR, "", line.lower()))
    letters = len(re.findall(r"[^\W\d_xo]", text))
    signs = len(re.findall(r"[xo\d._-]", text))
    return letters >= 2 and 2 * letters >= signs and not re.search(r"[xo\d._-]{6}", text)
