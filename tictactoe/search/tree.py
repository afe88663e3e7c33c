"""As much of a game tree as fits in a picture."""

from functools import cache

from tictactoe.board import empty_cells, other, place, winning_line
from tictactoe.notation.cells import LETTERS, Cells
from tictactoe.search.minimax import best_cell

# A node is named by the letters of the moves that lead to it, so the root is "".
Tree = dict[str, Cells]


def mover_at(path: str, first: int) -> int:
    return other(first) if len(path) % 2 else first


def following(cells: Cells, mover: int) -> dict[str, Cells]:
    """The positions one move on, by the letter of the move."""
    if winning_line(cells):
        return {}
    return {LETTERS[cell]: place(cells, cell, mover) for cell in empty_cells(cells)}


@cache
def tree_size(cells: Cells, mover: int) -> int:
    return 1 + sum(tree_size(after, other(mover)) for after in following(cells, mover).values())


def best_line(cells: Cells, mover: int) -> str:
    if not following(cells, mover):
        return ""
    best = best_cell(cells, mover)
    return LETTERS[best] + best_line(place(cells, best, mover), other(mover))


def children(tree: Tree, path: str) -> list[str]:
    return [path + letter for letter in LETTERS if path + letter in tree]


def leaves(tree: Tree) -> list[str]:
    return sorted(path for path in tree if not children(tree, path))


def top_of_tree(cells: Cells, first: int, depth: int, most_leaves: int) -> Tree:
    """Whole levels while they fit, and then the choices along the best line while those do."""
    tree: Tree = {"": cells}
    line = best_line(cells, first)
    for level in range(min(depth, 9)):
        on_level = [path for path in tree if len(path) == level]
        for parents in (on_level, [path for path in on_level if line.startswith(path)]):
            grown = tree | {
                path + letter: after
                for path in parents
                for letter, after in following(tree[path], mover_at(path, first)).items()
            }
            if len(leaves(grown)) <= most_leaves:
                tree = grown
                break
    return tree
