"""A clickable game with a reader's own rules."""

from collections.abc import Callable, Sequence
from functools import partial
from math import isqrt
from typing import Any

import ipywidgets as widgets

from tictactoe.board import other
from tictactoe.display.panel import sentence_html
from tictactoe.errors import InputError, brief, clipped
from tictactoe.notation.cells import EMPTY, MARKS, Cells, O, X, is_whole_number
from tictactoe.players.move import Function
from tictactoe.search.shapes import MOST_CELLS
from tictactoe.views.figures.boards import side_by_side
from tictactoe.views.figures.picture import Picture, Sketch
from tictactoe.views.own_game import (
    OwnGame,
    moved_by,
    refuse_other_inputs,
    start_own_game,
    tried_out,
)
from tictactoe.views.widgets.game_view import GameView
from tictactoe.views.widgets.shared_widgets import Grid, Live, button, row

CODES = (EMPTY, X, O)


def play_any(
    rules: Sequence[Callable[..., object]],
    board: Sequence[object],
    player: Callable[..., object] | None = None,
    cols: int | None = None,
) -> Live:
    """Show a clickable game with a reader's own rules, against player(board, me) or for two.

    `rules` is lesson 9's three functions. The board is drawn with `cols` items to a row, or else as
    a square or as one row.
    """
    start = start_own_game(rules, board)
    size = len(start.board)
    if size > MOST_CELLS:
        raise InputError(f"I can draw a board of up to {MOST_CELLS} items, and this has {size}.")
    if cols is None:
        cols = isqrt(size) if isqrt(size) ** 2 == size else size
    if not is_whole_number(cols) or not 0 < cols <= size:
        raise InputError(f"cols is the length of a row, from 1 to {size}, and not {brief(cols)}.")
    if player is not None:
        refuse_other_inputs(player, "player(board, me)", "The player")
    view = OwnGameView(start, player, cols)
    return Live([view.widget], view.still, "ttt-game")


class OwnGameView(GameView[OwnGame]):
    """A clickable game with a reader's own rules, which has a button for each move."""

    def __init__(self, start: OwnGame, player: Function | None, cols: int) -> None:
        rows = len(start.board) // cols
        self.cols, self.size = cols, rows * cols  # what is left over is shown as text
        items = [item for board in tried_out(start) for item in board[: self.size]]
        self.has_marks = all(item in CODES for item in items if isinstance(item, int))
        self.offered: list[Any] = []  # the moves that the clicks so far could mean
        self.left_over, self.buttons = widgets.HTML(), row()
        grid = Grid(self.click, rows, cols, has_letters=False)
        opponent = None if player is None else partial(moved_by, player)
        super().__init__(start, opponent, X, grid, self.left_over, self.buttons)

    def click(self, cell: int) -> None:
        if self.awaits_a_click():
            self.try_to(partial(self.narrow_down, cell))

    def press(self, number: int) -> None:
        if number < len(self.offered):
            self.try_to(lambda: self.go_on(self.game.after(self.offered[number])))

    def try_to(self, action: Callable[[], None]) -> None:
        """Carry out a person's click, and show any error that it meets in the reader's rules."""
        try:
            action()
        except InputError as error:
            self.trouble = str(error)
            self.redraw()

    def narrow_down(self, cell: int) -> None:
        """Make the move that a click on this cell means, or offer only those that it could mean."""
        game = self.game
        changes = [(move, _changed(game.board, game.board_after(move))) for move in game.legal]
        fitting = [(move, cells) for move, cells in changes if cell in cells]
        fitting = [(move, cells) for move, cells in fitting if move in self.offered] or fitting
        # In Nim, a click on the second stone means taking two, though taking three changes it too.
        least = [move for move, cells in fitting if all(cells <= more for _, more in fitting)]
        meant = least if len(least) == 1 else [move for move, _ in fitting if move == cell]
        if meant:
            self.go_on(game.after(meant[0]))
        elif fitting:
            self.offer([move for move, _ in fitting])
            self.remark(f"Several moves change cell {cell}. Click another cell, or a button.")
        else:
            self.offer(game.legal)
            self.remark(f"No move changes cell {cell}.")

    def offer(self, moves: list[Any]) -> None:
        self.offered = moves
        for number in range(len(self.buttons.children), len(moves)):
            self.buttons.children += (button("", partial(self.press, number)),)
        for number, each in enumerate(self.buttons.children):
            each.description = _name(moves[number]) if number < len(moves) else ""
            each._dom_classes = ("ttt-move",) if number < len(moves) else ("ttt-hidden",)

    def cells_and_texts(self) -> tuple[Cells, dict[int, str]]:
        items = dict(enumerate(self.game.board[: self.size]))
        marks = {at: int(item) for at, item in items.items() if self.has_marks and item in CODES}
        texts = {at: clipped(str(item), 6) for at, item in items.items() if at not in marks}
        return tuple(marks.get(at, EMPTY) for at in items), texts

    def last_cell(self) -> int | None:
        """Return a cell in which the last move put its mark, to be highlighted, or None."""
        if not self.game.earlier:
            return None
        changed = _changed(self.game.earlier[-1].board[: self.size], self.game.board[: self.size])
        filled = [at for at in changed if self.game.board[at] == other(self.game.turn)]
        return max(filled if self.has_marks else (), default=None)

    def show_board(self) -> None:
        cells, texts = self.cells_and_texts()
        self.grid.show(cells, self.last_cell(), texts=texts)
        rest = list(self.game.board[self.size :])
        self.left_over.value = sentence_html(f"The board also holds {brief(rest)}.") if rest else ""
        self.offer(self.game.legal if self.awaits_a_click() else [])

    def last_move(self) -> str:
        moves = self.game.moves
        return f"{MARKS[other(self.game.turn)]} played {_name(moves[-1])}." if moves else ""

    def still(self) -> Picture:
        cells, texts = self.cells_and_texts()
        labels = {at: str(at) for at, code in enumerate(cells) if code == EMPTY} | texts
        sketch = Sketch(cells, self.caption(), self.cols, self.last_cell(), (), labels=labels)
        return side_by_side([sketch], min(0.45, 8 / self.cols))


def _changed(before: Sequence[object], after: Sequence[object]) -> set[int]:
    return {at for at, item in enumerate(before) if item != after[at]}


def _name(move: object) -> str:
    return clipped(str(move), 30)
