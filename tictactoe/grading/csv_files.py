"""Read and write CSV files in the forms that spreadsheets use."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tictactoe.errors import InputError, brief
from tictactoe.files import MEGABYTE, read_text, separator_in


@dataclass(frozen=True)
class Sheet:
    """A CSV file that has been read: its headings, its rows and its separator."""

    path: Path
    headings: list[str]
    rows: list[list[str]]
    lines: list[int]  # on which the rows start
    separator: str

    def column(self, heading: str) -> int | None:
        names = [name.strip().lower() for name in self.headings]
        if names.count(heading) > 1:
            raise InputError(f"{self.path} has two columns called {brief(heading)}: keep one.")
        return names.index(heading) if heading in names else None

    def cell(self, row: list[str], heading: str) -> str:
        column = self.column(heading)
        return row[column].strip() if column is not None and column < len(row) else ""


def read_sheet(path: Path, needed: Collection[str]) -> Sheet | None:
    """Read a CSV file, or return None if it lacks one of the needed headings."""
    text = read_text(path, megabytes=50)
    csv.field_size_limit(50 * MEGABYTE)  # typed submissions are in Moodle's too
    lines = io.StringIO(text).readlines()
    for top, line in enumerate(lines[:6]):  # a title, or Excel's sep=, may come first
        separator = separator_in(line)
        sheet = Sheet(path, next(csv.reader([line], delimiter=separator)), [], [], separator)
        if all(sheet.column(heading) is not None for heading in needed):
            rows = dict(_rows_below(top + 1, lines, sheet))
            return replace(sheet, rows=list(rows.values()), lines=list(rows))
    return None


def _rows_below(top: int, lines: list[str], sheet: Sheet) -> Iterator[tuple[int, list[str]]]:
    # Strict reading would otherwise refuse a space after a line's last quote.
    trimmed = (re.sub(r'" +$', '"', line) for line in lines[top:])
    reader = csv.reader(trimmed, delimiter=sheet.separator, skipinitialspace=True, strict=True)
    start = top + 1
    try:
        for row in reader:
            if "".join(row).strip():
                yield start, row
            start = top + reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"In {sheet.path}, row {start} has a quote that does not close at the end of its cell: "
            "put one at each end, and double any that are inside."
        ) from None


def as_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def csv_file(rows: Iterable[Sequence[str]]) -> bytes:
    return as_csv(rows).encode("utf-8-sig", "replace")  # without the mark, Excel spoils accents


def escape_formula(text: str) -> str:
    """Escape a cell, so that a spreadsheet shows `=1+1` as text."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def number_in(text: str) -> float | None:
    """Return the number in a cell, with a decimal point or comma, or None if there is none."""
    plain = re.sub(r"\A[-−–] *", "-", text.strip().lstrip("'")).replace("+ ", "+").replace(",", ".")
    return float(plain) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?", plain) else None


def number_text(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")


@cache
def letters_of(name: str) -> str:
    """Reduce a name to its letters and digits in lower case, so that spellings can be compared."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name).casefold())
