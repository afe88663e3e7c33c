"""Game trees whose nodes are small boards."""

from collections.abc import Collection, Mapping

from matplotlib.axes import Axes

from tictactoe.board import Board
from tictactoe.display.colours import COLOURS, FAINT, GRID, INK
from tictactoe.notation.cells import LETTERS, MARKS, O, X, signed
from tictactoe.notation.text import as_marks
from tictactoe.search.minimax import value
from tictactoe.search.tree import Tree, best_line, leaves, mover_at, top_of_tree, tree_size
from tictactoe.views.layout import places
from tictactoe.views.picture import Picture, Sketch, box, canvas, paint, stroke, write

MOST_LEAVES = 14  # more would not be readable at a notebook's width
LEVEL = 1.42  # inches from one row of boards to the next
KEY = "+1: X wins.  0: a draw.  −1: O wins."


def draw_tree(board: object, depth: int = 9, values_from: int = 0) -> Picture:
    """The games that can follow a board, to at most `depth` moves, folded where they do not fit.

    Unfinished boards less than `values_from` moves deep show "?" in place of their value.
    """
    root = Board.parse(board)
    return solved_tree(root, root.turn, depth, values_from)


def solved_tree(root: Board, first: int, depth: int = 9, values_from: int = 0) -> Picture:
    tree = top_of_tree(root, first, depth, MOST_LEAVES)
    values = {
        path: signed(value(cells, mover_at(path, first)))
        if len(path) >= values_from or Board(cells).is_over
        else "?"
        for path, cells in tree.items()
    }
    line = best_line(root, first) if values_from == 0 else ""
    footer = KEY + ("  The best path is bold." if line else "")
    if hidden := tree_size(root, first) - len(tree):
        footer += f"\n{len(tree)} nodes are drawn, and {hidden:,} more are folded away."
    return tree_picture(tree, first, values, footer, bold=line)


def tree_picture(
    tree: Tree,
    first: int,
    values: Mapping[str, str],
    footer: str,
    bold: str = "",
    faded: Collection[str] = (),
    current: str | None = None,
) -> Picture:
    ends = leaves(tree)
    slot = 0.68 if len(ends) > 10 else 0.92
    side = 0.175 if len(ends) > 10 else 0.2
    width = max(len(ends) * slot + 0.1, 0.072 * max(map(len, footer.splitlines())))
    folded = {path: tree_size(tree[path], mover_at(path, first)) - 1 for path in ends}
    height = (
        (max(map(len, tree)) + 1) * LEVEL
        - 0.1
        + 0.18 * (len(footer.splitlines()) + any(folded.values()))
    )
    listing = " ".join(f"{path or 'top'}:{values.get(path, '')}" for path in sorted(tree))
    picture, axes = canvas(width, height, f"Tree of {as_marks(tree[''])}\n{listing}\n{footer}")
    margin = (width - (len(ends) - 1) * slot) / 2
    xs = {path: margin + at * slot for path, at in places(sorted(tree)).items()}

    for path, cells in tree.items():
        x, top, is_faded = xs[path], 0.1 + len(path) * LEVEL, path in faded
        last = LETTERS.index(path[-1]) if path else None
        paint(axes, Sketch(cells, last=last, faded=is_faded), x - 1.5 * side, top, side)
        bottom = top + 3 * side
        mover = mover_at(path, first)
        note, colour = _whose_turn(Board(cells), mover)
        write(axes, x, bottom + 0.09, note, 7.5, color=GRID if is_faded else colour)
        write(
            axes,
            x,
            bottom + 0.24,
            values.get(path, ""),
            10,
            weight="bold",
            color=GRID if is_faded else INK,
        )
        if folded.get(path):
            write(
                axes,
                x,
                bottom + 0.33,
                f"{folded[path]:,}\nbelow",
                7,
                color=FAINT,
                va="top",
                linespacing=1,
            )
        if path == current:
            box(
                axes,
                x - slot / 2 + 0.01,
                top - 0.05,
                slot - 0.02,
                3 * side + 0.39,
                fill=False,
                lw=2,
            )
        if path:
            start = (xs[path[:-1]], bottom - LEVEL + 0.35)
            _edge(axes, start, (x, top), path[-1], bold.startswith(path), is_faded)
    write(axes, width / 2, height - 0.05, footer, 9, color=FAINT, va="bottom")
    return picture


def _whose_turn(board: Board, mover: int) -> tuple[str, str]:
    if board.is_over:
        return {X: "X won", O: "O won", None: "draw"}[board.winner], INK
    return f"{MARKS[mover]} to move", COLOURS[mover]


def _edge(
    axes: Axes,
    start: tuple[float, float],
    end: tuple[float, float],
    letter: str,
    is_bold: bool,
    is_faded: bool,
) -> None:
    """Down, across and down again, so that no two edges or letters ever cross."""
    bend = start[1] + 0.1
    stroke(
        axes,
        (start[0], start[0], end[0], end[0]),
        (start[1], bend, bend, end[1]),
        color=INK if is_bold else GRID,
        lw=2.4 if is_bold else 1,
        ls=":" if is_faded else "-",
        zorder=0.9 if is_bold else 0.8,
    )
    write(
        axes,
        end[0] + 0.11,
        (bend + end[1]) / 2 + 0.02,
        letter,
        9,
        color=GRID if is_faded else INK,
        weight="bold" if is_bold else "normal",
    )
