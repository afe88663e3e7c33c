"""The playground: a board to edit, and its analysis beside it."""

from collections.abc import Callable
from html import escape

import ipywidgets as widgets

from tictactoe.board import Board, place, winning_line
from tictactoe.dialogue import SAMPLES, dialogue
from tictactoe.display.panel import parts_html
from tictactoe.errors import BoardError
from tictactoe.game import Game
from tictactoe.notation.text import as_codes
from tictactoe.players import top_row
from tictactoe.players.adapter import inputs_wanted
from tictactoe.views.analysis import SWAPPED, analysis, headline_and_note, line_up
from tictactoe.views.figures.boards import draw_values
from tictactoe.views.figures.trees import solved_tree
from tictactoe.views.widgets.games import GridGameView, opponent_from
from tictactoe.views.widgets.shared_widgets import (
    Grid,
    Live,
    button,
    column,
    error_html,
    image_html,
    on_change,
    row,
    side_switch,
    status_html,
)

EXAMPLES = {
    "Sample 1: win": SAMPLES[0],
    "Sample 2: block": SAMPLES[1],
    "Sample 3: why A?": SAMPLES[2],
    "Win before you block": Board(".../O.X/O.X"),
    "The chain misses a win": Board(".../OO./XX."),
    "A fork to make": Board("XO./.X./..O"),
    "The two-corner trap": Board("X../.O./..X"),
    "A corner and a side": Board("X../.O./.X."),
    "The rules give a win away": Board("O.X/.../..."),
    "A small tree": Board("XOX/OOX/..."),
    "The quicker win": Board("XXO/OX./O.."),
    "The empty board": Board(),
}
TREE_TAB, GAME_TAB = 1, 2


class Editor:
    """The playground's widgets: a board to edit, with its analysis, dialogue, tree and game."""

    def __init__(self, board: Board, yours: Callable[..., object] | None) -> None:
        self.board, self.yours, self.updating = board, yours, False
        narrow = {"layout": {"width": "270px"}, "style": {"description_width": "64px"}}
        self.grid = Grid(self.cycle)
        self.text = widgets.Textarea(description="Board", rows=2, **narrow).add_class("ttt-pasted")
        self.examples = widgets.Dropdown(
            options={"Choose one": None} | EXAMPLES, description="Examples", **narrow
        )
        self.side = side_switch("To move:", board.turn, self.analyse)
        self.opponent = widgets.Dropdown(
            options=list(line_up(yours)), value="minimax", description="Against", **narrow
        )
        self.parse_error, self.summary, self.dialogue, self.tree = (
            widgets.HTML() for _ in range(4)
        )
        self.game_tab = widgets.VBox([widgets.Label('Press "Play on from here" to start a game.')])
        self.tabs = widgets.Tab(
            [self.dialogue, self.tree, self.game_tab], titles=["Dialogue", "Game tree", "Game"]
        )
        on_change(self.text, lambda _: self.read_text())
        on_change(self.examples, lambda change: self.show(change.new or self.board))
        on_change(self.tabs, lambda _: self.draw_tree(), "selected_index")

        controls = widgets.VBox(
            [
                self.grid,
                row(widgets.Label("To move", layout={"width": "68px"}), self.side),
                self.text,
                self.parse_error,
                self.examples,
                self.opponent,
                button("Play on from here", self.play_on),
            ],
        ).add_class("ttt-controls")
        self.parts = [row(controls, column(self.summary)), self.tabs]
        self.show(board)

    def cycle(self, cell: int) -> None:
        self.show(Board(place(self.board, cell, (self.board[cell] + 1) % 3)))

    def read_text(self) -> None:
        self.text.rows = min(max(2, self.text.value.count("\n") + 1), 15)
        if not self.updating:
            try:
                self.show(Board.parse(self.text.value), is_typed=True)
            except BoardError as error:
                self.parse_error.value = error_html(str(error))
                for old in (self.summary, self.tabs):
                    old.add_class("ttt-stale")

    def show(self, board: Board, is_typed: bool = False) -> None:
        """Set the board, and update every control to match without setting off their callbacks."""
        if self.updating:
            return
        self.board, self.updating = board, True
        self.grid.show(board, won=winning_line(board))  # first, so that a click shows at once
        if not is_typed:
            self.text.value = as_codes(board)
        self.parse_error.value = ""
        for fresh in (self.summary, self.tabs):
            fresh.remove_class("ttt-stale")
        self.side.value = board.turn
        self.examples.value = board if board in EXAMPLES.values() else None
        self.updating = False
        self.analyse()

    def analyse(self) -> None:
        if self.updating:
            return
        board, side = self.board, self.side.value
        self.dialogue.value = (
            "The assignment's program, which always moves for X:"
            f'<pre class="ttt-copy">{escape(dialogue(board, top_row))}</pre>'
        )
        outlook = status_html(*headline_and_note(board, side))
        self.draw_tree()
        if self.yours:
            self.summary.value = (
                outlook + '<div class="ttt-waiting">Your function is thinking.</div>'
            )
        try:
            tables = "".join(table.html for table in analysis(board, side, self.yours))
        except KeyboardInterrupt:
            tables = "You stopped your function. Change the board to try again."
        self.summary.value = outlook + tables

    def draw_tree(self) -> None:
        is_open = self.tabs.selected_index == TREE_TAB
        self.tree.value = image_html(solved_tree(self.board, self.side.value)) if is_open else ""

    def play_on(self) -> None:
        opponent = opponent_from(line_up(self.yours)[self.opponent.value])
        may_swap = self.yours and self.opponent.value == "yours" and inputs_wanted(self.yours) != 2
        note = widgets.HTML(parts_html([f"Yours {SWAPPED}."]) if may_swap else "")
        view = GridGameView(Game(self.board, self.side.value), opponent, self.side.value)
        self.game_tab.children = [view.widget, note]
        self.tabs.selected_index = GAME_TAB


def playground(player: Callable[..., object] | None = None, board: object = SAMPLES[2]) -> Live:
    """Show a board editor with each player's move on that board, yours too if you give one."""
    editor = Editor(Board.parse(board), player)
    return Live(editor.parts, lambda: draw_values(editor.board), "ttt-playground")
