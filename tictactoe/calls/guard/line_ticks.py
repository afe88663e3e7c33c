"""Imitate a timer by tracing each line, where there is no real one or a call ignores it."""

import sys
from collections.abc import Callable
from dis import opmap
from functools import partial
from time import monotonic
from types import FrameType
from typing import Any

from tictactoe import host
from tictactoe.calls.guard.depth import has_room
from tictactoe.calls.own_code import is_ours

Trace = Callable[[FrameType, str, Any], Any]
_SPIN = bytes([opmap["JUMP_BACKWARD"], 1])  # `while True: pass`, in which 3.11 never begins a line


class LineTicks:
    """A tracer that calls on_tick as often as a timer would.

    While is_insisting() is true, it calls on_tick at every line of the reader's code.
    """

    def __init__(
        self, on_tick: Callable[[int, FrameType], None], is_insisting: Callable[[], bool]
    ) -> None:
        self.on_tick, self.is_insisting = on_tick, is_insisting
        self.next_tick = 0.0
        self.only_ticks = self.around(None)

    def around(self, trace: Trace | None) -> Trace:
        """Return a trace function that ticks, and also passes each event on to `trace`."""
        return partial(self._on_step, trace)

    def start_in(self, frame: FrameType) -> None:
        frame.f_trace, frame.f_trace_lines = self.only_ticks, True
        sys.settrace(frame.f_trace)

    def _on_step(
        self, trace: Trace | None, frame: FrameType, event: str, argument: object
    ) -> Trace | None:
        if event == "call" and not has_room(6):  # a step deeper, and this function would fail
            self.next_tick = 0
        if event in ("line", "opcode"):
            is_due = self.is_insisting() and not is_ours(frame.f_code.co_filename)
            if is_due or monotonic() > self.next_tick:
                self.next_tick = monotonic() + host.TICK
                try:
                    self.on_tick(0, frame)
                except BaseException:
                    frame.f_trace = _TraceAgain(self.only_ticks, frame)
                    raise
        following = trace(frame, event, argument) if trace and event != "opcode" else None
        if event != "call":
            return None  # which leaves this frame's trace as it is
        frame.f_trace_lines, frame.f_trace_opcodes = True, _SPIN in frame.f_code.co_code
        return partial(self._on_step, following)


class _TraceAgain:
    """A placeholder trace function that turns tracing back on when it is destroyed.

    Python discards a frame's trace function, and ends all tracing, whenever that function raises.
    """

    def __init__(self, trace: Trace, frame: FrameType) -> None:
        self.trace, self.frame = trace, frame

    def __call__(self, *_: object) -> None: ...

    def __del__(self) -> None:
        self.frame.f_trace = self.trace  # with no call of ours, as there may be no room for one
        sys.settrace(self.trace)
