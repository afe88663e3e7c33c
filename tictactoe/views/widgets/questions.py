"""Show a lesson's quiz question, which the reader answers by clicking."""

import textwrap
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from tictactoe.board import Board, other
from tictactoe.display.panel import WAITING, Panel, Part, code, folded, parts_html
from tictactoe.exercises.catalogue import QUESTIONS, unknown_name
from tictactoe.exercises.tasks.questions import Choice, TreeValues
from tictactoe.notation.cells import MARKS, X, listed, signed
from tictactoe.search.alpha_beta_steps import record_search
from tictactoe.search.minimax import value
from tictactoe.search.tree import Tree, children, mover_at, top_of_tree
from tictactoe.views.figures.picture import PIXELS_PER_INCH, Picture
from tictactoe.views.figures.trees import (
    KEY,
    MOST_LEAVES,
    Node,
    nodes_of,
    spacing_of,
    tree_picture,
    with_flags,
)
from tictactoe.views.widgets.shared_widgets import (
    Live,
    button,
    column,
    image_html,
    row,
    status_html,
)

VALUES_IN_TURN = {"?": "+1", "+1": "0", "0": "−1", "−1": "+1"}


def ask(name: str) -> Live:
    """Show the quiz question of this name, which the reader answers by clicking."""
    question = QUESTIONS.get(name) if isinstance(name, str) else None
    if question is None:
        raise unknown_name("question", name)
    if isinstance(question, Choice):
        return _choice(question)
    root = Board(question.board)
    tree = top_of_tree(root, root.turn, 9, MOST_LEAVES)
    return _values(tree, root.turn) if isinstance(question, TreeValues) else _cuts(tree, root.turn)


def _choice(question: Choice) -> Live:
    shown: list[Part] = [code(question.code)] if question.shows_code else []
    explanation = f"The answer is {question.answer}. {question.because}"
    feedback = widgets.HTML()

    def choose(choice: str) -> None:
        if choice == question.answer:
            feedback.value = status_html("Right.", question.because)
        else:
            feedback.value = status_html(f"Not {choice}.", explanation)

    def still() -> Panel:
        choices = f"Choose: {listed(question.choices)}. Run this cell to answer by clicking."
        return Panel(WAITING, question.text, (*shown, choices, folded("The answer", [explanation])))

    heading = widgets.HTML(f"<b>{escape(question.text)}</b>{parts_html(shown)}")
    buttons = [button(choice, partial(choose, choice)) for choice in question.choices]
    return Live([heading, row(*buttons), feedback], still, "ttt-question")


def _on_a_tree(
    task: str,
    nodes: dict[str, Node],
    clickable: Iterable[str],
    click: Callable[[str], None],
    complaint: Callable[[], tuple[str, str] | None],
    praise: str,
) -> Live:
    """Return a question that is answered by clicking the boards of a game tree.

    `complaint` returns a wrong board's path and the reason, or None if all are right.
    """
    image, feedback = widgets.HTML(layout={"margin": "0"}), widgets.HTML()
    spacing, unanswered = spacing_of(nodes, KEY), dict(nodes)

    def answer(path: str) -> None:
        click(path)
        image.value, feedback.value = image_html(tree_picture(nodes, KEY)), ""

    def check_it() -> None:
        path, why = complaint() or (None, praise)
        feedback.value = status_html("Right." if path is None else "Not yet.", why)
        wrong = [] if path is None else [path]
        image.value = image_html(tree_picture(with_flags(nodes, wrong, is_wrong=True), KEY))

    def spot(path: str) -> Any:
        x, top = spacing.tops[path]
        inches = {
            "left": x - spacing.slot / 2,
            "top": top - 0.05,
            "width": spacing.slot,
            "height": 1,
        }
        layout = {edge: f"{size * PIXELS_PER_INCH:.0f}px" for edge, size in inches.items()}
        name = f"The board after {', '.join(path)}" if path else "The top board"
        return button(name, partial(answer, path), layout=layout).add_class("ttt-spot")

    def still() -> Picture:
        return tree_picture(
            unanswered, f"{KEY}\n{textwrap.fill(task, 60)}\nRun this cell to click."
        )

    image.value = image_html(tree_picture(nodes, KEY))
    image.layout.flex = "none"
    picture = widgets.Box([image, *map(spot, clickable)]).add_class("ttt-spots")
    controls = column(row(button("Check", check_it)), feedback)
    return Live(
        [widgets.HTML(f"<b>{escape(task)}</b>"), row(picture, controls)], still, "ttt-question"
    )


def _true_values(tree: Tree, first: int) -> dict[str, str]:
    return {path: signed(value(cells, mover_at(path, first))) for path, cells in tree.items()}


def _values(tree: Tree, first: int) -> Live:
    """Return the question in which the reader fills in a tree's minimax values."""
    truth = _true_values(tree, first)
    asked = [path for path in sorted(tree, key=len, reverse=True) if len(children(tree, path)) > 1]
    nodes = nodes_of(tree, first, truth | dict.fromkeys(asked, "?"))

    def click(path: str) -> None:
        nodes[path] = replace(nodes[path], label=VALUES_IN_TURN[nodes[path].label])

    def complaint() -> tuple[str, str] | None:
        for path in asked:  # from the bottom up, as the values rise
            if nodes[path].label == "?":
                return path, "The marked board still has its question mark. Click it."
            if nodes[path].label != truth[path]:
                mover = nodes[path].mover
                below = listed([truth[child] for child in children(tree, path)], "and")
                best = "highest" if mover == X else "lowest"
                return (
                    path,
                    f"On the marked board {MARKS[mover]} chooses, and wants the {best} of {below}.",
                )
        return None

    task = "Click each board that has a question mark until it shows its value."
    praise = "Each board took the value that its mover likes best, from those just below it."
    return _on_a_tree(task, nodes, asked, click, complaint, praise)


def _cuts(tree: Tree, first: int) -> Live:
    """Return the question in which the reader clicks the boards that alpha-beta skips."""
    steps = record_search(tree, first)
    nodes = nodes_of(tree, first, _true_values(tree, first))
    known, skipped = steps[-1].values, steps[-1].cut

    def why_it_is_skipped(path: str) -> str:
        if path[:-1] in skipped:
            return "The search never comes to the board just above it."
        mover, so_far = nodes[path[:-1]].mover, known[path[:-1]]
        if so_far == signed(1 if mover == X else -1):
            return f"Just above it {MARKS[mover]} has already found a win, and nothing is better."
        return (
            f"The board just above it is already known to be worth {so_far}, "
            f"and {MARKS[other(mover)]} can do as well with an earlier move."
        )

    def click(path: str) -> None:
        below = [each for each in tree if each.startswith(path)]
        nodes.update(with_flags(nodes, below, is_faded=not nodes[path].is_faded))

    def complaint() -> tuple[str, str] | None:
        for path in sorted(tree):
            if path in skipped and not nodes[path].is_faded:
                return path, f"The marked board can be skipped. {why_it_is_skipped(path)}"
            if path not in skipped and nodes[path].is_faded:
                return path, (
                    "The marked board has to be searched. From the boards to its left alone, "
                    "the search cannot tell that it makes no difference."
                )
        return None

    task = "The search goes from left to right. Click the boards that it can skip."
    praise = f"Those {len(skipped)} boards could not have changed the value at the top."
    return _on_a_tree(task, nodes, [path for path in tree if path], click, complaint, praise)
