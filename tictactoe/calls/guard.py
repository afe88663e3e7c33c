"""Make a call within limits of time, memory and depth.

The call runs right here, in the caller's thread. At each tick of a timer we look at it from the
inside, and if it has gone too far we raise an exception where it stands.
"""

import gc
import re
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dis import opmap
from functools import partial
from itertools import pairwise, takewhile
from math import factorial
from sys import setrecursionlimit  # the real one, and not its stand-in
from time import monotonic
from traceback import walk_stack
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from tictactoe import host
from tictactoe.calls.own_code import Place, is_ours, recursive
from tictactoe.calls.stand_ins import stand_ins
from tictactoe.errors import Interrupted

STUCK = 3.0  # seconds of its own, for code that is not searching
MOST_GROWTH = 250_000_000  # bytes of memory, in one call
LONGEST_LIST = 5_000_000  # that is still growing; the whole game tree has a tenth as many boards
ROOM = 40  # calls that our own look needs, on top of theirs
STEP = "_one_more_step"  # the built-in by which a copy of their code counts its own steps
Value = TypeVar("Value")
Trace = Callable[[FrameType, str, Any], Any]


class Stopped(BaseException):
    """The call went past a limit. `looks` holds where it was at each of the last ticks."""

    def __init__(self, looks: Sequence[list[Place]] = ()) -> None:
        self.looks = looks


class DidNotEnd(Stopped):
    """Its time ran out. Nobody can tell whether it would have ended later."""

    def __init__(self, looks: Sequence[list[Place]] = (), seconds: float = STUCK) -> None:
        self.looks, self.seconds = looks, seconds


class TooBig(Stopped):
    """It was filling the computer's memory."""


class TooDeep(Stopped, RecursionError):
    """It was at the limit of depth. Python raises its own error there, but that can be caught."""


class Unwind(BaseException):
    """What we raise inside the call. Not an Exception, so `except Exception` lets it through."""


class TimeLimit(NamedTuple):
    empty_cells: int = 8  # how big a search the call may fairly need
    more_seconds: float = 0
    spares_copies: bool = False  # it runs many, and one that goes too deep must not end them all


class _Call:
    """A call that is under way, and how much it has used."""

    def __init__(self, limit: TimeLimit, on_tick: Callable[[], object]) -> None:
        self.limit, self.on_tick = limit, on_tick
        self.began = monotonic(), host.processor_time()
        self.stop: BaseException | None = None
        self.times_raised = 0
        self.looks: deque[list[Place]] = deque(maxlen=30)
        self.recursion: FrameType | None = None
        self.taken = self.stalled = self.first_memory = 0.0
        self.longest = 0

    def look(self, stack: list[Place]) -> None:
        """A clock alone cannot tell a slow minimax from an endless loop. But a search keeps making
        new recursive calls, so while those go on it gets time in proportion to its tree.
        """
        self.on_tick()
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
        if self is _calls[-1] and _present_depth() > _deepest - 10:
            self.stop, self.times_raised = TooDeep(self.looks), 1
        elif memory - self.first_memory > MOST_GROWTH or self.longest > was_longest > LONGEST_LIST:
            self.stop = TooBig(self.looks)
        elif self.stalled > patience:
            self.stop = DidNotEnd(self.looks, patience)
        elif self.taken > patience + searching:
            self.stop = DidNotEnd(self.looks, patience + searching)

    def _more_seconds(self) -> float:
        """Spent computing or asleep, but not waiting for a core. It takes a while to tell which."""
        now = monotonic(), host.processor_time()
        passed, used = now[0] - self.began[0], now[1] - self.began[1]
        if used < host.TICK / 2 and passed < 0.5:
            return 0
        self.began = now
        return min(passed, 1) if used < passed / 50 else used


def _longest_list(stack: list[Place]) -> int:
    """A list of small numbers fills the memory slowly, so its length shows the trouble sooner."""
    values = [
        frame.f_locals.get(name, frame.f_globals.get(name))
        for frame, _ in stack[-10:]
        for name in (*frame.f_code.co_varnames, *frame.f_code.co_names)
    ]
    return max((len(value) for value in values if type(value) is list), default=0)


# A click can arrive while a cell runs, and the stand-ins and the screen serve all threads.
_ONE_AT_A_TIME = threading.RLock()
_calls: list[_Call] = []  # the outermost first
_interrupts: list[BaseException] = []
_is_guarding = _has_timer = _is_looking = False
_deepest = 0  # Python's limit of depth, while we guard
_next_look = 0.0  # where there is no timer


@contextmanager
def guarding() -> Iterator[None]:
    """Every call needs this round it. The outermost takes a moment, so put one round a loop."""
    global _is_guarding, _has_timer, _deepest
    with _ONE_AT_A_TIME:
        if _is_guarding:
            yield
            return
        with ExitStack() as stack:
            stack.callback(_stop_guarding)
            _is_guarding = True
            with suppress(ValueError):  # only the main thread is ever interrupted
                if callable(usual := signal.getsignal(signal.SIGINT)):
                    signal.signal(signal.SIGINT, partial(_hear_an_interrupt, usual))
                    stack.callback(signal.signal, signal.SIGINT, usual)
            stack.callback(setrecursionlimit, sys.getrecursionlimit())
            setrecursionlimit(_deepest := _present_depth() + host.DEEPEST)
            stack.callback(gc.set_threshold, *gc.get_threshold())
            gc.set_threshold(50_000)  # or looking for garbage would take a quarter of the time
            stack.enter_context(stand_ins())
            _has_timer = stack.enter_context(host.timer(_on_tick))
            yield


def _stop_guarding() -> None:
    global _is_guarding
    _is_guarding = False
    if _interrupts:
        interrupt = _interrupts.pop()
        _interrupts.clear()
        raise (Interrupted if type(interrupt) is KeyboardInterrupt else interrupt) from None


def _hear_an_interrupt(usual: Callable[..., object], number: int, frame: FrameType | None) -> None:
    """It is kept for later, because the reader's code may catch everything."""
    try:
        usual(number, frame)
    except BaseException as interrupt:
        _interrupts.append(interrupt)


def _present_depth() -> int:
    """As Python counts it, which is not always in frames. It tells only in this error."""
    try:
        setrecursionlimit(1)
    except RecursionError as error:
        return int(re.findall(r"\d+", str(error))[-1])
    raise AssertionError("one call is under way, at least")


def within_limits(
    run: Callable[[], Value], limit: TimeLimit, on_tick: Callable[[], object] = lambda: None
) -> Value:
    """Return or raise what run() does. If it had to be stopped, raise Stopped, whatever it did."""
    assert _is_guarding
    call, depth, earlier_trace = _Call(limit, on_tick), len(_calls), sys.gettrace()
    try:
        _calls.append(call)
        if not _has_timer:
            set_trace(None)
        return run()
    finally:
        del _calls[depth:]
        if sys.gettrace() is not earlier_trace:  # or all later code would be slow
            sys.settrace(earlier_trace)
        if _must_stop():  # for a call further out, or for an interrupt
            raise Unwind
        if call.stop:
            setrecursionlimit(_deepest)
            raise call.stop from None


def set_trace(trace: Trace | None) -> None:
    """sys.settrace, for use inside a call. Where there is no timer, tracing does that job too."""
    sys.settrace(trace if _has_timer else partial(_on_step, trace))


def _must_stop() -> bool:
    return bool(_interrupts or any(call.stop for call in _calls))


def _on_tick(number: int, frame: FrameType | None) -> None:
    global _is_looking
    if _is_looking or not _calls or frame is None or frame.f_globals is _OURS:
        return
    metered = frame if _calls[-1].limit.spares_copies else None
    while metered and STEP not in metered.f_builtins:  # with no call, as there may be no room
        metered = metered.f_back
    if metered and not _has_room(ROOM):
        return  # the count of its steps will end it
    setrecursionlimit(_deepest + ROOM)
    try:
        _is_looking = True
        stack = list(takewhile(lambda at: at[0].f_code is not _START, walk_stack(frame)))[::-1]
        for call in () if _must_stop() else _calls:
            call.look(stack)
    except BaseException as fault:  # of ours, which must not look like theirs
        _calls[-1].stop, stack = fault, []
    finally:
        _is_looking = False
        if not isinstance(_calls[-1].stop, TooDeep):  # or there would be no room to stop it
            setrecursionlimit(_deepest)
    if _must_stop():
        _calls[-1].times_raised += 1
        if _calls[-1].times_raised > 1:  # it catches everything, so stop it at every line
            for each, _ in stack:
                _trace_lines_of(each)
        raise Unwind


def _on_step(trace: Trace | None, frame: FrameType, event: str, argument: object) -> Trace | None:
    global _next_look
    if event == "call" and not _has_room(6):  # a step deeper, and this function would fail
        _next_look = 0
    if event in ("line", "opcode") and _calls:
        is_insisting = _calls[-1].times_raised > 1 and not is_ours(frame.f_code.co_filename)
        if is_insisting or monotonic() > _next_look:
            _next_look = monotonic() + host.TICK
            try:
                _on_tick(0, frame)
            except Unwind:
                frame.f_trace = _TraceAgain(frame)
                raise
    following = trace(frame, event, argument) if trace and event != "opcode" else None
    if event != "call":
        return None  # which leaves this frame's trace as it is
    frame.f_trace_lines, frame.f_trace_opcodes = True, _SPIN in frame.f_code.co_code
    return partial(_on_step, following)


def _has_room(calls: int) -> bool:
    try:
        return calls == 0 or _has_room(calls - 1)
    except RecursionError:
        return False


def _trace_lines_of(frame: FrameType) -> None:
    frame.f_trace, frame.f_trace_lines = partial(_on_step, None), True
    sys.settrace(frame.f_trace)


class _TraceAgain:
    """When a trace function raises, Python ends all tracing and lets go of the frame's own.

    If that is one of these, it starts the tracing again as it goes.
    """

    def __init__(self, frame: FrameType) -> None:
        self.frame = frame

    def __call__(self, *_: object) -> None: ...

    def __del__(self) -> None:
        _trace_lines_of(self.frame)


_OURS, _START = globals(), within_limits.__code__
_SPIN = bytes([opmap["JUMP_BACKWARD"], 1])  # `while True: pass`, in which 3.11 never begins a line
