"""Read a board that is drawn as a grid, by trying every three lines that could be its rows."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from tictactoe.errors import BoardError
from tictactoe.notation.cells import Cells
from tictactoe.notation.columns import cuttings
from tictactoe.notation.signs import codes_of, with_blanks

AXIS_NAMES = ("abc", "123", "012")
MOST_LINES = 40

Rows = tuple[int, int, int]


def grid_readings(lines: list[str]) -> set[Cells]:
    """Return every board that these lines of text could mean. The caller refuses more than one."""
    if len(lines) > MOST_LINES:
        lines = "\n".join(lines).strip("\n").split("\n")
    if len(lines) > MOST_LINES or not any(lines):
        return set()
    ranked: dict[tuple[bool, int], set[Cells]] = defaultdict(set)
    real_rows = False
    for rows in _row_choices(lines):
        texts = [lines[number] for number in rows]
        headings = [line for line in lines[: rows[0]] if is_heading(line)]
        boards = _labelled_or_not(texts, headings[0] if headings else "")
        if boards:
            has_a_blank_row = not all(text.strip() for text in texts)
            ranked[has_a_blank_row and bool(headings), _lopsidedness(lines, rows)] |= boards
            # What follows the last line end may be an empty row, or nothing at all.
            real_rows |= rows[2] < len(lines) - 1 or bool(texts[2]) or rows[2] - rows[1] > 1
    if not ranked or (not real_rows and len(ranked[min(ranked)]) == 1):
        return set()
    return ranked[min(ranked)]


def row_readings(rows: list[str]) -> set[Cells]:
    """Return every board that three lines could mean, when they are known to be its rows."""
    return _labelled_or_not(rows, "")


def is_rule(line: str) -> bool:
    """Tell whether a line could be a grid's border, like +-+-+, though it may be an empty row."""
    is_all_strokes = re.fullmatch(r"[-+=_*#~.:|\s]*", line)
    return bool(is_all_strokes) and len(re.findall(r"[-+=_*#~]|\.(?=\.\.)", line)) >= 2


def is_heading(line: str) -> bool:
    """Tell whether a line holds only labels for the columns, like a b c or 1 2 3."""
    return re.sub(r"[\W_]", "", line) in AXIS_NAMES


def _kind(line: str) -> str:
    if not line.strip(" \t|"):
        return "bars" if "|" in line else "blank"
    if is_rule(line) or re.fullmatch(r"\s*([*#]) +(\1 +){0,2}\1\s*", line):
        return "rule"
    return "heading" if is_heading(line) else "cells"


def _row_choices(lines: list[str]) -> Iterator[Rows]:
    """Yield the numbers of each three evenly spaced lines that have only borders round them."""
    kinds = [_kind(line) for line in lines]
    with_cells = {number for number, kind in enumerate(kinds) if kind == "cells"}
    for gap in range(1, 6):
        for top in range(len(lines) - 2 * gap):
            rows = top, top + gap, top + 2 * gap
            between = kinds[top + 1 : rows[1]]
            is_even = between == kinds[rows[1] + 1 : rows[2]] and "heading" not in between
            is_airy = gap > 2 and set(between) == {"blank"}
            is_footed_by_codes = any("0" in line for line in lines[rows[2] + 1 :])
            if is_even and with_cells <= set(rows) and not is_airy and not is_footed_by_codes:
                yield rows
    drawn = [number for number, kind in enumerate(kinds) if kind != "blank"]
    if len(drawn) == 4 and kinds[drawn[1]] == "rule" and "|" in lines[drawn[1]]:
        yield drawn[0], drawn[2], drawn[3]  # a Markdown table, ruled under its first row alone


def _lopsidedness(lines: list[str], rows: Rows) -> int:
    """Return how unevenly the borders lie above and below these rows, where 0 is most likely.

    A drawing has as much above its rows as below, or else one border with each row.
    """
    above, below = (
        sum(_kind(line) in ("rule", "bars") for line in part)
        for part in (lines[: rows[0]], lines[rows[2] + 1 :])
    )
    return max(0, abs(above - below) - (rows[2] - rows[1] > 1))


def _labelled_or_not(rows: list[str], heading: str) -> set[Cells]:
    """Return the boards that three rows could mean, without any labels at their left."""
    labels = [re.match(r"[\s|]*(\w)(?:[:.)](?=\s))?(?![a-w\d])", row) for row in rows]
    is_labelled = "".join(label[1] for label in labels if label) in AXIS_NAMES
    if not is_labelled:
        # 0 1 2 over unlabelled rows is more likely a fourth row.
        is_a_row = "0" in heading and any(re.search(r"\d", row) for row in rows)
        return set() if is_a_row else _boards(rows, heading)
    if not heading and (boards := _boards(rows, "")):
        return boards
    ends = [label.end() for label in labels if label]
    rest = [row[end:] for row, end in zip(rows, ends, strict=True)]
    if all(re.match(r" *\||[,;\t]", row) for row in rest):
        cut = [re.sub(r"^ *[|,;\t]", "", row) for row in rest]
        if all(row.count("|") == 3 for row in cut):  # the frame on the right
            cut = [row.rstrip().removesuffix("|") for row in cut]
        if all(re.search(r"[|,;\t]", row) for row in cut) and (boards := _boards(cut, "")):
            return boards
    blanked = [" " * end + row for row, end in zip(rest, ends, strict=True)]
    if not "".join(rest).endswith(" "):
        blanked = [row if text else "" for row, text in zip(blanked, rest, strict=True)]
    return _boards(blanked, heading if not heading[: max(ends)].strip(" |") else "")


def _boards(rows: list[str], heading: str) -> set[Cells]:
    boards = set()
    for fields in cuttings(rows, heading):
        if signs := with_blanks(fields):
            with suppress(BoardError):
                boards.add(codes_of(signs))
    return boards
