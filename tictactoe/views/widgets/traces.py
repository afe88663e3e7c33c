"""The trace() widget, which steps through one call of the reader's own function."""

from collections.abc import Mapping
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from tictactoe.board import Board
from tictactoe.calls.call_tree import call_tree
from tictactoe.calls.reachable import CACHED, can_be_traced, home_of, own_functions, reachable
from tictactoe.calls.replies import Case
from tictactoe.calls.tracer import (
    DEEPEST,
    MOST_CALLS,
    MOST_STEPS,
    Moment,
    RecordedCall,
    Recording,
    Value,
    record,
    tests_met,
)
from tictactoe.diagnosis.error_words import error_with_line, explain_error, refuse_the_stale
from tictactoe.diagnosis.failed_call import FailedCall
from tictactoe.display.board_html import board_html
from tictactoe.display.panel import parts_html, parts_text
from tictactoe.errors import InputError, brief
from tictactoe.judging.miss_words import printed_parts
from tictactoe.judging.verdict import Verdict
from tictactoe.notation.cells import INDEXES, LETTERS
from tictactoe.notation.text import as_codes
from tictactoe.players.move import Function
from tictactoe.views.figures.call_trees import CallTree
from tictactoe.views.figures.picture import Picture
from tictactoe.views.figures.source_listing import (
    listing_html,
    listing_picture,
    one_step,
    whole_run,
)
from tictactoe.views.widgets.shared_widgets import (
    Live,
    column,
    image_html,
    row,
    status_html,
    stepper,
)


def trace(function: Function | Verdict, *inputs: object) -> Live | Verdict:
    """Run one call of your function, and show a widget that steps through it line by line.

    Given the verdict of a failed check, it shows the call that failed, and marks what is wrong. A
    verdict that has no such call, as when it passes, is returned as it is.
    """
    if isinstance(function, Verdict):
        if (failed := function.explanation.failed_call) is None:
            return function
        run = failed.for_a_trace()
        return _shown(failed.runner.function, run, failed) if run.calls else function
    if not callable(function):
        raise InputError(
            f"trace needs a function, not {brief(function)}: give its name without brackets, "
            "and then its inputs, like trace(choose, board, X)."
        )
    refuse_the_stale(function)
    # Your own lists stay as they are, unless the function reaches them in another way too.
    shared = reachable(function)
    given = [
        _copied(thing) if not any(thing is each for each in shared) else thing for thing in inputs
    ]
    return _shown(function, record(partial(function, *given), Case(), home_of(function)), None)


def _shown(function: Function, run: Recording, failed: FailedCall | None) -> Live:
    if not run.calls:
        raise InputError(_why_nothing_ran(function, run))
    view = _Trace(run, failed)
    return Live(view.parts, view.still, "ttt-trace")


def _copied(thing: object) -> object:
    return [_copied(item) for item in thing] if type(thing) is list else thing


def _why_nothing_ran(function: Function, run: Recording) -> str:
    if run.reply.error is not None:
        return f"{explain_error(run.reply.error)} Give the inputs like trace(choose, board, X)."
    if own_functions(function) and not can_be_traced(function):
        return (
            "A function with yield or async runs none of its lines when it is called. "
            "Trace a function that uses it."
        )
    if isinstance(function, CACHED):
        return "It answered from its cache, so no line ran: run the cell that defines it again."
    return "trace shows only functions that you wrote, like trace(choose, board, X)."


class _Trace:
    """The widgets that step through a recording. Step 0 shows the whole run at once."""

    def __init__(self, run: Recording, failed: FailedCall | None) -> None:
        self.run, self.tests = run, tests_met(run.moments)
        tree = call_tree(run)
        self.wrong = failed.wrong_calls(run) if failed else []
        self.complaint = failed.complaint if failed else ""
        self.differs = failed is not None and not failed.is_repeated_in(run)
        self.tree = (
            CallTree(tree, self.wrong, failed.names if failed else LETTERS) if tree else None
        )
        self.status, self.code = widgets.HTML(), widgets.HTML()
        self.variables = widgets.HTML().add_class("ttt-variables")
        self.image: Any = widgets.HTML() if tree else None
        self.drawn: object = None  # the stage that the picture shows
        leap = "Next call" if len(run.calls) > 1 else ""
        controls = stepper(len(run.moments), self.show, leap, self._stops())
        lines = row(column(self.code), self.variables)
        self.parts = [controls, self.status, row(self.image, column(lines)) if tree else lines]

    def _stops(self) -> list[int]:
        """Return the steps at which a call begins or returns, for the "Next call" button.

        In a search, only the calls in the picture count.
        """
        stops, begun = [], set()
        for step, moment in enumerate(self.run.moments, start=1):
            is_drawn = self.tree is None or moment.call in self.tree.calls
            if is_drawn and (moment.is_return or moment.call not in begun):
                stops.append(step)
            begun.add(moment.call)
        return stops

    def show(self, step: int) -> None:
        run, top = self.run, self.run.calls[0]
        if step == 0:
            self.status.value = status_html(self.ending(), " ".join([*self.notes(), "Press Next."]))
            self.code.value = listing_html(whole_run(run, self.tests))
            self.variables.value = _variables_html(top.inputs, run.reply.printed)
        else:
            now = run.moments[step - 1]
            self.status.value = status_html(_happening(now), self._context(step))
            self.code.value = listing_html(one_step(run, self.tests, step - 1))
            self.variables.value = _variables_html(now.variables, run.reply.printed[: now.printed])
        if self.tree and self.drawn != (stage := self._stage(self.tree, step)):
            self.drawn = stage
            self.image.value = image_html(self.tree.picture(*stage))

    def _stage(self, tree: CallTree, step: int) -> tuple[set[RecordedCall], RecordedCall | None]:
        """Return which of the drawn calls have returned by this step, and which one is running."""
        if step == 0:
            return {call for call in tree.calls if call.result or call.is_failing}, None
        so_far = self.run.moments[:step]
        current: RecordedCall | None = so_far[-1].call
        while current and current not in tree.calls:
            current = current.caller
        return {moment.call for moment in so_far if moment.is_return} & tree.calls, current

    def _context(self, step: int) -> str:
        if step == len(self.run.moments):
            return " ".join([self.ending(), *self.notes()])
        now = self.run.moments[step - 1]
        if step - 1 in self.tests:
            return f"Its test is {str(self.tests[step - 1]).lower()}."
        caller = now.call.caller
        return f"{caller.text} is waiting at line {now.call.called_at}." if caller else ""

    def ending(self) -> str:
        reply, made = self.run.reply, self.run.calls[0].text
        if reply.error is None:
            return f"{made} returned {brief(reply.result)}."
        return f"{made} did not finish. {error_with_line(reply.error)}"

    def notes(self) -> list[str]:
        top = self.run.calls[0]
        notes = ["That is wrong for this task."] if top in self.wrong else []
        if self.differs:
            notes.append("In the check, this call went differently.")
        if self.complaint:
            notes.append(f"What the check found: {self.complaint}")
        if self.wrong and self.wrong[0] is not top and (result := self.wrong[0].result):
            made = self.wrong[0].text
            notes.append(
                f"The smallest call that is wrong for this task: {made} returned {result.text}."
            )
        if not self.run.has_all_calls:
            notes.append(
                f"The record was cut: it holds at most {MOST_CALLS:,} calls, {DEEPEST} deep, "
                f"and {MOST_STEPS:,} steps."
            )
        elif not self.run.has_all_moments:
            notes.append(f"The steps were cut after the first {MOST_STEPS:,}.")
        return notes

    def still(self) -> Picture:
        printed = parts_text(printed_parts(self.run.reply.printed))
        notes = [*self.notes(), printed, "Run this cell to step through the call."]
        below = "\n".join(filter(None, notes))
        rows = whole_run(self.run, self.tests)
        if self.tree is None:
            return listing_picture(rows, self.ending(), below)
        picture = self.tree.picture(*self._stage(self.tree, 0))
        picture.description = "\n".join([self.ending(), repr(picture), *map(str, rows), below])
        return picture


def _happening(now: Moment) -> str:
    made = now.call.text
    if not now.is_return:
        return f"Line {now.line} is next, in {made}."
    return f"{made} returns {now.call.result.text}." if now.call.result else f"{made} fails here."


def _variables_html(variables: Mapping[str, Value], printed: str) -> str:
    codes = [variables[name].plain for name in LETTERS.lower() if name in variables]
    entries = []
    if len(codes) == 9 and all(type(each) is int and 0 <= each <= 2 for each in codes):
        board = Board(codes)
        entries.append(f"a to i = {as_codes(board)}{board_html(board, size=24)}")
        variables = {
            name: held for name, held in variables.items() if name.upper() not in [*LETTERS]
        }
    for name, held in variables.items():
        picture = board_html(held.board, size=24, names=INDEXES) if held.board else ""
        entries.append(f"{escape(name)} = {escape(held.text)}{picture}")
    html = "".join(f'<div class="ttt-variable">{entry}</div>' for entry in entries)
    return html + parts_html(printed_parts(printed))
