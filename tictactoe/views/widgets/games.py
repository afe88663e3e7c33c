"""A game to play by clicking, and a game to watch again."""

import re
from collections.abc import Callable, Iterable

import ipywidgets as widgets

from tictactoe.board import Board, other
from tictactoe.checking.miss_words import printed_parts
from tictactoe.checking.result import Result
from tictactoe.display.panel import parts_html
from tictactoe.errors import InputError, brief
from tictactoe.game import CONNECT_FOUR, Game, game_of
from tictactoe.notation.cells import EMPTY, LETTERS, MARKS, Cells, X, side_code
from tictactoe.players.adapter import as_player, bigger_player
from tictactoe.players.move import Move, NoMove, in_words
from tictactoe.views.figures.boards import side_by_side
from tictactoe.views.figures.picture import Picture, Sketch
from tictactoe.views.guarded import guarded_move
from tictactoe.views.widgets.parts import (
    Grid,
    Live,
    button,
    column,
    error_html,
    row,
    side_switch,
    status_html,
    stepper,
)

Opponent = Callable[[Cells, int], Move]


class Table:
    """One game in progress, with its board and buttons. Without an opponent, two people play."""

    def __init__(self, game: Game, opponent: Opponent | None, side: int) -> None:
        self.game, self.opponent, self.trouble = game, opponent, ""
        self.grid = _grid_for(game, self.click)
        self.status, self.error = widgets.HTML(), widgets.HTML()
        self.side = side_switch("You play", side, self.restart)
        controls = [button("Undo", self.undo), button("Start again", self.restart)]
        if opponent:
            controls = [widgets.Label("You play"), self.side, *controls]
        self.resume = button("Let it go on", lambda: self.go_on(self.game))
        self.widget = row(self.grid, column(self.status, row(*controls, self.resume), self.error))
        self.widget.add_class("ttt-play")
        self.go_on(game)

    def is_computers_turn(self, game: Game) -> bool:
        return bool(self.opponent) and game.turn != self.side.value

    def click(self, cell: int) -> None:
        game = self.game
        if game.falls:
            cell = game.choices.get(cell % game.cols, cell)
        if game.cells[cell] == EMPTY and not game.is_over and not self.is_computers_turn(game):
            self.go_on(game.after(Move(cell)))

    def undo(self) -> None:
        """Go back to just before the person's last move."""
        for length in reversed(range(len(self.game.moves))):
            if not self.is_computers_turn(self.game.rewound(length)):
                self.go_on(self.game.rewound(length))
                return

    def restart(self) -> None:
        self.go_on(self.game.rewound(0))

    def go_on(self, game: Game) -> None:
        """Take up this game, and let the computer move if it is to move."""
        self.game, self.trouble, self.was_stopped = game, "", False
        printed: list[str] = []
        if self.opponent and self.is_computers_turn(game) and not game.is_over:
            self.grid.add_class("ttt-thinking")
            self.redraw()
            try:
                move = guarded_move(self.opponent, game.cells, game.turn, printed.append)
                self.game = game.after(move)
            except (InputError, NoMove) as error:
                self.trouble = str(error)
            except KeyboardInterrupt:
                self.was_stopped = True
            finally:
                self.grid.remove_class("ttt-thinking")
        self.redraw("".join(printed))

    def redraw(self, printed: str = "") -> None:
        self.grid.show(self.game.cells, self.game.last_cell, self.game.line)
        self.status.value = status_html(self.headline(), self.last_move())
        self.error.value = error_html(self.trouble) + parts_html(printed_parts(printed))
        self.resume._dom_classes = ("ttt-resume",) if self.was_stopped else ("ttt-hidden",)

    def headline(self) -> str:
        game = self.game
        can_undo = any(not self.is_computers_turn(game.rewound(n)) for n in range(len(game.moves)))
        if self.trouble:
            advice = "Undo, or mend it" if can_undo else "Mend it,"
            return f"{MARKS[game.turn]} could not move. {advice} and run the cell again."
        if self.was_stopped:
            advice = "undo, or start again" if can_undo else "change sides"
            return f"You stopped {MARKS[game.turn]}. Let it go on, or {advice}."
        if game.is_over or not self.opponent:
            return game.status
        if self.is_computers_turn(game):
            return f"{MARKS[game.turn]} is thinking."
        return f"Your move, as {MARKS[game.turn]}."

    def last_move(self) -> str:
        if not self.game.moves:
            return ""
        move, before = self.game.moves[-1], self.game.rewound(len(self.game.moves) - 1)
        has_a_reason = move.reason and not before.line_loses
        why = f": {in_words(move.reason)}" if has_a_reason else ""
        return f"{MARKS[before.turn]} played {before.name_of(move.cell)}{why}."

    def still(self) -> Picture:
        game = self.game
        parts = [self.last_move(), self.headline(), self.trouble, "Run this cell to play."]
        caption = "\n".join(part for part in parts if part)
        numbered = range(game.cols) if game.falls else () if game.is_3x3 else game.choices
        labels = {cell: str(cell) for cell in numbered if game.cells[cell] == EMPTY}
        sketch = Sketch(game.cells, caption, game.cols, game.last_cell, game.line, labels=labels)
        return side_by_side([sketch], 0.6 if game.cols == 3 else 0.45)


def _grid_for(game: Game, on_click: Callable[[int], object]) -> Grid:
    grid = Grid(on_click, len(game.start) // game.cols, game.cols)
    if game.falls:
        grid.add_class("ttt-falling")
    return grid


def opponent_from(function: Callable[..., object]) -> Opponent:
    player = as_player(function)
    return lambda cells, me: player(Board(cells), me)


def play(
    player: Callable[..., object] | None = None,
    side: int = X,
    board: object = ".../.../...",
    three_loses: bool = False,
) -> Live:
    """A clickable game against a player, or between two people. You begin as `side`."""
    start = Board.parse(board)
    opponent = None if player is None else opponent_from(player)
    table = Table(Game(start, start.turn, line_loses=three_loses), opponent, side_code(side))
    return Live([table.widget], table.still, "ttt-game")


def play_connect_four(player: Callable[..., object] | None = None) -> Live:
    """A clickable game against player(board, me), which returns a column, or between two people."""
    opponent = None if player is None else bigger_player(player, CONNECT_FOUR.lines, falls=True)
    table = Table(CONNECT_FOUR, opponent, X)
    return Live([table.widget], table.still, "ttt-game")


def replay(moves: Iterable[str | int] | Result) -> Live | Result:
    """Step through a game: letters like "AEICGDH", a list of indexes, or a check's lost game.

    A check that has no game to show, as when it passes, is shown itself.
    """
    if isinstance(moves, Result) and not _game_in(moves).moves:
        return moves
    game = _game_in(moves)
    stages = [game.rewound(length) for length in range(len(game.moves) + 1)]
    grid, status = _grid_for(game, lambda cell: None), widgets.HTML()

    def told(stage: Game) -> str:
        if not stage.moves:
            return "The start"
        move = stage.moves[-1]
        why = f"\n{in_words(move.reason)}" if move.reason else ""
        return (
            f"{len(stage.moves)}. {MARKS[other(stage.turn)]} plays {game.name_of(move.cell)}{why}"
        )

    def show(length: int) -> None:
        stage = stages[length]
        grid.show(stage.cells, stage.last_cell, stage.line, game.names)
        status.value = status_html(told(stage), stage.status)

    def sketch(stage: Game) -> Sketch:
        numbered = stage.choices if game.is_3x3 and game.names != LETTERS else ()
        labels = {cell: str(cell) for cell in numbered}
        return Sketch(
            stage.cells, told(stage), stage.cols, stage.last_cell, stage.line, labels=labels
        )

    def still() -> Picture:
        shown = (stages[1:] or stages) if game.is_3x3 else stages[-3:]
        return side_by_side([sketch(stage) for stage in shown], 0.29)

    controls = stepper(len(game.moves), show)
    return Live([row(grid, column(status, controls))], still, "ttt-replay")


def _game_in(source: Iterable[str | int] | Result) -> Game:
    if isinstance(source, Result):
        return source.explanation.game or game_of(source.game)
    if not isinstance(source, Iterable):
        raise InputError(f'A game is a row of letters like "AEI", not {brief(source)}.')
    return game_of(re.findall(r"\w", source) if isinstance(source, str) else source)
