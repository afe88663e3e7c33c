"""A clickable game on a board of any size."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from tictactoe.game import Game
from tictactoe.notation.cells import EMPTY, X
from tictactoe.players.adapter import bigger_player
from tictactoe.search.shapes import MOST_CELLS, lines_of, refuse_bad_shape
from tictactoe.views.widgets.games import GridGameView
from tictactoe.views.widgets.shared_widgets import Live, on_change, row

BIGGEST_SIDE = 8


def play_bigger(player: Callable[..., object], rows: int = 5, cols: int = 5, k: int = 4) -> Live:
    """Show a clickable game against player(board, me, lines), on a board whose size you choose."""
    refuse_bad_shape(rows, cols, k)
    menus = [
        widgets.Dropdown(
            options=sorted({*range(3, BIGGEST_SIDE + 1), rows, cols, k}),
            value=size,
            description=name,
            layout={"width": "140px"},
            style={"description_width": "64px"},
        )
        for name, size in (("Rows", rows), ("Columns", cols), ("In a row", k))
    ]
    note, holder = widgets.HTML(), widgets.VBox()

    def new_view(side: int) -> GridGameView:
        rows, cols, k = (menu.value for menu in menus)
        lines = lines_of(rows, cols, k)
        game = Game((EMPTY,) * (rows * cols), lines=lines, cols=cols)
        made = GridGameView(game, bigger_player(player, lines), side)
        holder.children = [made.widget]
        return made

    view = new_view(X)

    def resize(change: Any) -> None:
        nonlocal view
        rows, cols, k = (menu.value for menu in menus)
        if rows * cols > MOST_CELLS:
            change.owner.value = change.old  # each of these calls resize again
            note.value = f"A board has at most {MOST_CELLS} cells."
        elif k > max(rows, cols):
            menus[2].value = max(rows, cols)
            note.value = (
                f"No line of {k} fits on {rows}×{cols}, so it is {max(rows, cols)} in a row."
            )
        else:
            view, note.value = new_view(view.side.value), ""

    for menu in menus:
        on_change(menu, resize)
    return Live([row(*menus), note, holder], lambda: view.still(), "ttt-bigger")
