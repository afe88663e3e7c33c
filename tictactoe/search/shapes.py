"""The lines and symmetries of an m×n board. Cells are numbered row by row, from 0."""

from tictactoe.board import Line
from tictactoe.errors import InputError, brief
from tictactoe.notation.cells import is_whole_number

MOST_CELLS = 100


def refuse_bad_shape(rows: int, cols: int, k: int) -> None:
    for name, number in (("rows", rows), ("cols", cols), ("k", k)):
        if not is_whole_number(number) or number < 1:
            raise InputError(f"{name} must be a whole number from 1, like 4, not {brief(number)}.")
    if rows * cols > MOST_CELLS:
        raise InputError(f"That board has over {MOST_CELLS} cells: try a smaller one, like 6×5.")
    if k > max(rows, cols):
        raise InputError(
            f"No line of {brief(k)} fits on a {rows}×{cols} board: "
            f"choose a k of {max(rows, cols)} or less."
        )


def lines_of(rows: int, cols: int, k: int) -> tuple[Line, ...]:
    lines = {
        tuple((row + step * down) * cols + col + step * across for step in range(k))
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row in range(rows - (k - 1) * down)
        for col in range(cols)
        if 0 <= col + (k - 1) * across < cols
    }
    return tuple(sorted(lines))


def symmetries(rows: int, cols: int) -> list[list[int]]:
    """Return each rotation and reflection of the board, as a list of where every cell lands."""
    grid = [divmod(cell, cols) for cell in range(rows * cols)]
    flips = [
        [(rows - 1 - row if down else row, cols - 1 - col if across else col) for row, col in grid]
        for down in (False, True)
        for across in (False, True)
    ]
    if rows == cols:
        flips += [[(col, row) for row, col in flip] for flip in flips]
    return [[row * cols + col for row, col in flip] for flip in flips]
