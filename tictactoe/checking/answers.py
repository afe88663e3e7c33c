"""The one interface through which functions and programs answer boards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tictactoe.board import Board
from tictactoe.calls.own_code import CodeLine
from tictactoe.players.adapter import BadAnswer


class Fault(Enum):
    """Why an answer holds no legal move."""

    NO_CELL = auto()
    TAKEN_CELL = auto()
    CHANGED_BOARD = auto()
    WRONG_MARK = auto()
    NO_MOVE = auto()
    NO_NEW_BOARD = auto()
    ERROR = auto()
    CRASH = auto()
    ENDLESS_LOOP = auto()
    ENDLESS_RECURSION = auto()
    TOO_SLOW = auto()
    FLOOD = auto()
    TOO_BIG = auto()


NEVER_CAME_BACK = (
    Fault.ENDLESS_LOOP,
    Fault.ENDLESS_RECURSION,
    Fault.TOO_SLOW,
    Fault.FLOOD,
    Fault.TOO_BIG,
)


@dataclass(frozen=True)
class Answer:
    """What a function or a program did on one board: a legal move, or else a fault."""

    board: Board
    cell: int | None = None
    fault: Fault | None = None
    printed: str = ""
    error: BaseException | None = None
    line: CodeLine | None = None  # where the error was
    is_last: bool = False  # it took so long that no more boards were asked

    @property
    def returned(self) -> object:
        """What a function gave back, whether or not that was a legal move."""
        return self.error.answer if isinstance(self.error, BadAnswer) else self.cell


# The answers come in the boards' order, and stop at one that `is_last`.
Ask = Callable[[Sequence[Board]], Sequence[Answer]]
