"""Pictures of boards, alone or side by side."""

import textwrap
from collections.abc import Iterable, Sequence
from math import ceil

from tictactoe.board import LINES, Board, fork_cells, place, threats
from tictactoe.display.colours import COLOURS, FAINT, PAPER, RIGHT, WRONG
from tictactoe.errors import InputError
from tictactoe.game import Game
from tictactoe.notation.cells import (
    LETTERS,
    MARKS,
    Cells,
    O,
    X,
    cell_index,
    cell_names,
    line_name,
    side_code,
)
from tictactoe.notation.text import as_marks
from tictactoe.search.minimax import results_by_cell
from tictactoe.views.figures.picture import Picture, Sketch, canvas, paint, write

WIDEST = 9.0  # inches that fit a notebook on a laptop
MOST_BOARDS = 12


def side_by_side(sketches: Sequence[Sketch], side: float = 0.48, footer: str = "") -> Picture:
    """Draw boards side by side, in rows, each with its caption below."""
    slot = max(sketch.cols for sketch in sketches) * side + 0.4
    if len(sketches) == 1:
        slot = max(slot, min(3.4, 0.085 * len(sketches[0].caption)))
    rows = ceil(len(sketches) / max(1, int(WIDEST / slot)))
    across = ceil(len(sketches) / rows)
    captions = [
        "\n".join(textwrap.fill(part, int(slot * 12.5)) for part in sketch.caption.splitlines())
        for sketch in sketches
    ]
    board_height = max(sketch.rows for sketch in sketches) * side
    step = board_height + 0.25 + 0.18 * max(len(caption.splitlines()) for caption in captions)
    width = max(across * slot, 0.08 * len(footer))
    lines = [" ".join([as_marks(s.cells, s.cols), *s.caption.split()]) for s in sketches]
    picture, axes = canvas(
        width, rows * step + (0.3 if footer else 0), "\n".join([*lines, footer]).strip()
    )
    for number, sketch in enumerate(sketches):
        middle = (width - across * slot) / 2 + (number % across + 0.5) * slot
        top = 0.1 + number // across * step
        paint(axes, sketch, middle - sketch.cols * side / 2, top, side)
        write(axes, middle, top + board_height + 0.08, captions[number], va="top")
    write(axes, width / 2, rows * step + 0.1, footer, color=FAINT)
    return picture


def draw_board(board: object, caption: str = "", move: str | int | None = None) -> Picture:
    """Draw one board, with each side's threats in its colour, and the cell of a move shaded."""
    last = None if move is None else cell_index(move)
    return side_by_side([_with_threats(Board.parse(board), str(caption), last)])


def _with_threats(cells: Cells, caption: str, last: int | None = None) -> Sketch:
    sides = () if Board(cells).is_over else (X, O)
    lines = {line: COLOURS[side] for side in sides for line in threats(cells, side)}
    return Sketch(cells, caption, last=last, lines=lines)


def gallery(boards: Iterable[object], captions: Iterable[object] = ()) -> Picture:
    """Draw the first twelve boards of a list. Without captions, each says whose move it is."""
    parsed = [Board.parse(board) for board in as_a_list(boards)]
    texts = [str(caption) for caption in captions]
    if not parsed:
        picture, axes = canvas(2, 0.4, "No boards.")
        write(axes, 1, 0.2, "No boards.")
        return picture
    shown = parsed[:MOST_BOARDS]
    texts += [
        f"{as_marks(board)}\n{Game(board, board.turn).status}" for board in shown[len(texts) :]
    ]
    footer = f"The first {len(shown)} of {len(parsed):,} boards." if shown != parsed else ""
    return side_by_side(list(map(Sketch, shown, texts)), 0.36 if len(shown) > 4 else 0.48, footer)


def as_a_list(boards: Iterable[object]) -> list[object]:
    if isinstance(boards, str | Board) or not isinstance(boards, Iterable):
        raise InputError('Give a list of boards, even for one, like ["XX./O../.O."].')
    return list(boards)


def draw_cell_names() -> Picture:
    """Draw the three ways to name a cell: letters, the numbers 1–9 and the indexes 0–8."""
    names = {"Letters": LETTERS, "People's numbers": "123456789", "List indexes": "012345678"}
    return side_by_side(
        [Sketch(Board(), caption, labels=dict(enumerate(names[caption]))) for caption in names]
    )


def draw_lines(through: str = "") -> Picture:
    """Draw the eight lines or, for each letter given, the lines through that cell."""
    colour, sketches = COLOURS[X], []
    if not through:
        sketches = [Sketch(Board(), f"{line_name(x)}\n{list(x)}", lines={x: colour}) for x in LINES]
    for cell in map(cell_index, through):
        lines = {line: colour for line in LINES if cell in line}
        sketches.append(Sketch(Board(), f"{len(lines)} lines through {LETTERS[cell]}", lines=lines))
    return side_by_side(sketches, 0.48 if through else 0.4)


def draw_forks(board: object, side: int) -> Picture:
    """Draw a board, and then each fork that one side can make on it."""
    cells, side = Board.parse(board), side_code(side)
    forks = fork_cells(cells, side)
    caption = f"can fork at {cell_names(forks)}" if forks else "has no fork"
    sketches = [Sketch(cells, f"{MARKS[side]} {caption}", shades=dict.fromkeys(forks, RIGHT))]
    for cell in forks:
        caption = f"After {MARKS[side]} plays {LETTERS[cell]}"
        sketches.append(_with_threats(place(cells, cell, side), caption, cell))
    return side_by_side(sketches)


def draw_values(board: object) -> Picture:
    """Draw a board, with the result of each move under best play written in its cell."""
    cells = Board.parse(board)
    if cells.is_over:
        return side_by_side([Sketch(cells, Game(cells).status)])
    results = results_by_cell(cells, cells.turn)
    labels = {cell: f"{LETTERS[cell]}\n{result}" for cell, result in results.items()}
    shades = {cell: result_shade(result) for cell, result in results.items()}
    caption = f"What each move brings {MARKS[cells.turn]}"
    picture = side_by_side([Sketch(cells, caption, labels=labels, shades=shades)], 0.8)
    picture.description += "".join(f"\n{LETTERS[at]}: {text}" for at, text in results.items())
    return picture


def result_shade(result: str) -> str:
    return {"wins": RIGHT, "draw": PAPER, "loses": WRONG}[result.split()[0]]
