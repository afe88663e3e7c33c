"""Show the tree of a Monte Carlo search, with a button that grows it by one round."""

from collections.abc import Callable, Mapping
from copy import copy
from itertools import pairwise
from typing import Any

import ipywidgets as widgets

from tictactoe.board import Board
from tictactoe.calls.guard.limits import TimeLimit
from tictactoe.calls.replies import Case, reply_to
from tictactoe.diagnosis.error_words import error_with_line
from tictactoe.errors import InputError
from tictactoe.notation.cells import EMPTY, LETTERS
from tictactoe.views.figures.picture import Picture
from tictactoe.views.figures.visits import visits_picture
from tictactoe.views.widgets.shared_widgets import (
    Live,
    button,
    error_html,
    image_html,
    row,
    status_html,
)


def draw_visits(
    board: object,
    visits: Mapping[Any, int],
    totals: Mapping[Any, float],
    next_round: Callable[..., object] | None = None,
) -> Picture | Live:
    """Draw the boards that a tree search has visited most. Each key is a tuple of codes.

    With next_round(board, visits, totals), a button calls that on copies of the two dictionaries.
    """
    root = Board.parse(board)
    picture = visits_picture(root, visits, totals)
    if next_round is None:
        return picture
    my_visits, my_totals = copy(visits), copy(totals)
    image = widgets.HTML(image_html(picture))
    status = widgets.HTML(status_html("Guess the next round's first move, and then press."))

    def grow() -> None:
        nonlocal picture
        before, case = copy(my_visits), Case()
        reply = reply_to(lambda: next_round(tuple(root), my_visits, my_totals), case, TimeLimit())
        try:
            if reply.error:
                raise InputError(error_with_line(reply.error))
            visits_picture(root, my_visits, my_totals)  # refuses keys that are no boards
            visited = [Board(key) for key in my_visits if my_visits[key] != before.get(key)]
            path = sorted(visited, key=lambda each: -each.count(EMPTY))
            picture = visits_picture(root, my_visits, my_totals, path)
        except InputError as error:
            status.value = error_html(str(error))
        else:
            image.value = image_html(picture)
            status.value = status_html(_told(path), "The boards that gained a visit are marked.")

    return Live([row(button("Next round", grow), status), image], lambda: picture, "ttt-rounds")


def _told(path: list[Board]) -> str:
    moves = [LETTERS[at] for old, new in pairwise(path) for at in range(9) if old[at] != new[at]]
    return f"That round went {', '.join(moves)}." if moves else "That round made no move."
