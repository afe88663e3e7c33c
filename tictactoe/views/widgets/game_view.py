"""The base of all clickable games: turns, the computer's moves, undo and the status line."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import ipywidgets as widgets

from tictactoe.display.panel import parts_html
from tictactoe.errors import InputError
from tictactoe.game import Game
from tictactoe.judging.miss_words import printed_parts
from tictactoe.match import status_of
from tictactoe.notation.cells import MARKS
from tictactoe.players.move import NoMove
from tictactoe.views.own_game import OwnGame
from tictactoe.views.widgets.shared_widgets import (
    Grid,
    button,
    column,
    error_html,
    row,
    side_switch,
    status_html,
)

Played = TypeVar("Played", Game, OwnGame)
Hear = Callable[[str], object]  # is told what a player printed


class GameView(ABC, Generic[Played]):
    """A clickable game, against an opponent or for two people. A subclass handles the clicks."""

    def __init__(
        self,
        game: Played,
        opponent: Callable[[Played, Hear], Played] | None,
        side: int,
        grid: Grid,
        *more: Any,
    ) -> None:
        self.game: Played = game
        self.opponent: Callable[[Played, Hear], Played] | None = opponent
        self.grid: Grid = grid
        self.trouble: str = ""
        self.status, self.error = widgets.HTML(), widgets.HTML()
        self.side = side_switch("You play", side, self.restart)
        controls: list[Any] = [button("Undo", self.undo), button("Start again", self.restart)]
        if opponent:
            controls = [widgets.Label("You play"), self.side, *controls]
        self.resume = button("Let it go on", lambda: self.go_on(self.game))
        self.widget = row(grid, column(self.status, *more, row(*controls, self.resume), self.error))
        self.widget.add_class("ttt-play")
        self.go_on(game)

    @abstractmethod
    def show_board(self) -> None: ...

    @abstractmethod
    def last_move(self) -> str: ...

    def is_computers_turn(self, game: Played) -> bool:
        return bool(self.opponent) and game.turn != self.side.value

    def awaits_a_click(self) -> bool:
        return not self.game.is_over and not self.is_computers_turn(self.game)

    def undo(self) -> None:
        """Go back to just before the person's last move."""
        for length in reversed(range(len(self.game.moves))):
            if not self.is_computers_turn(self.game.rewound(length)):
                self.go_on(self.game.rewound(length))
                return

    def restart(self) -> None:
        self.go_on(self.game.rewound(0))

    def go_on(self, game: Played) -> None:
        """Show this state of the game, and let the computer move if it is its turn."""
        self.game, self.trouble, self.was_stopped = game, "", False
        printed: list[str] = []
        if self.opponent and self.is_computers_turn(game) and not game.is_over:
            self.grid.add_class("ttt-thinking")
            self.redraw()
            try:
                self.game = self.opponent(game, printed.append)
            except (InputError, NoMove) as error:
                self.trouble = str(error)
            except KeyboardInterrupt:
                self.was_stopped = True
            finally:
                self.grid.remove_class("ttt-thinking")
        self.redraw("".join(printed))

    def redraw(self, printed: str = "") -> None:
        self.show_board()
        self.remark(self.last_move())
        self.error.value = error_html(self.trouble) + parts_html(printed_parts(printed))
        self.resume._dom_classes = ("ttt-resume",) if self.was_stopped else ("ttt-hidden",)

    def remark(self, text: str) -> None:
        self.status.value = status_html(self.headline(), text)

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
            return status_of(game)
        if self.is_computers_turn(game):
            return f"{MARKS[game.turn]} is thinking."
        return f"Your move, as {MARKS[game.turn]}."

    def caption(self) -> str:
        """Return the caption of the still picture that is saved in place of the widget."""
        parts = [self.last_move(), self.headline(), self.trouble, "Run this cell to play."]
        return "\n".join(part for part in parts if part)
