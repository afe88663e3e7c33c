"""The last limit on looking for a finding. Each search counts its steps, and ends far sooner."""

import gc
from collections.abc import Callable
from typing import TypeVar

from tictactoe.calls.guard.guarded_calls import Unwind, guarding, within_limits
from tictactoe.calls.guard.limits import TimeLimit, TooBig
from tictactoe.calls.stand_ins import PrintedText

MORE_SECONDS = 27  # than a call usually has
Found = TypeVar("Found")


def found_by(look: Callable[[], Found]) -> Found | None:
    """What look() finds, or None if it goes wrong in any way."""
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
