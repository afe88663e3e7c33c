"""Call a reader's function on one test case, and record what it did as a reply."""

import gc
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import CoroutineType
from typing import Any

from tictactoe.calls.error_details import ErrorDetails, error_with_details
from tictactoe.calls.guard.guarded_calls import Unwind, guarding, within_limits
from tictactoe.calls.guard.limits import Stopped, TimeLimit
from tictactoe.calls.stand_ins import PrintedText
from tictactoe.game import Game
from tictactoe.notation.cells import Cells
from tictactoe.plain_data import plain
from tictactoe.players.move import Function

SMALL = 3  # empty cells: even a search is quick on such a board


@dataclass(frozen=True, eq=False, slots=True)
class Case:
    """One test case: the inputs for a call, what counts as right, and a board to show with it."""

    inputs: tuple[Any, ...] = ()
    right: Sequence[Any] = ()  # every result that counts as right
    board: Cells = ()  # to draw, with a caption, in so many columns
    caption: str = ""
    cols: int = 3
    game: Game | None = None  # that led to the board
    size: int = 0  # the empty cells that a search of the board has to fill
    accepts: Callable[["Reply"], bool] = lambda reply: False  # is this reply right?
    leads_to: Callable[["Reply"], Sequence["Case"]] = lambda reply: ()  # more, that must pass too

    def judged_by(self, accepts: Callable[["Reply"], bool], size: int) -> "Case":
        """Return a copy of this case with another test of a right reply, and another size."""
        shown = self.board, self.caption, self.cols, self.game
        return Case(self.inputs, self.right, *shown, size, accepts, self.leads_to)

    def fresh_inputs(self) -> tuple[Any, ...]:
        return tuple(pickle.loads(pickle.dumps(self.inputs)))  # a deep copy, but quicker


@dataclass(frozen=True, eq=False)
class Reply:
    """What one call did, as plain data: its result or its error, and what it printed."""

    case: Case
    result: Any = None
    error: ErrorDetails | None = None
    printed: str = ""
    inputs: tuple[Any, ...] = ()  # as the call left them
    seed: int | None = None  # of its random numbers, if it drew any

    @cached_property
    def is_right(self) -> bool:
        return self.case.accepts(self) is True

    @property
    def was_stopped(self) -> bool:
        """Tell whether the call ran into a limit of time, memory or depth.

        That takes long, so one such reply ends a check.
        """
        return self.error is not None and self.error.is_a(Stopped, RecursionError, MemoryError)


def reply_to(
    function: Function, case: Case, limit: TimeLimit, on_tick: Callable[[], object] = lambda: None
) -> Reply:
    """Call the function on a case's inputs, within limits, and return what it did.

    An error in the function becomes part of the reply. An error in our own code is raised.
    """
    inputs = case.fresh_inputs()

    def call() -> tuple[Any, ErrorDetails | None, tuple[Any, ...]]:
        try:
            result = function(*inputs)
        except Unwind:
            raise
        except BaseException as raised:
            return None, error_with_details(raised), plain(inputs)
        if type(result) is CoroutineType:  # of `async def`, or Python would print a warning
            result.close()
        return plain(result), None, plain(inputs)

    with guarding(), PrintedText() as screen:
        try:
            result, error, left = within_limits(call, limit, on_tick)
        except Stopped as stop:
            result, error, left = None, error_with_details(stop), case.inputs
    if error and error.is_a(Stopped, MemoryError):
        gc.collect()  # what it had built up
    return Reply(case, result, error, screen.text, left)
