"""Record one call of a reader's function: each line that ran, and each call that it made."""

import ast
import inspect
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from tictactoe.board import Board
from tictactoe.calls.guard.guarded_calls import set_trace
from tictactoe.calls.guard.limits import Stopped, TimeLimit
from tictactoe.calls.own_code import is_own
from tictactoe.calls.replies import Case, Reply, reply_to
from tictactoe.calls.source import step_at
from tictactoe.errors import BoardError, brief, clipped
from tictactoe.notation.cells import Cells
from tictactoe.players.move import Function

MOST_STEPS, MOST_CALLS, DEEPEST = 5_000, 30_000, 100
MOST_PASSED_OVER = 100_000  # calls
LONGEST_TEXT = 120  # characters of a value
MORE_SECONDS = 2  # than a call usually has, because recording slows it


class Extent(NamedTuple):
    """The limits on a recording: how many calls it holds, and how deep it goes."""

    most_calls: int = MOST_CALLS
    deepest: int = DEEPEST  # any less, and deeper calls are passed over, and do not end the record
    may_stop_it: bool = False  # once the record is full, which does no harm to a copy


WHOLE = Extent()


@dataclass(frozen=True)
class Value:
    """A snapshot of a value at one moment of a recording, since a list may change later."""

    long_text: str
    cells: Cells | None = None  # if it could be a board, of any size
    plain: object = ...  # the value itself, if it is a number, text or None, or a few of those

    @property
    def text(self) -> str:
        return clipped(self.long_text)

    @property
    def board(self) -> Cells | None:
        return self.cells if self.cells and len(self.cells) == 9 else None


@dataclass(eq=False)
class RecordedCall:
    """One call in a recording, with its inputs, its result and the calls that it made."""

    code: CodeType
    inputs: dict[str, Value]
    board: Cells | None  # among its inputs, or else in a variable that it shares
    caller: "RecordedCall | None"
    called_at: int  # the caller's line
    depth: int
    calls: list["RecordedCall"] = field(default_factory=list)
    line: int = 0  # the latest to run
    result: Value | None = None  # None if it failed, or if the record was cut before its end
    is_failing: bool = False

    @property
    def name(self) -> str:
        return self.code.co_name

    @property
    def text(self) -> str:
        return f"{self.name}({', '.join(given.text for given in self.inputs.values())})"


@dataclass(frozen=True)
class Moment:
    """One step of a recording: a line that is about to run, or a return, with the variables."""

    call: RecordedCall
    line: int
    variables: dict[str, Value]
    printed: int  # how many characters so far
    is_return: bool


@dataclass(frozen=True)
class Recording:
    """The trace of one call of a reader's function: its calls, its steps and its reply."""

    calls: list[RecordedCall]  # in the order in which they began
    moments: list[Moment]
    reply: Reply
    has_all_moments: bool
    has_all_calls: bool
    was_too_long: bool  # even with its deeper calls passed over


def record(function: Function, case: Case, home: str, extent: Extent = WHOLE) -> Recording:
    """Call the function on a case under a tracer, and return the recording."""
    tracer = _Tracer(home, extent)

    def traced(*inputs: object) -> object:
        set_trace(tracer.on_call)
        try:
            return function(*inputs)
        finally:
            set_trace(None)

    reply = reply_to(traced, case, TimeLimit(case.size, MORE_SECONDS))
    is_whole = not tracer.is_cut and len(tracer.moments) < MOST_STEPS
    has_all_calls = not (tracer.is_cut or tracer.passed_over)
    was_too_long = tracer.passed_over > MOST_PASSED_OVER
    return Recording(tracer.calls, tracer.moments, reply, is_whole, has_all_calls, was_too_long)


class _Tracer:
    """The trace functions that collect a recording's calls and moments."""

    def __init__(self, home: str, extent: Extent) -> None:
        self.home, self.extent = home, extent
        self.passed_over = 0  # calls
        self.calls: list[RecordedCall] = []
        self.moments: list[Moment] = []
        self.current: RecordedCall | None = None
        self.is_cut = False

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code, caller = frame.f_code, self.current
        # A comprehension, a generator or a lambda counts as part of the line that holds it.
        is_inline = code.co_name.startswith("<") or code.co_flags & inspect.CO_GENERATOR
        if (
            not is_own(code.co_filename, self.home)
            or (caller and is_inline)
            or (self.calls and not caller)
        ):
            return None
        is_too_deep = caller is not None and caller.depth >= self.extent.deepest
        if is_too_deep and self.extent.deepest < DEEPEST:
            self.passed_over += 1
            return self._cut() if self.passed_over > MOST_PASSED_OVER else None
        is_full = self.extent.may_stop_it and len(self.moments) >= MOST_STEPS
        if is_too_deep or is_full or len(self.calls) >= self.extent.most_calls:
            return self._cut()
        inputs = _variables(frame)
        boards = [given.board for given in inputs.values() if given.board]
        board = boards[0] if boards else _shared_board(frame)
        called_at, depth = (caller.line, caller.depth + 1) if caller else (0, 0)
        self.current = RecordedCall(code, inputs, board, caller, called_at, depth)
        self.calls.append(self.current)
        if caller:
            caller.calls.append(self.current)
        frame.f_trace_lines = len(self.moments) < MOST_STEPS
        return self.on_event

    def _cut(self) -> None:
        self.is_cut = True
        set_trace(None)  # the reader's own function runs on, so that it leaves nothing half done
        if self.extent.may_stop_it:
            raise Stopped

    def on_event(self, frame: FrameType, event: str, argument: object) -> Any:
        call = self.current
        if call is None or self.is_cut:
            return None
        if event == "exception":
            call.is_failing = True
            return self.on_event
        step = step_at(call.code, frame.f_lineno)
        line = step.lineno if step else frame.f_lineno or call.line
        # A statement is one step, however many lines it has, or rounds of a comprehension.
        if event == "line" and (
            line == call.line
            or (line == call.code.co_firstlineno and isinstance(step, ast.FunctionDef))
        ):
            return self.on_event
        call.line = line
        if event == "return":
            call.result = None if call.is_failing and argument is None else value_of(argument)
            self.current = call.caller
        else:
            call.is_failing = False
        if len(self.moments) < MOST_STEPS:
            printed = len(getattr(sys.stdout, "text", ""))
            moment = Moment(call, call.line, _variables(frame), printed, event == "return")
            self.moments.append(moment)
        return self.on_event


def _variables(frame: FrameType) -> dict[str, Value]:
    code, variables = frame.f_code, frame.f_locals
    own = dict.fromkeys((*code.co_varnames, *code.co_cellvars))
    return {name: value_of(variables[name]) for name in own if name in variables}


def _shared_board(frame: FrameType) -> Cells | None:
    """Return the board in a frame's global or closure variables, if there is exactly one.

    Some searches keep one board outside themselves, and place marks on it.
    """
    code = frame.f_code
    outside = [*map(frame.f_locals.get, code.co_freevars), *map(frame.f_globals.get, code.co_names)]
    boards = [value_of(thing).board for thing in outside if type(thing) is list and len(thing) == 9]
    return boards[0] if len(boards) == 1 else None


def value_of(thing: object) -> Value:
    """Return a snapshot of a value for a recording, with its cells if it looks like a board."""
    text = brief(thing, LONGEST_TEXT)
    if isinstance(thing, int | float | str | None):
        is_marks = isinstance(thing, str) and len(thing) == 9 and not thing.strip("xoXO._- ")
        return Value(text, _as_board(thing) if is_marks else None, thing)
    if not isinstance(thing, list | tuple):
        return Value(text)
    if len(thing) in (9, 25, 42) and all(type(item) is int and 0 <= item <= 2 for item in thing):
        return Value(clipped(repr(thing), LONGEST_TEXT), tuple(thing))
    are_rows = len(thing) == 3 and all(isinstance(row, list) for row in thing)
    if are_rows or (len(thing) == 9 and all(isinstance(item, str) for item in thing)):
        return Value(text, _as_board(thing))
    if len(thing) <= 9 and all(isinstance(item, int | float | str | None) for item in thing):
        return Value(text, plain=tuple(thing))
    return Value(text)


def _as_board(thing: object) -> Cells | None:
    """Read a value as a board of marks or codes, or return None if it is not one.

    A list with other numbers in it, such as a table of indexes, is not a board.
    """
    if re.search(r"[3-9a-ik-m]", brief(thing).replace("None", "").lower()):
        return None
    try:
        return Board.parse(thing)
    except BoardError:
        return None


def tests_met(moments: Sequence[Moment]) -> dict[int, bool]:
    """Return whether each `if` or `while` condition was true, by the index of its moment.

    The call's next line tells. Where it does not, as in `if x: y = 1`, the moment is left out.
    """
    results: dict[int, bool] = {}
    waiting: dict[RecordedCall, tuple[int, ast.If | ast.While]] = {}
    for number, moment in enumerate(moments):
        start, test = waiting.pop(moment.call, (0, None))
        if test and (moment.call.result or not moment.is_return):
            results[start] = test.body[0].lineno <= moment.line <= (test.body[-1].end_lineno or 0)
        step = step_at(moment.call.code, moment.line)
        if isinstance(step, ast.If | ast.While) and not moment.is_return:
            waiting[moment.call] = number, step
    return results
