"""The names of marks, cells and lines."""

from collections.abc import Iterable
from numbers import Integral
from typing import TypeGuard

from tictactoe.errors import BoardError, InputError, brief

EMPTY, X, O = 0, 1, 2
MARKS = ".XO"  # by code
LETTERS = "ABCDEFGHI"  # by index
INDEXES = "012345678"

Cells = tuple[int, ...]


def is_whole_number(thing: object) -> TypeGuard[int]:
    """Tell whether this is an integer. numpy's integers count, and True and False do not."""
    return isinstance(thing, Integral) and not isinstance(thing, bool)


def cell_index(cell: object) -> int:
    """Return the index of a cell that code names by its letter, or by its index 0–8."""
    if isinstance(cell, str) and cell.strip().upper() in list(LETTERS):
        return LETTERS.index(cell.strip().upper())
    if is_whole_number(cell) and 0 <= cell <= 8:
        return int(cell)
    raise BoardError(f'{brief(cell)} is not a cell: use a letter A-I or an index 0-8, like "C".')


def typed_cell(text: str) -> int:
    """Return the index of a cell that a person names by its letter, or by its number 1–9."""
    name = text.strip().upper()
    for index, letter in enumerate(LETTERS):
        if name in (letter, str(index + 1)):
            return index
    raise BoardError(f"{brief(text)} is not a cell: type a letter A-I or a number 1-9, like E.")


def side_code(side: object) -> int:
    """Return the code of a side, 1 for X or 2 for O, given its code or its letter."""
    if side in (X, "X", "x"):
        return X
    if side in (O, "O", "o"):
        return O
    raise InputError(f"{brief(side)} is not a side: use 1 for X or 2 for O.")


def listed(words: Iterable[str], last: str = "or") -> str:
    """Join words as in a sentence, like "B, D or F"."""
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def cell_names(cells: Iterable[int], last: str = "or") -> str:
    return listed((LETTERS[cell] for cell in sorted(cells)), last)


def line_name(line: Iterable[int]) -> str:
    return "–".join(LETTERS[cell] for cell in line)


def signed(value: int) -> str:
    """Return a game's value as text with its sign: +1, 0 or −1."""
    return f"{value:+}".replace("-", "−") if value else "0"
