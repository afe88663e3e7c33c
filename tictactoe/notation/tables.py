"""Find the rows of a board that is written as a Markdown table."""

import re

from tictactoe.notation.grids import is_heading
from tictactoe.notation.signs import refusal

RULE = re.compile(r"\|? *:?-+:? *(\| *:?-+:? *){2,3}\|?")
ONLY_A_RULE = re.compile(r"--|:-|-:")  # and not a row with a dash in each cell
LONG_LABEL = re.compile(r"[\s|]*(\*\*[1-3a-c0]\*\*|row ?\w)\s*(\|[^|]*){3}\|?\s*$", re.IGNORECASE)


def table_rows(lines: list[str]) -> list[str] | None:
    """Return the three lines of a Markdown table that hold cells, or None if it is no table."""
    drawn = [line for line in lines if line.strip()]
    if len(drawn) not in (4, 5) or not all("|" in line for line in drawn):
        return None
    header, rule, *rows = drawn
    if not RULE.fullmatch(rule.strip()) or any(map(ONLY_A_RULE.search, [header, *rows])):
        return None
    if len(rows) == 2:
        return [header, *rows] if ONLY_A_RULE.search(rule) and not is_heading(header) else None
    is_ruled_again = rows[1].strip() == rule.strip()
    if is_ruled_again and re.search(r"[^-|\sXOxo]", rows[0] + rows[2]):
        return None  # a dash is not its empty cell, so those are two rules, even under 0|1|2
    if is_heading(header) or re.search(r"[^\W\d_]{2}", header):  # a word
        return _without_long_labels(rows)
    if is_ruled_again or RULE.fullmatch(header.strip()):
        return None  # a grid, with a rule between its rows or round them
    if header.strip(" |"):
        raise refusal("That table has four rows, counting the one above its rule")
    return _without_long_labels(rows)


def _without_long_labels(rows: list[str]) -> list[str]:
    if all(LONG_LABEL.match(row) for row in rows):
        raise refusal("That table's rows have labels in bold or in words, so leave that column out")
    return rows
