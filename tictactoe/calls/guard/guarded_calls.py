"""Call a function within limits of time, memory and recursion depth.

The call runs in the caller's own thread. A timer's signal handler measures it at each tick, and
raises an exception inside it if it has gone past a limit.
"""

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import takewhile
from sys import setrecursionlimit  # the real one, and not its stand-in
from traceback import walk_stack
from types import FrameType
from typing import TypeVar

from tictactoe import host
from tictactoe.calls.guard.depth import has_room, present_depth
from tictactoe.calls.guard.interrupts import interrupts_held, is_interrupted
from tictactoe.calls.guard.limits import CallUsage, TimeLimit, TooDeep
from tictactoe.calls.guard.line_ticks import LineTicks, Trace
from tictactoe.calls.stand_ins import stand_ins

# These are counts of calls.
OUR_CALLS = 20  # that lead to the reader's function, so that its own depth is not cut short
ROOM = 40  # that our own look needs, on top of theirs
BOTTOM = 10  # above Python's limit, where code that catches its RecursionError is stopped
Value = TypeVar("Value")


class Unwind(BaseException):
    """The exception raised inside a call to stop it. `except Exception` does not catch it."""


@dataclass
class _Call:
    """The state of one running call of within_limits."""

    usage: CallUsage
    on_tick: Callable[[], object]
    stop: BaseException | None = None
    times_raised: int = 0


# A click can arrive while a cell runs, and the stand-ins and the screen serve all threads.
_ONE_AT_A_TIME = threading.RLock()
_calls: list[_Call] = []  # the outermost first
_is_guarding = _has_timer = _is_looking = False
_deepest = 0  # Python's limit of depth, while we guard


@contextmanager
def guarding() -> Iterator[None]:
    """Install the timer and the limits that within_limits needs.

    That takes a moment, so put one round a whole loop of calls. Nested uses cost nothing.
    """
    global _is_guarding, _has_timer, _deepest
    with _ONE_AT_A_TIME:
        if _is_guarding:
            yield
            return
        with interrupts_held(), ExitStack() as stack:
            stack.callback(_stop_guarding)
            _is_guarding = True
            stack.callback(setrecursionlimit, sys.getrecursionlimit())
            _deepest = present_depth() + OUR_CALLS + host.DEEPEST + BOTTOM
            setrecursionlimit(_deepest)
            stack.callback(gc.set_threshold, *gc.get_threshold())
            gc.set_threshold(50_000)  # or looking for garbage would take a quarter of the time
            stack.enter_context(stand_ins())
            _has_timer = stack.enter_context(host.timer(_on_tick))
            yield


def _stop_guarding() -> None:
    global _is_guarding
    _is_guarding = False


def within_limits(
    run: Callable[[], Value], limit: TimeLimit, on_tick: Callable[[], object] = lambda: None
) -> Value:
    """Call run() under the limits, and return its result or raise its exception.

    If it had to be stopped, raise Stopped, even if it caught our exception and returned.
    """
    assert _is_guarding
    call, depth, earlier_trace = _Call(CallUsage(limit), on_tick), len(_calls), sys.gettrace()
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
    """Set a trace function inside a guarded call, in place of sys.settrace.

    Where there is no timer, the limits depend on tracing too, and this keeps them working.
    """
    sys.settrace(trace if _has_timer else _line_ticks.around(trace))


def _must_stop() -> bool:
    return is_interrupted() or any(call.stop for call in _calls)


def _is_insisting() -> bool:
    """Tell whether the call has caught our Unwind, and so has to be stopped at every line."""
    return bool(_calls) and _calls[-1].times_raised > 1


def _on_tick(number: int, frame: FrameType | None) -> None:
    """Measure the running calls, and raise Unwind inside them if one has to stop."""
    global _is_looking
    if _is_looking or not _calls or not frame or frame.f_globals.get("__package__") == __package__:
        return
    innermost = _calls[-1]
    if innermost.usage.limit.spares_copies and not has_room(ROOM):
        return  # the count of the copy's steps will end it
    setrecursionlimit(_deepest + ROOM)
    try:
        _is_looking = True
        stack = list(takewhile(lambda at: at[0].f_code is not _START, walk_stack(frame)))[::-1]
        if not _must_stop():
            for call in _calls:
                call.on_tick()
                call.stop = call.usage.look(stack)
            if present_depth() > _deepest - BOTTOM:
                innermost.stop, innermost.times_raised = TooDeep(innermost.usage.looks), 1
    except BaseException as fault:  # of ours, which must not look like theirs
        innermost.stop, stack = innermost.stop or fault, []
    finally:
        _is_looking = False
        if not isinstance(innermost.stop, TooDeep):  # or there would be no room to stop it
            setrecursionlimit(_deepest)
    if _must_stop():
        innermost.times_raised += 1
        for each, _ in stack if _is_insisting() else ():
            _line_ticks.start_in(each)
        raise Unwind


_START, _line_ticks = within_limits.__code__, LineTicks(_on_tick, _is_insisting)
