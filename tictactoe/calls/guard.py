"""Run a reader's code so that no mistake in it can stop or flood the notebook.

The code runs in a second thread while this one watches. That needs no signal, so it works on
Windows, and an interrupt still arrives here even if the code catches every exception.
"""

import ctypes
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from itertools import pairwise
from math import factorial
from traceback import walk_stack, walk_tb
from types import FrameType

from tictactoe.calls.loops import Glimpse, glimpses, is_endless
from tictactoe.calls.own_code import CodeLine, own_line, own_places
from tictactoe.calls.recursion import recursive
from tictactoe.calls.stand_ins import FirstWords, harmless_builtins
from tictactoe.calls.stops import EndlessLoop, Interrupted, Stopped, TooSlow

TICK = 0.05  # seconds between looks at the running code
STUCK = 3.0  # seconds for code that is not searching
WORKER = "reader's code"
# A click can arrive while a cell runs, and two overlapping redirections would lose the screen.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Call:
    run: Callable[[], object]
    empty_cells: int = 8  # how big a search the call may fairly need


@dataclass(frozen=True)
class Outcome:
    result: object = None
    error: BaseException | None = None
    line: CodeLine | None = None  # the reader's own line, where there was an error
    printed: str = ""

    @property
    def ends_the_check(self) -> bool:
        """These take so long to show that one is enough."""
        return isinstance(self.error, Stopped | RecursionError | MemoryError)


def attempt(
    calls: Sequence[Call], on_progress: Callable[[int], object] | None = None, seconds: float = 0
) -> list[Outcome]:
    """Make the calls in order. The list is short if one of them ends the check.

    `seconds` replaces the usual time for one call.
    """
    outcomes: list[Outcome] = []
    screen = FirstWords()
    finished, cancelled = threading.Event(), threading.Event()

    def work() -> None:
        try:
            for call in calls:
                screen.text = ""
                outcome = _outcome(call, screen)
                if cancelled.is_set():
                    break
                outcomes.append(outcome)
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
            result = _watch(worker, finished, calls, outcomes, on_progress, seconds or STUCK)
        except KeyboardInterrupt:
            raise Interrupted from None
        finally:
            cancelled.set()
            _stop(worker, finished)
            screen.is_in_use = False
    return result


def _outcome(call: Call, screen: FirstWords) -> Outcome:
    try:
        return Outcome(call.run(), printed=screen.text)
    except BaseException as error:
        line = own_line(walk_tb(error.__traceback__))
        return Outcome(None, error.with_traceback(None), line, screen.text)


def _watch(
    worker: threading.Thread,
    finished: threading.Event,
    calls: Sequence[Call],
    outcomes: list[Outcome],
    on_progress: Callable[[int], object] | None,
    patience: float,
) -> list[Outcome]:
    """Wait for the outcomes, or give up on a call that is getting nowhere.

    A clock alone cannot tell a slow minimax from an endless loop. But a search keeps making new
    recursive calls, so while those go on it gets time in proportion to the size of its tree.
    """
    done, waited, stalled, last_recursion = 0, 0.0, 0.0, None
    loops: list[list[Glimpse]] = []
    while not finished.wait(TICK):
        if on_progress:
            on_progress(len(outcomes))
        if len(outcomes) > done:
            done, waited, stalled, loops = len(outcomes), 0.0, 0.0, []
        top = sys._current_frames().get(worker.ident or 0)
        if top is None or done == len(calls):
            continue
        stack = list(walk_stack(top))[::-1]
        recursion = _innermost_recursion([frame for frame, _ in stack])
        waited += TICK
        stalled = 0.0 if recursion and recursion is not last_recursion else stalled + TICK
        last_recursion = recursion
        time_left = patience + factorial(min(calls[done].empty_cells, 9)) / 3000 - waited
        time_left = min(time_left, patience - stalled)
        loops = [*loops, glimpses(own_places(stack))] if time_left < min(1.5, patience / 2) else []
        if time_left < 0:
            error = EndlessLoop() if is_endless(loops) else TooSlow(waited)
            printed = getattr(sys.stdout, "text", "")
            return [*outcomes[:done], Outcome(None, error, own_line(stack), printed)]
    return outcomes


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
