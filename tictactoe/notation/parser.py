"""Parse a board from text, a list or a dictionary, and refuse one that is ambiguous.

This file tells lists, single lines and grids apart. signs.py says what a cell's sign means.
"""

import ast
import re
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from itertools import islice
from numbers import Real
from typing import Any

from tictactoe.errors import BoardError, brief
from tictactoe.notation.cells import INDEXES, LETTERS, Cells
from tictactoe.notation.grids import grid_readings, is_heading, is_rule, row_readings
from tictactoe.notation.signs import (
    BLANK,
    EMPTY_SIGNS,
    are_in_step,
    codes_of,
    nine_signs,
    normalised_text,
    refusal,
    with_blanks,
    written_signs,
)
from tictactoe.notation.tables import table_rows
from tictactoe.notation.text import as_marks
from tictactoe.notation.wrappings import unwrapped

LONGEST = 10_000


def read_cells(source: object) -> Cells:
    """Return the nine codes of a board that is given as text, a list or a dictionary."""
    if isinstance(source, str):
        if len(source) > LONGEST:
            raise refusal(f"That text has over {LONGEST:,} characters, too many for a board")
        return _read_text(source)
    if isinstance(source, Mapping):
        return read_cells(_in_order(source))
    if not _is_list(source):
        raise refusal(f"A board is text or a list, not {brief(source)}")

    items = _items(source)
    if len(items) == 9 and all(type(item) is int and 0 <= item <= 2 for item in items):
        return tuple(item for item in items if isinstance(item, int))
    texts = [item for item in items if isinstance(item, str)]
    if len(texts) == len(items) < 8 and any(len(text) > 2 for text in texts):
        if [len(text) for text in texts] == [3, 3, 3] and (
            signs := with_blanks(normalised_text("".join(texts)))
        ):
            return codes_of(signs)
        return read_cells("\n".join(texts))  # one string for each row
    rows = items if items and all(_is_list(item) for item in items) else [items]
    return codes_of(nine_signs([[_sign(item) for item in _items(row)] for row in rows]))


def _in_order(cells: Mapping[Any, object]) -> list[object]:
    by_name = {str(key).strip().upper(): held for key, held in islice(cells.items(), 10)}
    for names in ("123456789", INDEXES, LETTERS):
        if len(cells) == 9 and set(by_name) == set(names):
            return [by_name[name] for name in names]
    raise refusal("A dictionary needs the nine keys 1-9, 0-8 or A-I")


def _read_text(source: str) -> Cells:
    if written := re.fullmatch(r"[\w\s]*=?\s*(\{[^{}]*:[^{}]*\})\s*", source):
        try:
            dictionary = ast.literal_eval(written[1].replace("null", "None"))
        except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            raise refusal("I cannot read that dictionary: put its marks in quotes") from None
        return read_cells(dictionary)
    text = unwrapped(normalised_text(source))
    lines = text.split("\n")
    if rows := table_rows(lines):
        lines, boards = rows, row_readings(rows)
    else:
        boards = grid_readings(lines)
    filled = [line for line in lines if line]
    if len(filled) == 1 and (signs := _line_with_blanks(filled[0])):
        with suppress(BoardError):
            boards.add(codes_of(signs))
    if len(boards) > 1:
        one, two, *_ = sorted(map(as_marks, boards), reverse=True)
        raise refusal(f"That could be {one} or {two}, so put a dot in each empty cell")
    if boards:
        return boards.pop()
    try:
        return codes_of(nine_signs(_written_rows(filled)))
    except BoardError:
        _refuse_a_doubtful_grid(filled)
        if word := re.search(r"[a-z]*(?:[^\W\dxob_][a-z]*){3}", text):
            raise refusal(
                f"I found the word {brief(word[0])}, which is no part of a board"
            ) from None
        raise


def _refuse_a_doubtful_grid(lines: list[str]) -> None:
    """Raise a specific error for a grid with labels below it, or with two ways to show empty.

    The general error about the number of cells would be beside the point there.
    """
    if len(lines) > 3 and is_heading(lines[-1]):
        raise refusal("I cannot read labels below a grid: leave them out, and the rows' too")
    cells = [field.strip() for line in lines if "|" in line for field in line.split("|")]
    if len(cells) == 9 and {*map(len, cells)} == {0, 1} and EMPTY_SIGNS.intersection(cells):
        raise refusal("Some cells are blank, and others have a sign for empty: use just one way")


def _rows_in(line: str) -> list[str]:
    """Split a one-line board into three rows, if some separator comes just twice in it."""
    twice = [separator for separator in "/\\;|," if line.count(separator) == 2]
    return line.split(twice[0]) if twice else [line]


def _written_rows(lines: list[str]) -> list[list[str]]:
    """Return the signs in each row of a board that has a sign in every cell.

    The signs may be spread over the lines in any way.
    """
    rows = _rows_in(lines[0]) if len(lines) == 1 else lines
    if len(lines) > 1 and [len(written_signs(line)) for line in lines] != [3, 3, 3]:
        rows = [row for row in rows if not is_rule(row)]
    barred = [line for line in lines if "|" in line]
    if len(lines) == len(barred) == 3 and (len(rows) < 3 or not are_in_step(barred)):
        raise refusal("The rows do not all have one sign in each cell between their bars")
    return [signs for signs in map(written_signs, rows) if signs]


def _line_with_blanks(line: str) -> list[str] | None:
    """Return the nine signs of a one-line board whose empty cells are spaces, or None."""
    if len(written_signs(line)) >= 9 or re.fullmatch(r"\S( \S){4}", line):
        return None  # X O X O X may be five cells or nine
    rows = _rows_in(line)
    fields = [field for row in rows for field in _fields(row, 9 // len(rows))]
    return with_blanks(fields)


def _fields(row: str, count: int) -> list[str]:
    """Split a row into `count` fields, at its separators or else in columns of equal width."""
    separators = [separator for separator in "|\t,;" if separator in row]
    if separators:
        fields = row.split(separators[0])
        if len(fields) == count + 2 and not fields[0].strip():  # a frame on the left
            fields.pop(0)
        if len(fields) == count + 1 and not fields[-1].strip():  # and on the right
            fields.pop()
    else:
        row += " " if len(row) == 2 * count - 1 else ""  # no space after the last cell
        width = max(1, len(row) // count)
        fields = [row[at : at + width] for at in range(0, len(row), width)]
    return fields if len(fields) == count else []


def _is_list(source: object) -> bool:
    return isinstance(source, Iterable) and not isinstance(source, str | bytes | Mapping | Set)


def _items(source: object) -> list[object]:
    assert isinstance(source, Iterable)
    items = list(islice(source, 101))
    if len(items) > 100:
        raise refusal("I found over 100 cells, and a board needs 9")
    return items


def _sign(item: object) -> str:
    if isinstance(item, Real) and not isinstance(item, bool) and item in range(-1, 10):
        return str(round(item))
    text = item if isinstance(item, str) else brief(item)
    return normalised_text(text[:LONGEST]).strip() or BLANK
