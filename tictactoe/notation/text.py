"""Format a board as text. parser.py goes the other way."""

from collections.abc import Sequence

from tictactoe.notation.cells import LETTERS, MARKS, Cells


def rows_of(signs: Sequence[str], cols: int = 3) -> list[Sequence[str]]:
    return [signs[start : start + cols] for start in range(0, len(signs), cols)]


def as_codes(cells: Cells) -> str:
    """Return a board as the assignment has the user type it: 1 1 0 2 0 0 0 2 0."""
    return " ".join(str(code) for code in cells)


def as_marks(cells: Cells, cols: int = 3) -> str:
    """Return a board on one line, like XX./O../.O."""
    return "/".join("".join(row) for row in rows_of([MARKS[code] for code in cells], cols))


def as_code_grid(cells: Cells) -> str:
    """Return a board as the grid of digits that the assignment's dialogue prints."""
    border = "+-+-+-+"
    rows = rows_of([str(code) for code in cells])
    return "\n".join([border, *(f"|{'|'.join(row)}|\n{border}" for row in rows)])


def as_mark_grid(cells: Cells, names: str = LETTERS) -> str:
    """Return a board as a grid of X and O, in which an empty cell shows its name."""
    signs = [MARKS[code] if code else names[cell].lower() for cell, code in enumerate(cells)]
    return "\n---+---+---\n".join(" " + " | ".join(row) for row in rows_of(signs))
