"""The one interface through which functions and programs answer boards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tictactoe.board import Board
from tictactoe.calls.asking.examiner import Reply
from tictactoe.calls.guard import Outcome
from tictactoe.players.move import Move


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
    ENDLESS_RECURSION = auto()
    DID_NOT_END = auto()
    FLOOD = auto()
    TOO_BIG = auto()


NEVER_CAME_BACK = (
    Fault.ENDLESS_RECURSION,
    Fault.DID_NOT_END,
    Fault.FLOOD,
    Fault.TOO_BIG,
)


@dataclass(frozen=True, slots=True)
class Answer:
    """What a function or a program did on one board: a legal move, or else a fault."""

    board: Board
    cell: int | None = None
    fault: Fault | None = None
    printed: str = ""
    reply: Reply | None = None  # a function's
    outcome: Outcome | None = None  # the reply's, with an error if its result is no legal move
    is_last: bool = False  # it took so long that no more boards were asked

    @property
    def returned(self) -> object:
        """What a function gave back, whether or not that was a legal move."""
        result = self.reply.outcome.result if self.reply else None
        return result.cell if isinstance(result, Move) else result


# The answers come in the boards' order, and stop at one that `is_last`.
# Where chance comes into it, a board has one for each different thing that was done.
Ask = Callable[[Sequence[Board]], Sequence[Answer]]
