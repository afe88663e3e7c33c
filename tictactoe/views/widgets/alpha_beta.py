"""Show an alpha-beta search: the nodes that it cuts, and its steps one at a time."""

import ipywidgets as widgets

from tictactoe.board import Board
from tictactoe.notation.cells import signed
from tictactoe.search.alpha_beta_steps import Step, record_search
from tictactoe.search.tree import Tree, top_of_tree
from tictactoe.views.figures.picture import Picture
from tictactoe.views.figures.trees import KEY, MOST_LEAVES, nodes_of, tree_picture, with_flags
from tictactoe.views.widgets.shared_widgets import Live, image_html, status_html, stepper


def _recorded(board: object) -> tuple[Tree, int, list[Step]]:
    root = Board.parse(board)
    tree = top_of_tree(root, root.turn, 9, MOST_LEAVES)
    return tree, root.turn, record_search(tree, root.turn)


def draw_cuts(board: object) -> Picture:
    """Draw the game tree after alpha-beta has searched it, with what it skipped in grey."""
    tree, first, steps = _recorded(board)
    last = steps[-1]
    footer = (
        f"{KEY}  ≤: at most.  ≥: at least.\n{len(last.cut)} of these {len(tree)} nodes are cut."
    )
    return tree_picture(
        with_flags(nodes_of(tree, first, last.values), last.cut, is_faded=True), footer
    )


def step_through(board: object) -> Live:
    """Show a widget that steps forwards and back through an alpha-beta search of this board."""
    tree, first, steps = _recorded(board)
    status, image = widgets.HTML(), widgets.HTML()
    current = steps[0]

    def window() -> str:
        place = f"After {', '.join(current.path)}" if current.path else "At the top"
        return f"{place}: alpha = {signed(current.alpha)}, beta = {signed(current.beta)}"

    def picture(footer: str) -> Picture:
        nodes = with_flags(nodes_of(tree, first, current.values), current.cut, is_faded=True)
        return tree_picture(with_flags(nodes, [current.path], is_current=True), footer)

    def show(number: int) -> None:
        nonlocal current
        current = steps[number]
        sentence = current.sentence
        if current is steps[-1]:
            sentence += f" The search is over: the top is worth {current.values.get('')}."
        status.value = status_html(window(), sentence)
        image.value = image_html(picture(KEY))

    def still() -> Picture:
        return picture(f"{window()}\nRun this cell to step through the search.")

    return Live([stepper(len(steps) - 1, show), status, image], still, "ttt-search")
