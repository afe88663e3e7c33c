"""The result of an exercise."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from tictactoe.diagnosis.error_words import did_not_run
from tictactoe.diagnosis.evidence import Failure
from tictactoe.display.panel import FAILED, PASSED, WAITING, Panel, Part
from tictactoe.game import Game


class State(Enum):
    UNFINISHED = auto()
    NOT_RUN = auto()
    NOT_RIGHT = auto()
    RIGHT = auto()


LOOKS = {
    State.UNFINISHED: (WAITING, "Not finished yet."),
    State.NOT_RUN: (WAITING, "Not checked."),
    State.NOT_RIGHT: (FAILED, "Not right yet."),
    State.RIGHT: (PASSED, "Right."),
}


@dataclass(frozen=True, repr=False)
class Result:
    _state: State
    _details: tuple[Part, ...]
    _failure: Failure | None = None  # for trace()
    _game: Game | None = None  # for replay()

    @property
    def passed(self) -> bool:
        return self._state is State.RIGHT

    def __bool__(self) -> bool:
        return self.passed

    def _panel(self) -> Panel:
        colour, headline = LOOKS[self._state]
        return Panel(colour, headline, self._details)

    def __repr__(self) -> str:
        return repr(self._panel())

    def _repr_html_(self) -> str:
        return self._panel()._repr_html_()


Exercise = Callable[[Any], Result]


def right(*details: Part) -> Result:
    return Result(State.RIGHT, tuple(filter(None, details)))


def not_right(*details: Part, failure: Failure | None = None, game: Game | None = None) -> Result:
    return Result(State.NOT_RIGHT, tuple(filter(None, details)), failure, game)


def with_dots_left(*more: str) -> Result:
    advice = "The three dots are still there. Put your answer in their place, and run both cells."
    return Result(State.UNFINISHED, (advice, *more))


def waiting_for(name: str) -> Result:
    advice = f"It uses {name}, which still has its three dots. Finish {name} first."
    return Result(State.UNFINISHED, (advice,))


def not_run(name: str) -> Result:
    return Result(State.NOT_RUN, (did_not_run(name),))
