"""Widgets to play a game by clicking, and to replay one move by move."""

import re
from collections.abc import Callable, Iterable

import ipywidgets as widgets

from tictactoe.board import Board, other
from tictactoe.errors import InputError, brief
from tictactoe.game import CONNECT_FOUR, Game, game_of
from tictactoe.judging.verdict import Verdict
from tictactoe.notation.cells import EMPTY, LETTERS, MARKS, Cells, X, side_code
from tictactoe.players.adapter import as_player, bigger_player
from tictactoe.players.move import Move, in_words
from tictactoe.views.figures.boards import side_by_side
from tictactoe.views.figures.picture import Picture, Sketch
from tictactoe.views.guarded_move import guarded_move
from tictactoe.views.widgets.game_view import GameView
from tictactoe.views.widgets.shared_widgets import (
    Grid,
    Live,
    column,
    row,
    status_html,
    stepper,
)

Opponent = Callable[[Cells, int], Move]


class GridGameView(GameView[Game]):
    """A clickable game of tic-tac-toe, a bigger board or Connect Four."""

    def __init__(self, game: Game, opponent: Opponent | None, side: int) -> None:
        def move(game: Game, hear: Callable[[str], object]) -> Game:
            assert opponent
            return game.after(guarded_move(opponent, game.cells, game.turn, hear))

        super().__init__(game, move if opponent else None, side, _grid_for(game, self.click))

    def click(self, cell: int) -> None:
        game, column = self.game, cell % self.game.cols
        if not self.awaits_a_click():
            return
        if game.falls and column not in game.choices:
            self.remark(f"Column {column} is full. Choose another.")
        elif game.falls or game.cells[cell] == EMPTY:
            self.go_on(game.after(Move(game.choices[column] if game.falls else cell)))

    def show_board(self) -> None:
        self.grid.show(self.game.cells, self.game.last_cell, self.game.line)

    def last_move(self) -> str:
        if not self.game.moves:
            return ""
        move, before = self.game.moves[-1], self.game.rewound(len(self.game.moves) - 1)
        has_a_reason = move.reason and not before.line_loses
        why = f": {in_words(move.reason)}" if has_a_reason else ""
        return f"{MARKS[before.turn]} played {before.name_of(move.cell)}{why}."

    def still(self) -> Picture:
        game, caption = self.game, self.caption()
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
    """Show a clickable game against a player, or between two people. You begin as `side`."""
    start = Board.parse(board)
    opponent = None if player is None else opponent_from(player)
    view = GridGameView(Game(start, start.turn, line_loses=three_loses), opponent, side_code(side))
    return Live([view.widget], view.still, "ttt-game")


def play_connect_four(player: Callable[..., object] | None = None) -> Live:
    """Show a clickable Connect Four, against player(board, me) or between two people.

    The player returns a column.
    """
    opponent = None if player is None else bigger_player(player, CONNECT_FOUR.lines, falls=True)
    view = GridGameView(CONNECT_FOUR, opponent, X)
    return Live([view.widget], view.still, "ttt-game")


def replay(moves: Iterable[str | int] | Verdict) -> Live | Verdict:
    """Show a game move by move, from letters like "AEICGDH", indexes or a check's lost game.

    A verdict that has no game to show, as when it passes, is returned as it is.
    """
    if isinstance(moves, Verdict) and not _game_in(moves).moves:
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


def _game_in(source: Iterable[str | int] | Verdict) -> Game:
    if isinstance(source, Verdict):
        return source.explanation.game or game_of(source.game)
    if not isinstance(source, Iterable):
        raise InputError(f'A game is a row of letters like "AEI", not {brief(source)}.')
    return game_of(re.findall(r"\w", source) if isinstance(source, str) else source)
