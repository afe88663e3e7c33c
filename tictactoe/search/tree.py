"""Select the top of a game tree, as much as fits in a picture."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import TypeVar

from tictactoe.board import empty_cells, other, place, winning_line
from tictactoe.notation.cells import LETTERS, Cells
from tictactoe.search.minimax import best_cell

# A node is named by the letters of the moves that lead to it, so the root is "".
Tree = dict[str, Cells]
Route = TypeVar("Route", bound=Sequence[Hashable])


def mover_at(path: str, first: int) -> int:
    return other(first) if len(path) % 2 else first


def following(cells: Cells, mover: int) -> dict[str, Cells]:
    """Return the positions after each legal move, by the letter of the move."""
    if winning_line(cells):
        return {}
    return {LETTERS[cell]: place(cells, cell, mover) for cell in empty_cells(cells)}


@cache
def tree_size(cells: Cells, mover: int) -> int:
    return 1 + sum(tree_size(after, other(mover)) for after in following(cells, mover).values())


def best_line(cells: Cells, mover: int) -> str:
    """Return the letters of the moves that follow this position with best play."""
    if not following(cells, mover):
        return ""
    best = best_cell(cells, mover)
    return LETTERS[best] + best_line(place(cells, best, mover), other(mover))


def children(tree: Tree, path: str) -> list[str]:
    return [path + letter for letter in LETTERS if path + letter in tree]


def leaves(tree: Tree) -> list[str]:
    return sorted(path for path in tree if not children(tree, path))


def trimmed(
    root: Route,
    below: Callable[[Route], list[Route]],
    is_favoured: Callable[[Route], bool],
    fits: Callable[[list[Route]], bool],
    depth: int,
) -> list[Route]:
    """Return the nodes at the top of any tree that fit in a picture.

    It takes whole levels while they fit, and then only the children of a favoured node.
    """
    shown = [root]
    for level in range(depth):
        on_level = [route for route in shown if len(route) == level]
        for parents in (on_level, list(filter(is_favoured, on_level))[:1]):
            grown = shown + [child for parent in parents for child in below(parent)]
            if fits(grown):
                shown = grown
                break
    return shown


def top_of_tree(cells: Cells, first: int, depth: int, most_leaves: int) -> Tree:
    """Return the top of a position's game tree, with at most this many leaves.

    Where a whole level does not fit, only the choices along the best line are included.
    """
    boards: Tree = {"": cells}

    def below(path: str) -> list[str]:
        moves = following(boards[path], mover_at(path, first))
        boards.update({path + letter: after for letter, after in moves.items()})
        return [path + letter for letter in moves]

    def fits(paths: list[str]) -> bool:
        return len(leaves({path: boards[path] for path in paths})) <= most_leaves

    paths = trimmed("", below, best_line(cells, first).startswith, fits, min(depth, 9))
    return {path: boards[path] for path in paths}
