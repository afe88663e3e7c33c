"""Markdown tables, as a chat or a README shows a board. Their rule line is never a row."""

import re

from tictactoe.notation.grids import is_heading
from tictactoe.notation.signs import refusal

RULE = re.compile(r"\|? *:?-+:? *(\| *:?-+:? *){2,3}\|?")
ONLY_A_RULE = re.compile(r"--|:-|-:")  # and not a row with a dash in each cell


def table_rows(lines: list[str]) -> list[str] | None:
    """The lines that hold the cells, or None if this is no table."""
    drawn = [line for line in lines if line.strip()]
    if len(drawn) not in (4, 5) or not all("|" in line for line in drawn):
        return None
    header, rule, *rows = drawn
    if not RULE.fullmatch(rule.strip()) or any(map(ONLY_A_RULE.search, [header, *rows])):
        return None
    if len(rows) == 2:
        return [header, *rows] if ONLY_A_RULE.search(rule) and not is_heading(header) else None
    if is_heading(header) or re.search(r"[^\W\d_]{2}", header):  # a word
        return rows
    if rows[1].strip() == rule.strip() or RULE.fullmatch(header.strip()):
        return None  # a grid, with a rule between its rows or round them
    if header.strip(" |"):
        raise refusal("That table has four rows, counting the one above its rule")
    return rows
