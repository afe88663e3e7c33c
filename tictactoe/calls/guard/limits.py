"""The limits on one call of a reader's function, and the measure of how much it has used."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from math import factorial
from time import monotonic
from types import FrameType
from typing import NamedTuple

from tictactoe import host
from tictactoe.calls.own_code import Place, recursive

STUCK = 3.0  # seconds of its own, for code that is not searching
MOST_GROWTH = 250_000_000  # bytes of memory, in one call
LONGEST_LIST = 5_000_000  # that is still growing; the whole game tree has a tenth as many boards


class Stopped(BaseException):
    """Raised for a call that went past a limit. `looks` holds the last samples of its stack."""

    def __init__(self, looks: Sequence[list[Place]] = ()) -> None:
        self.looks = looks


class DidNotEnd(Stopped):
    """Raised for a call that timed out. Nobody can tell whether it would have ended later."""

    def __init__(self, looks: Sequence[list[Place]] = (), seconds: float = STUCK) -> None:
        self.looks, self.seconds = looks, seconds


class TooBig(Stopped):
    """Raised for a call that was filling the computer's memory."""


class TooDeep(Stopped, RecursionError):
    """Raised for a call that recursed too deeply, and caught Python's own RecursionError."""


class TimeLimit(NamedTuple):
    """The time allowed to one call, which grows with the size of the search that it may need."""

    empty_cells: int = 8  # how big a search the call may fairly need
    more_seconds: float = 0
    spares_copies: bool = False  # it runs many, and one that goes too deep must not end them all


class CallUsage:
    """The time and the memory that one call has used so far."""

    def __init__(self, limit: TimeLimit) -> None:
        self.limit = limit
        self.began = monotonic(), host.processor_time()
        self.looks: deque[list[Place]] = deque(maxlen=30)
        self.recursion: FrameType | None = None
        self.taken = self.stalled = self.first_memory = 0.0
        self.longest = 0

    def look(self, stack: list[Place]) -> Stopped | None:
        """Measure the call's time and memory, and return the reason to stop it, or None.

        A clock alone cannot tell a slow minimax from an endless loop. But a search keeps making new
        recursive calls, so while those go on it gets time in proportion to its tree.
        """
        self.looks.append(stack)
        searches = recursive(pairwise(frame.f_code for frame, _ in stack))
        recursion = next((frame for frame, _ in stack[::-1] if frame.f_code in searches), None)
        seconds, memory = self._more_seconds(), host.memory_in_use()
        self.taken += seconds
        self.stalled = 0 if recursion not in (None, self.recursion) else self.stalled + seconds
        self.recursion, self.first_memory = recursion, self.first_memory or memory
        was_longest, self.longest = self.longest, _longest_list(stack)
        patience = STUCK + self.limit.more_seconds
        searching = factorial(min(self.limit.empty_cells, 9)) / 3000
        if memory - self.first_memory > MOST_GROWTH or self.longest > was_longest > LONGEST_LIST:
            return TooBig(self.looks)
        if self.stalled > patience:
            return DidNotEnd(self.looks, patience)
        if self.taken > patience + searching:
            return DidNotEnd(self.looks, patience + searching)
        return None

    def _more_seconds(self) -> float:
        """Return how long the call has computed or slept since it was last measured.

        Waiting for a core does not count. An idle stretch is added only once it is long enough to
        be told from that.
        """
        now = monotonic(), host.processor_time()
        passed, used = now[0] - self.began[0], now[1] - self.began[1]
        if used < host.TICK / 2 and passed < 0.5:
            return 0
        self.began = now
        return min(passed, 1) if used < passed / 50 else used


def _longest_list(stack: list[Place]) -> int:
    """Return the length of the longest list in use, which shows growth before the memory does."""
    values = [
        frame.f_locals.get(name, frame.f_globals.get(name))
        for frame, _ in stack[-10:]
        for name in (*frame.f_code.co_varnames, *frame.f_code.co_names)
    ]
    return max((len(value) for value in values if type(value) is list), default=0)
