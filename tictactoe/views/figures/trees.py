"""Draw game trees whose nodes are small boards."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

from matplotlib.axes import Axes

from tictactoe.board import Board, sides_with_a_line
from tictactoe.display.colours import COLOURS, FAINT, GRID, INK, WRONG
from tictactoe.errors import InputError, brief
from tictactoe.notation.cells import LETTERS, MARKS, Cells, O, X, signed
from tictactoe.notation.text import as_marks
from tictactoe.search.minimax import value
from tictactoe.search.tree import Tree, best_line, leaves, mover_at, top_of_tree, tree_size
from tictactoe.views.figures.layout import places
from tictactoe.views.figures.picture import Picture, Sketch, box, canvas, paint, stroke, write

MOST_LEAVES = 14  # more would not be readable at a notebook's width
LEVEL = 1.42  # inches from one row of boards to the next
KEY = "+1: X wins.  0: a draw.  −1: O wins."


@dataclass(frozen=True)
class Node:
    """One board in a picture of a game tree, with its label and its highlighting.

    Nodes are kept by their path: the letters of the moves that lead to them. They are drawn in the
    order in which they come, which must be depth first.
    """

    cells: Cells
    mover: int
    label: str
    folded: int = 0  # how many nodes below it are not drawn
    is_bold: bool = False
    is_faded: bool = False
    is_current: bool = False
    is_wrong: bool = False
    note: str | None = None  # in place of whose move it is


@dataclass(frozen=True)
class Spacing:
    """The size of a tree's picture and the position of each node, in inches."""

    width: float
    height: float
    slot: float  # the room for one leaf
    side: float  # of a cell
    tops: Mapping[str, tuple[float, float]]  # the middle of each board's top edge


def draw_tree(board: object, depth: int = 9, values_from: int = 0) -> Picture:
    """Draw a board's game tree to at most `depth` moves, folding away what does not fit.

    Unfinished boards less than `values_from` moves deep show "?" in place of their value.
    """
    root = Board.parse(board)
    for name, number in (("depth", depth), ("values_from", values_from)):
        if not isinstance(number, Real):
            raise InputError(f"{name} is a number of moves, like 2, not {brief(number)}.")
    return solved_tree(root, root.turn, int(min(depth, 9)), values_from)


def solved_tree(root: Board, first: int, depth: int = 9, values_from: int = 0) -> Picture:
    """Draw a position's game tree with its minimax values, and the best line in bold."""
    if len(sides_with_a_line(root)) == 2:
        return tree_picture({"": Node(root, first, "")}, "No game reaches this board.")
    tree = top_of_tree(root, first, depth, MOST_LEAVES)
    values = {
        path: signed(value(cells, mover_at(path, first)))
        if len(path) >= values_from or Board(cells).is_over
        else "?"
        for path, cells in tree.items()
    }
    line = best_line(root, first) if values_from == 0 else ""
    footer = KEY + ("  The best path is bold." if line else "")
    if line not in tree:
        footer = footer.removesuffix(".") + ", as far as it is drawn."
    if hidden := tree_size(root, first) - len(tree):
        footer += f"\n{len(tree)} nodes are drawn, and {hidden:,} more are folded away."
    on_the_line = [path for path in tree if line.startswith(path)]
    return tree_picture(
        with_flags(nodes_of(tree, first, values), on_the_line, is_bold=True), footer
    )


def nodes_of(tree: Tree, first: int, values: Mapping[str, str]) -> dict[str, Node]:
    """Return a tree's nodes ready to draw, each leaf with a count of the nodes hidden below it."""
    ends = leaves(tree)
    nodes = {}
    for path, cells in sorted(tree.items()):
        mover = mover_at(path, first)
        folded = tree_size(cells, mover) - 1 if path in ends else 0
        nodes[path] = Node(cells, mover, values.get(path, ""), folded)
    return nodes


def with_flags(nodes: Mapping[str, Node], paths: Collection[str], **marks: Any) -> dict[str, Node]:
    """Return the nodes with fields such as is_bold set on those at these paths."""
    return {path: replace(node, **marks) if path in paths else node for path, node in nodes.items()}


def spacing_of(nodes: Mapping[str, Node], footer: str) -> Spacing:
    across = places(nodes)
    ends = int(max(across.values())) + 1
    slot, side = (0.68, 0.175) if ends > 10 else (0.92, 0.2)
    width = max(ends * slot + 0.1, 0.072 * max(map(len, footer.splitlines())))
    levels = max(map(len, nodes)) + 1
    text_lines = len(footer.splitlines()) + any(node.folded for node in nodes.values())
    margin = (width - (ends - 1) * slot) / 2
    tops = {path: (margin + at * slot, 0.1 + len(path) * LEVEL) for path, at in across.items()}
    return Spacing(width, levels * LEVEL - 0.1 + 0.18 * text_lines, slot, side, tops)


def tree_picture(nodes: Mapping[str, Node], footer: str, names: str = LETTERS) -> Picture:
    renamed = str.maketrans(LETTERS, names)
    spacing = spacing_of(nodes, footer)
    listing = " ".join(f"{path.translate(renamed) or 'top'}:{nodes[path].label}" for path in nodes)
    description = f"Tree of {as_marks(nodes[''].cells)}\n{listing}\n{footer}"
    picture, axes = canvas(spacing.width, spacing.height, description)
    for path, node in nodes.items():
        _node(axes, node, path, spacing, names)
        if node.is_current:
            picture.focus = spacing.tops[path][0], spacing.tops[path][1] + 0.45
        if path:
            x, top = spacing.tops[path[:-1]]
            start = x, top + 3 * spacing.side + 0.35
            _edge(
                axes,
                start,
                spacing.tops[path],
                path[-1].translate(renamed),
                node.is_bold,
                node.is_faded,
            )
    write(axes, spacing.width / 2, spacing.height - 0.05, footer, 9, color=FAINT, va="bottom")
    return picture


def _node(axes: Axes, node: Node, path: str, spacing: Spacing, names: str) -> None:
    (x, top), side = spacing.tops[path], spacing.side
    bottom = top + 3 * side
    last = LETTERS.index(path[-1]) if path else None
    paint(
        axes,
        Sketch(node.cells, last=last, faded=node.is_faded, names=names),
        x - 1.5 * side,
        top,
        side,
    )
    note, colour = (
        _whose_turn(Board(node.cells), node.mover) if node.note is None else (node.note, FAINT)
    )
    write(axes, x, bottom + 0.09, note, 7.5, color=GRID if node.is_faded else colour)
    size = 10 if len(node.label) < 7 else 7
    write(
        axes,
        x,
        bottom + 0.24,
        node.label,
        size,
        weight="bold",
        color=GRID if node.is_faded else INK,
    )
    if node.folded:
        below = f"{node.folded:,}\nbelow"
        write(axes, x, bottom + 0.33, below, 7, color=FAINT, va="top", linespacing=1)
    left, width, height = x - spacing.slot / 2 + 0.01, spacing.slot - 0.02, 3 * side + 0.39
    if node.is_wrong:
        box(axes, left, top - 0.05, width, height, fc=WRONG, ec=COLOURS[O], ls="--", zorder=0.5)
    if node.is_current:
        box(axes, left, top - 0.05, width, height, fill=False, lw=2)


def _whose_turn(board: Board, mover: int) -> tuple[str, str]:
    if len(sides_with_a_line(board)) == 2:
        return "two lines", INK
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
    """Draw the line from a node to its child, with the letter of the move.

    It goes down, across and down again, so that no two edges or letters ever cross.
    """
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
