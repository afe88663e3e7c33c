"""The signs that people write in a board's cells, and what they mean."""

import re
import unicodedata
from collections.abc import Sequence

from tictactoe.errors import BoardError, brief
from tictactoe.notation.cells import EMPTY, LETTERS, Cells, O, X

BLANK = "_"
EMPTY_SIGNS = frozenset("_.-*?#~")
LOOK_ALIKES = {
    "x": "×✕✖✗✘☓⨯⨉╳❌хχ",
    "o": "○◯〇⭕◦оο",
    ".": "·•∙⋅□☐▢◻⬜⬛🟦🟩🟨🟧🟥🟪🟫🔲🔳▫▪◽◾➖",
    "-": "−─━═╌┄",
    "|": "│┃║¦∣╎┆",
    "/": "⁄∕",
    '"': "“”„«»",
    "'": "‘’‚`′",
}
SAME_AS = {twin: sign for sign, twins in LOOK_ALIKES.items() for twin in twins}


def refusal(cause: str) -> BoardError:
    """Return a BoardError that gives this cause, and then examples of how to write a board."""
    return BoardError(f"{cause}; write a board like 1 1 0 2 0 0 0 2 0 or XX./O../.O.")


def nine_signs(rows: list[list[str]]) -> list[str]:
    """Join the rows' signs into one list, and raise BoardError unless they make a 3×3 board."""
    signs = [sign for row in rows for sign in row]
    if not signs:
        raise refusal("No board was given")
    if len(rows) == 3:
        for number, row in enumerate(rows, start=1):
            if len(row) != 3:
                raise refusal(f"Row {number} does not have 3 cells: I found {len(row)}")
    if len(signs) != 9:
        found = "1 cell" if len(signs) == 1 else f"{len(signs)} cells"
        raise refusal(f"I found {found}, and a board needs 9")
    return signs


def normalised_text(text: str) -> str:
    """Return the text in lower case, with look-alike characters replaced by plain ones."""
    text = "".join(map(_plain_character, unicodedata.normalize("NFKC", text).lower()))
    text = re.sub(r"\r\n|\\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]", "\n", text)
    return re.sub(r"\b(none|null|nil|nan|empty|blank)\b", BLANK, text)


def _plain_character(character: str) -> str:
    kind = unicodedata.category(character)
    if kind == "Cf" or character in "\ufe0e\ufe0f\u20e3":  # invisible, or the cap on a keycap digit
        return ""
    if kind == "Pd":  # any dash
        return "-"
    is_box_corner = "\u2500" <= character <= "\u257f"
    return SAME_AS.get(character, "+" if is_box_corner else character)


def written_signs(row: str) -> list[str]:
    """Return the signs that are written in a row, treating spaces as separators and not cells."""
    groups = re.findall(r"[^\s,;:|/\\]+", row)
    # Among single digits, 10 is one wrong number and not two cells.
    sign = r"-1|\d+|." if any(len(group) == 1 for group in groups) else r"-1|."
    return [found for group in groups for found in re.findall(sign, group)]


def are_in_step(rows: list[str]) -> bool:
    """Tell whether the rows of a grid have equally many characters between each pair of `|`.

    Spaces do not count. Rows with no `|`, or with different numbers of them, are not compared.
    """
    counts = {tuple(len(written_signs(field)) for field in row.split("|")) for row in rows}
    return len(counts) == 1 or len({*map(len, counts)}) > 1 or "|" not in rows[0]


def codes_of(signs: list[str]) -> Cells:
    """Convert nine signs to the codes 0, 1 and 2, or raise BoardError if one is ambiguous."""
    if "-1" in signs:
        raise refusal(
            f"Cell {LETTERS[signs.index('-1')]} holds -1, "
            "which is X in some programs and O in others"
        )
    signs = _without_cell_names(signs)
    has_marks = "x" in signs or "o" in signs
    has_empty_sign = not EMPTY_SIGNS.isdisjoint(signs)
    if has_marks:
        meanings = {"x": X, "o": O, "0": O if has_empty_sign else EMPTY}
        zero_is_clear = has_empty_sign or "o" in signs
    else:
        meanings = {"0": EMPTY, "1": X, "2": O}
        zero_is_clear = not has_empty_sign
    for letter, sign in zip(LETTERS, signs, strict=True):
        if sign not in meanings and sign not in EMPTY_SIGNS:
            expected = "X, O or a sign for empty" if has_marks else "0, 1 or 2"
            raise refusal(f"I found {brief(sign.upper())} in cell {letter}, not {expected}")
    if "0" in signs and not zero_is_clear:
        raise refusal(f"The 0 in cell {LETTERS[signs.index('0')]} could mean either O or empty")
    return tuple(meanings.get(sign, EMPTY) for sign in signs)


def _without_cell_names(signs: list[str]) -> list[str]:
    """Replace the signs that only name an empty cell, such as its number or letter, with blanks.

    That is done only if all the unmarked cells are written in that way. b and e count too.
    """
    for names in ("123456789", "012345678", LETTERS.lower(), "b" * 9, "e" * 9):
        pairs = list(zip(signs, names, strict=True))
        named = [sign for sign, name in pairs if sign == name]
        others = {sign for sign, name in pairs if sign != name}
        could_be_codes = set(named) <= {"0", "1", "2"} and "0" in signs
        if named and others <= {"x", "o", "0"} and not could_be_codes:
            return [BLANK if sign == name else sign for sign, name in pairs]
    return signs


def with_blanks(fields: Sequence[str]) -> list[str] | None:
    """Convert nine fields to signs, reading a blank as an empty cell, or return None if unsure."""
    signs = [field.strip() for field in fields]
    if len(signs) != 9 or any(len(sign) > 1 for sign in signs):
        return None
    zero_is_empty = "0" in signs and ("x" not in signs or "o" in signs)
    if "" in signs and (zero_is_empty or EMPTY_SIGNS.intersection(signs)):
        return None  # empty has a sign of its own, so a blank is more likely a slip
    return [sign or BLANK for sign in signs]
