"""CSV files, as spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tictactoe.files import read_text, separator_in


@dataclass(frozen=True)
class Sheet:
    headings: list[str]
    rows: list[list[str]]
    separator: str

    def column(self, heading: str) -> int | None:
        names = [name.strip().lower() for name in self.headings]
        return names.index(heading) if heading in names else None

    def cell(self, row: list[str], heading: str) -> str:
        column = self.column(heading)
        return row[column].strip() if column is not None and column < len(row) else ""


def read_sheet(path: Path, needed: Collection[str]) -> Sheet | None:
    """None if it lacks one of these headings."""
    text = re.sub(r"\Asep=.\n", "", read_text(path, megabytes=50))
    csv.field_size_limit(len(text) + 1)  # typed submissions are in Moodle's too
    lines = io.StringIO(text).readlines()
    for top, line in enumerate(lines[:5]):
        headings, *rows = csv.reader(lines[top:], delimiter=separator_in(line))
        sheet = Sheet(headings, [row for row in rows if "".join(row).strip()], separator_in(line))
        if all(sheet.column(heading) is not None for heading in needed):
            return sheet
    return None


def as_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def csv_file(rows: Iterable[Sequence[str]]) -> bytes:
    return as_csv(rows).encode("utf-8-sig", "replace")  # without the mark, Excel spoils accents


def as_text(text: str) -> str:
    """Or a spreadsheet would run a name such as =1+1 as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def number_in(text: str) -> float | None:
    plain = text.replace("−", "-").replace(",", ".").lstrip("'").replace(" ", "")
    return float(plain) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)", plain) else None


def number_text(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")


@cache
def letters_of(name: str) -> str:
    """A name as it is in any file's name, or typed by anybody."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name).casefold())
