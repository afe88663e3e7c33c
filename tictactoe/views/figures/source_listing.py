"""Show the reader's source for trace(), with a note of what happened on each line."""

import ast
import textwrap
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from html import escape
from types import CodeType

from tictactoe.calls.source import definition, step_at
from tictactoe.calls.tracer import Moment, RecordedCall, Recording
from tictactoe.display.colours import COLOURS, FAINT, INK, RIGHT
from tictactoe.notation.cells import X
from tictactoe.views.figures.picture import Picture, box, canvas, write

MOST_ROWS = 90
AROUND_THE_LINE = 9  # rows on each side, while stepping through a long function


@dataclass(frozen=True)
class Row:
    """One line of a source listing, with whether it ran and a note on what it did."""

    number: int = 0  # 0 for a gap
    text: str = ""
    has_run: bool = False
    note: str = ""
    is_current: bool = False

    def __str__(self) -> str:
        line = f"{'>' if self.has_run else ' '}{self.number or '':>3} {self.text}".rstrip()
        return f"{line}   <- {self.note}" if self.note else line


def whole_run(run: Recording, tests: Mapping[int, bool]) -> list[Row]:
    """Return a listing of every function that ran, noting how often each condition was true."""
    rows: list[Row] = []
    for function in dict.fromkeys(call.code for call in run.calls):
        seen = [(n, moment) for n, moment in enumerate(run.moments) if moment.call.code is function]
        notes = _test_notes(seen, tests)
        first, *later = [call for call in run.calls if call.code is function]
        if first.result and (first.caller is None or not later):
            notes[first.line] = _return_note(first, notes.get(first.line, ""))
        rows += [*_rows(function, {moment.line for _, moment in seen}, notes), Row()]
    if len(rows) > MOST_ROWS:
        rows = _only_around(rows, [at for at, row in enumerate(rows) if row.has_run], 1)
    return rows[:-1] if len(rows) <= MOST_ROWS else [*rows[:MOST_ROWS], Row(text="...")]


def one_step(run: Recording, tests: Mapping[int, bool], step: int) -> list[Row]:
    """Return a listing of the function that is running at one step, with its progress so far."""
    now = run.moments[step]
    before = [(n, moment) for n, moment in enumerate(run.moments[:step]) if moment.call is now.call]
    notes = {moment.line: str(tests[n]).lower() for n, moment in before if n in tests}
    notes.pop(now.line, None)
    rows = _rows(now.call.code, {moment.line for _, moment in before}, notes)
    rows = [replace(row, is_current=row.number == now.line) for row in rows]
    current = [at for at, row in enumerate(rows) if row.is_current]
    return _only_around(rows, current, AROUND_THE_LINE) if len(rows) > 2 * AROUND_THE_LINE else rows


def _return_note(call: RecordedCall, test_note: str) -> str:
    assert call.result
    if isinstance(step_at(call.code, call.line), ast.Return | None):
        return f"returned {call.result.text}"
    return ", ".join(filter(None, [test_note, "ended here, with no return"]))


def _test_notes(seen: list[tuple[int, Moment]], tests: Mapping[int, bool]) -> dict[int, str]:
    results: dict[int, list[bool]] = defaultdict(list)
    for number, moment in seen:
        if number in tests:
            results[moment.line].append(tests[number])
    notes = {}
    for line, outcomes in results.items():
        if len(outcomes) == 1:
            notes[line] = str(outcomes[0]).lower()
        else:
            notes[line] = f"true {sum(outcomes)} of {len(outcomes)} times"
    return notes


def _rows(function: CodeType, ran: set[int], notes: Mapping[int, str]) -> list[Row]:
    written = definition(function)
    if written is None:
        return [
            Row(n, f"(a line of {function.co_name})", True, notes.get(n, "")) for n in sorted(ran)
        ]
    text = textwrap.dedent("\n".join(written.lines[number - 1] for number in written.numbers))
    lines = zip(written.numbers, text.expandtabs(4).split("\n"), strict=True)
    return [Row(number, line[:120], number in ran, notes.get(number, "")) for number, line in lines]


def _only_around(rows: list[Row], places: list[int], reach: int) -> list[Row]:
    kept: list[Row] = []
    for at, row in enumerate(rows):
        is_near = any(abs(at - place) <= reach for place in places)
        if is_near or not row.number or row.text.startswith("def "):
            kept.append(row)
        elif not kept or kept[-1].text != "...":
            kept.append(Row(text="..."))
    return kept


def listing_html(rows: list[Row]) -> str:
    lines = []
    for row in rows:
        look = "ttt-now" if row.is_current else "ttt-ran" if row.has_run else "ttt-skipped"
        note = f"  <i>← {escape(row.note)}</i>" if row.note else ""
        lines.append(f'<div class="{look}">{row.number or "":>3} {escape(row.text)}{note}</div>')
    # A <script> would never run here, but the handler of an image that fails does.
    follow = (
        "const box = this.parentNode, now = box.querySelector('.ttt-now');"
        "if (now) box.scrollTop = now.offsetTop - box.clientHeight / 2"
    )
    lines.append(f'<img src="data:," alt="" hidden onerror="{follow}">')
    return f'<div class="ttt-code">{"".join(lines)}</div>'


def listing_picture(rows: list[Row], above: str, below: str) -> Picture:
    letter, line = 0.0755, 0.19  # inches, for 9-point type
    heading, ending = _wrapped(above), _wrapped(below)
    longest = max(map(len, [*map(str, rows), *heading, *ending]))
    everything = [
        *(Row(text=text) for text in heading),
        Row(),
        *rows,
        Row(),
        *(Row(text=t) for t in ending),
    ]
    description = "\n".join([above, *map(str, rows), below])
    width = longest * letter + 0.3
    picture, axes = canvas(width, len(everything) * line + 0.1, description)
    for at, row in enumerate(everything):
        y = 0.05 + at * line
        if row.has_run:
            box(axes, 0, y, width, line, fc=RIGHT, lw=0, alpha=0.6)
        text = f"{row.number:>3} {row.text}" if row.number else row.text
        ink = FAINT if row.number and not row.has_run else INK
        style = {"ha": "left", "family": "monospace"}
        write(axes, 0.1, y + line / 2, text, 9, color=ink, **style)
        if row.note:
            x = 0.1 + (len(text) + 2) * letter
            write(
                axes, x, y + line / 2, f"← {row.note}", 9, color=COLOURS[X], weight="bold", **style
            )
    return picture


def _wrapped(text: str) -> list[str]:
    return [part for line in text.splitlines() for part in textwrap.wrap(line, 90) or [""]]
