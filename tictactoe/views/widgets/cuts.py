"""Watch alpha-beta at work."""

import ipywidgets as widgets

from tictactoe.board import Board
from tictactoe.notation.cells import signed
from tictactoe.search.steps import Step, record_search
from tictactoe.search.tree import Tree, top_of_tree
from tictactoe.views.figures.picture import Picture
from tictactoe.views.figures.trees import KEY, MOST_LEAVES, marked, nodes_of, tree_picture
from tictactoe.views.widgets.parts import Live, image_html, status_html, stepper


def _recorded(board: object) -> tuple[Tree, int, list[Step]]:
    root = Board.parse(board)
    tree = top_of_tree(root, root.turn, 9, MOST_LEAVES)
    return tree, root.turn, record_search(tree, root.turn)


def draw_cuts(board: object) -> Picture:
    """The game tree after alpha-beta has searched it, with what it skipped in grey."""
    tree, first, steps = _recorded(board)
    last = steps[-1]
    footer = (
        f"{KEY}  ≤: at most.  ≥: at least.\n{len(last.cut)} of these {len(tree)} nodes are cut."
    )
    return tree_picture(marked(nodes_of(tree, first, last.values), last.cut, is_faded=True), footer)


def step_through(board: object) -> Live:
    """Step forwards and back through an alpha-beta search."""
    tree, first, steps = _recorded(board)
    status, image = widgets.HTML(), widgets.HTML()
    current = steps[0]

    def window() -> str:
        place = f"After {', '.join(current.path)}" if current.path else "At the top"
        return f"{place}: alpha = {signed(current.alpha)}, beta = {signed(current.beta)}"

    def picture(footer: str) -> Picture:
        nodes = marked(nodes_of(tree, first, current.values), current.cut, is_faded=True)
        return tree_picture(marked(nodes, [current.path], is_current=True), footer)

    def show(number: int) -> None:
        nonlocal current
        current = steps[number]
        ending = f" The search is over: the top is worth {current.values.get('')}."
        status.value = status_html(window(), current.sentence + ending * (current is steps[-1]))
        image.value = image_html(picture(KEY))

    def still() -> Picture:
        return picture(f"{window()}\nRun this cell to step through the search.")

    return Live([stepper(len(steps) - 1, show), status, image], still, "ttt-search")
