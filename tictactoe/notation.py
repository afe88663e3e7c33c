"""The names of marks and cells, and boards as text. reading.py goes the other way."""

from collections.abc import Iterable, Sequence
from numbers import Integral

from tictactoe.errors import BoardError, InputError, brief

EMPTY, X, O = 0, 1, 2
MARKS = ".XO"  # by code
LETTERS = "ABCDEFGHI"  # by index

Cells = tuple[int, ...]


def cell_index(cell: object) -> int:
    """The index of a cell as code names it: by letter, or by index 0–8."""
    if isinstance(cell, str) and cell.strip().upper() in list(LETTERS):
        return LETTERS.index(cell.strip().upper())
    if isinstance(cell, Integral) and not isinstance(cell, bool) and 0 <= int(cell) <= 8:
        return int(cell)
    raise BoardError(f'{brief(cell)} is not a cell: use a letter A-I or an index 0-8, like "C".')


def typed_cell(text: str) -> int:
    """The index of a cell as people name it: by letter, or by number 1–9."""
    name = text.strip().upper()
    for index, letter in enumerate(LETTERS):
        if name in (letter, str(index + 1)):
            return index
    raise BoardError(f"{brief(text)} is not a cell: type a letter A-I or a number 1-9, like E.")


def side_code(side: object) -> int:
    """X or O, from its code or its letter."""
    if side in (X, "X", "x"):
        return X
    if side in (O, "O", "o"):
        return O
    raise InputError(f"{brief(side)} is not a side: use 1 for X or 2 for O.")


def listed(words: Iterable[str], last: str = "or") -> str:
    """The words as in a sentence: "B, D or F"."""
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def cell_names(cells: Iterable[int], last: str = "or") -> str:
    return listed((LETTERS[cell] for cell in sorted(cells)), last)


def line_name(line: Iterable[int]) -> str:
    return "–".join(LETTERS[cell] for cell in line)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


def rows_of(signs: Sequence[str], cols: int = 3) -> list[Sequence[str]]:
    return [signs[start : start + cols] for start in range(0, len(signs), cols)]


def as_codes(cells: Cells) -> str:
    """What the assignment has the user type: 1 1 0 2 0 0 0 2 0."""
    return " ".join(str(code) for code in cells)


def as_marks(cells: Cells, cols: int = 3) -> str:
    """A board on one line: XX./O../.O."""
    return "/".join("".join(row) for row in rows_of([MARKS[code] for code in cells], cols))


def as_code_grid(cells: Cells) -> str:
    """The grid of the assignment's dialogue."""
    border = "+-+-+-+"
    rows = rows_of([str(code) for code in cells])
    return "\n".join([border, *(f"|{'|'.join(row)}|\n{border}" for row in rows)])


def as_mark_grid(cells: Cells) -> str:
    """A grid to play on, in which an empty cell shows its letter."""
    signs = [MARKS[code] if code else LETTERS[cell].lower() for cell, code in enumerate(cells)]
    return "\n---+---+---\n".join(" " + " | ".join(row) for row in rows_of(signs))
