"""Prepare a program's source files for the report, with their lines numbered and wrapped."""

import re
import unicodedata
from collections.abc import Mapping

from tictactoe.errors import InputError
from tictactoe.files import read_source
from tictactoe.programs.find_program import Language, Program

LISTING_COLUMNS = 100
MOST_PRINTED_LINES, MOST_CHARACTERS = 3_000, 120_000  # typst needs a few hundred MB for these


def sources_of(program: Program) -> dict[str, str]:
    if program.language is Language.BUILT:
        raise InputError(
            f"A report prints the source, so give a .py or .cpp file, not {program.files[0].name}."
        )
    return {
        file.relative_to(program.folder).as_posix(): read_source(file) for file in program.files
    }


def listings_of(sources: Mapping[str, str]) -> list[dict[str, object]]:
    too_long = InputError(
        f"A report holds up to {MOST_PRINTED_LINES:,} lines and {MOST_CHARACTERS:,} characters of "
        "source, and this program has more: is it the right file?"
    )
    if sum(map(len, sources.values())) > MOST_CHARACTERS:
        raise too_long
    listings: list[dict[str, object]] = []
    printed = 0
    for name, source in sources.items():
        numbers, rows = [], []
        for number, line in enumerate(source.replace("\f", "").rstrip("\n").split("\n"), start=1):
            pieces = _broken(re.sub(r"[\x00-\x1f\x85\u2028\u2029]", " ", line.expandtabs(4)))
            numbers += [str(number), *["↪"] * (len(pieces) - 1)]
            rows += pieces
        printed += len(rows)
        language = "py" if name.lower().endswith(".py") else "cpp"
        listings.append(
            {"name": name, "language": language, "numbers": numbers, "text": "\n".join(rows)}
        )
    if printed > MOST_PRINTED_LINES:
        raise too_long
    return listings


def _broken(line: str) -> list[str]:
    pieces, width = [""], 0
    for character in line.rstrip():
        columns = 2 if unicodedata.east_asian_width(character) in "WF" else 1
        if width + columns > LISTING_COLUMNS:
            pieces, width = [*pieces, ""], 0
        pieces[-1] += character
        width += columns
    return pieces
