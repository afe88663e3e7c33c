"""Run a reader's code so that no mistake in it can stop or flood the notebook.

The code runs in a second thread while this one watches. That needs no signal, so it works on
Windows, and an interrupt still arrives here even if the code catches every exception.
"""

import ctypes
import gc
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from itertools import pairwise
from math import factorial
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import NamedTuple

import psutil

from tictactoe.calls.endless import endless_call, loops_around
from tictactoe.calls.operands import Operation, failed_operation
from tictactoe.calls.own_code import CodeLine, Place, line_of, own_places
from tictactoe.calls.recursion import recursive
from tictactoe.calls.stand_ins import FirstWords, harmless_builtins
from tictactoe.calls.stops import DidNotEnd, Interrupted, Stopped, TooBig

TICK = 0.05  # seconds between looks at the running code
STUCK = 3.0  # seconds of its own, for code that is not searching
MOST_GROWTH = 250_000_000  # bytes of memory, in one call
WORKER = "reader's code"
# A click can arrive while a cell runs, and two overlapping redirections would lose the screen.
_ONE_AT_A_TIME = threading.Lock()


class Call(NamedTuple):
    run: Callable[[], object]
    empty_cells: int = 8  # how big a search the call may fairly need
    more_seconds: float = 0


class Outcome(NamedTuple):
    result: object = None
    error: BaseException | None = None
    lines: tuple[CodeLine, ...] = ()  # the reader's own: where it failed, or was going round
    printed: str = ""
    operation: Operation = Operation()  # the one that failed
    repeated_call: str = ""  # in a recursion without end
    local_to: str = ""  # after a NameError: a waiting function that has the name as its own

    @property
    def ends_the_check(self) -> bool:
        """These take so long to show that one is enough."""
        return isinstance(self.error, Stopped | RecursionError | MemoryError)


def attempt(
    calls: Iterable[Call],
    on_tick: Callable[[], object] = lambda: None,
    hear: Callable[[Outcome], object] = lambda outcome: None,
) -> list[Outcome]:
    """Make the calls in order, until one of them ends the check.

    Each outcome is heard before the next call is taken, so the calls may depend on them.
    """
    outcomes: list[Outcome] = []
    running: list[tuple[int, Call]] = []  # the latest call, and its number
    screen = FirstWords()
    finished, cancelled = threading.Event(), threading.Event()

    def work() -> None:
        try:
            for call in calls:
                running[:] = [(len(outcomes), call)]
                screen.text = ""
                outcome = _outcome(call, screen)
                if cancelled.is_set():
                    break
                outcomes.append(outcome)
                hear(outcome)
                if outcome.ends_the_check:
                    break
        except Stopped:
            pass  # told to stop between two calls
        finally:
            finished.set()

    worker = threading.Thread(target=work, name=WORKER, daemon=True)
    is_nested = threading.current_thread().name == WORKER  # the reader's code has called us
    turn = nullcontext() if is_nested else _ONE_AT_A_TIME
    with turn, redirect_stdout(screen), redirect_stderr(screen), harmless_builtins():
        try:
            worker.start()
            stop = _watch(worker, finished, running, on_tick)
            printed = screen.text
        except KeyboardInterrupt:
            raise Interrupted from None
        finally:
            cancelled.set()
            _stop(worker, finished)
            screen.is_in_use = False
    if stop and len(outcomes) == running[0][0]:
        outcomes.append(stop._replace(printed=printed))
        hear(outcomes[-1])
    return outcomes


def _outcome(call: Call, screen: FirstWords) -> Outcome:
    try:
        return Outcome(call.run(), printed=screen.text)
    except BaseException as error:
        traceback = error.__traceback__
        places = own_places(walk_tb(traceback))
        outcome = Outcome(None, error.with_traceback(None), printed=screen.text)
    if isinstance(outcome.error, RecursionError):
        lines, repeated = endless_call(places)
        return outcome._replace(lines=lines, repeated_call=repeated)
    if not places or outcome.ends_the_check:
        return outcome
    frame, number = places[-1]
    while traceback and traceback.tb_frame is not frame:
        traceback = traceback.tb_next
    assert traceback
    lines = (line_of(frame.f_code, number),)
    unknown = outcome.error.name if type(outcome.error) is NameError else None
    holders = [outer.f_code.co_name for outer, _ in places[:-1] if unknown in outer.f_locals]
    return outcome._replace(
        lines=lines, operation=failed_operation(traceback), local_to="".join(holders[-1:])
    )


def _watch(
    worker: threading.Thread,
    finished: threading.Event,
    running: list[tuple[int, Call]],
    on_tick: Callable[[], object],
) -> Outcome | None:
    """Wait for the last call, or give up on one that is getting nowhere.

    A clock alone cannot tell a slow minimax from an endless loop. But a search keeps making new
    recursive calls, so while those go on it gets time in proportion to the size of its tree.
    """
    kernel, ticks = psutil.Process(), _own_seconds()
    watched, last_recursion = -1, None
    looks: deque[list[Place]] = deque(maxlen=30)
    while not finished.wait(TICK):
        on_tick()
        seconds, memory = next(ticks), kernel.memory_info().rss
        stack = _calls_under_way(worker)
        if not stack or not running:
            continue
        [(number, call)] = running
        if number != watched:
            watched, taken, stalled, first_memory = number, 0.0, 0.0, memory
            looks.clear()
        looks.append(own_places(stack))
        recursion = _innermost_recursion([frame for frame, _ in stack])
        taken += seconds
        stalled = 0.0 if recursion and recursion is not last_recursion else stalled + seconds
        last_recursion = recursion
        patience = STUCK + call.more_seconds
        if memory - first_memory > MOST_GROWTH:
            return Outcome(None, TooBig(), loops_around(looks))
        if stalled > patience or taken > patience + factorial(min(call.empty_cells, 9)) / 3000:
            return Outcome(None, DidNotEnd(), loops_around(looks))
    return None


def _calls_under_way(worker: threading.Thread) -> list[Place]:
    """The outermost first.

    Python 3.11 may collect garbage while it is making a frame for us. That lets the worker run on
    and end the very call, and then Python crashes.
    """
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        top = sys._current_frames().get(worker.ident or 0)
        return list(walk_stack(top))[::-1] if top else []
    finally:
        if was_collecting:
            gc.enable()


def _own_seconds() -> Iterator[float]:
    """For each tick, the time spent computing or asleep, but not that spent waiting for a core."""
    used = deque([time.process_time() - time.thread_time()], maxlen=7)
    while True:
        used.append(time.process_time() - time.thread_time())  # without this thread's share
        is_asleep = len(used) == used.maxlen and used[-1] - used[0] < 0.003
        yield TICK if is_asleep else max(used[-1] - used[-2], TICK / 20)


def _innermost_recursion(frames: list[FrameType]) -> FrameType | None:
    searches = recursive(pairwise(frame.f_code for frame in frames))
    return next((frame for frame in reversed(frames) if frame.f_code in searches), None)


class _Stop(Stopped):
    """A bare `except:` would swallow this, so it arranges to be raised again on that very line."""

    def __init__(self) -> None:  # runs in the worker, when the exception arrives there
        frame = sys._getframe().f_back
        while frame and frame.f_globals is not globals():
            frame.f_trace = _raise_on_next_line
            frame = frame.f_back
        sys.settrace(lambda *_: None)


def _raise_on_next_line(frame: FrameType, event: str, argument: object) -> None:
    if event == "line":
        raise Stopped


def _stop(worker: threading.Thread, finished: threading.Event) -> None:
    """Raise an exception inside the worker. One that is asleep is left to meet it on waking."""
    for _ in range(20):
        if finished.is_set() or not worker.is_alive():
            return
        thread = ctypes.c_ulong(worker.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Stop))
        finished.wait(TICK)
