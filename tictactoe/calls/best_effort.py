"""Run an optional search for feedback, so that its failure cannot spoil a check."""

import gc
from collections.abc import Callable
from typing import TypeVar

from tictactoe.calls.guard.guarded_calls import Unwind, guarding, within_limits
from tictactoe.calls.guard.limits import TimeLimit, TooBig
from tictactoe.calls.stand_ins import PrintedText

MORE_SECONDS = 27  # than a call usually has
Found = TypeVar("Found")


def best_effort(look: Callable[[], Found]) -> Found | None:
    """Return what look() returns, or None if it raises an error or runs into a limit.

    The time limit is a last resort: each search counts its own steps, and ends far sooner.
    """
    with guarding(), PrintedText():
        try:
            return within_limits(look, TimeLimit(0, MORE_SECONDS, spares_copies=True))
        except Unwind:
            raise
        except TooBig:
            pass
        except BaseException:
            return None
    gc.collect()  # what it had built up
    return None
