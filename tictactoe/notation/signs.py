"""Split the text of a board into nine signs, one for each cell."""

import re
import unicodedata

from tictactoe.notation.errors import BoardError, brief

BLANK = "_"
EMPTY_SIGNS = frozenset("_.-*?#~")
LOOK_ALIKES = {
    "x": "×✕✖✗✘☓⨯⨉╳❌хχ",
    "o": "○◯〇⭕◦оο",
    ".": "·•∙⋅□☐▢◻⬜⬛",
    "-": "−─━═╌┄",
    "|": "│┃║¦∣╎┆",
    "/": "⁄∕",
    '"': "“”„«»",
    "'": "‘’‚`′",
}
SAME_AS = {twin: sign for sign, twins in LOOK_ALIKES.items() for twin in twins}
AXIS_NAMES = ("abc", "123", "012")


def refusal(cause: str) -> BoardError:
    return BoardError(f"{cause}; write a board like 1 1 0 2 0 0 0 2 0 or XX./O../.O.")


def signs_in_text(text: str) -> list[str]:
    rows = _rows(_unwrapped(plain(text)))
    written = [signs for signs in map(_written_signs, rows) if signs]
    if sum(map(len, written)) < 9 and (signs := _counting_blanks(rows)):
        return signs
    return nine_signs(written)


def nine_signs(rows: list[list[str]]) -> list[str]:
    """The signs of all the rows, if they make a 3×3 board."""
    signs = [sign for row in rows for sign in row]
    if not signs:
        raise refusal("No board was given")
    if len(rows) == 3:
        for number, row in enumerate(rows, start=1):
            if len(row) != 3:
                raise refusal(f"Row {number} does not have 3 cells: I found {len(row)}")
    if len(signs) != 9:
        found = "1 cell" if len(signs) == 1 else f"{len(signs)} cells"
        raise refusal(f"I found {found} in {brief(' '.join(signs).upper())}, and a board needs 9")
    return signs


def plain(text: str) -> str:
    """Lower-case text, with one plain character for each family of look-alikes."""
    text = "".join(map(_plain_character, unicodedata.normalize("NFKC", text).lower()))
    text = "\n".join(text.replace("\\n", "\n").splitlines())
    return re.sub(r"\b(none|null|nil|nan|empty|blank)\b", BLANK, text)


def _plain_character(character: str) -> str:
    kind = unicodedata.category(character)
    if kind == "Cf" or character in "\ufe0e\ufe0f":  # invisible
        return ""
    if kind == "Pd":  # any dash
        return "-"
    is_box_corner = "\u2500" <= character <= "\u257f"
    return SAME_AS.get(character, "+" if is_box_corner else character)


def _unwrapped(text: str) -> str:
    """The text without what code puts around a board: a name, quotes, brackets, decimals."""
    text = re.sub(r"\A\s*[\w \[\]]{0,30}(board\w*:|[\w\]] ?=) ?", "", text)
    text = re.sub(r"\A\s*[\w.]{4,30}(?=\()", "", text)
    integers, count = re.subn(r"(?<![\d.])(\d)\.0*(?![\d.])", r"\1", text)
    text = integers if count == 9 else text  # nine codes written as 1.0 or 1.
    if whole := re.fullmatch(r"""[\s(\[]*["']{1,3}([^"']*)["']{1,3}[\s)\];]*""", text):
        text = whole[1]
    text = re.sub(r"""(["'])(.*?)\1""", lambda quoted: _quoted_signs(quoted[2]), text)
    text = re.sub(r"[\[(]([^\[\]()]?)[\])]", lambda boxed: _quoted_signs(boxed[1]) + " ", text)
    text = re.sub(r"[\])}][\s,;]*[\[({]", "\n", text)  # between the rows of a nested list
    return re.sub(r"[\[\](){}<>]", "", text)


def _quoted_signs(text: str) -> str:
    """Inside the quotes of one cell or of a tight row, a space is an empty cell."""
    return (text.replace(" ", BLANK) or BLANK) if len(text) <= 3 else text


def _rows(text: str) -> list[str]:
    """The lines that hold cells, without the drawing around them."""
    lines = [line for line in text.split("\n") if line]
    if len(lines) == 1:
        for separator in "/\\;|,":
            if lines[0].count(separator) == 2:
                return lines[0].split(separator)
        return lines
    if len(lines) != 3:
        lines = [line for line in lines if line.strip()]
    if len(lines) > 3:
        lines = _without_axis_names(_without_borders(lines))
    # Some grids draw the floor of a cell with underscores: _X_|___|_O_
    floor = r"_+([xo])_+|___+"
    return [re.sub(floor, r" \1 ", line) if "|" in line else line for line in lines]


def _without_borders(lines: list[str]) -> list[str]:
    bands: list[list[str]] = [[]]
    for line in lines:
        if re.fullmatch(r"[-+=_|:\s]+", line) and re.search(r"[+=]|--|__", line):
            bands.append([])
        else:
            bands[-1].append(line)
    bands = [band for band in bands if band]
    if len(bands) == 3:  # a tall grid pads each row with lines that hold only bars
        bands = [[line for line in band if line.strip("| ")] or band[:1] for band in bands]
    return [line for band in bands for line in band]


def _without_axis_names(lines: list[str]) -> list[str]:
    if len(lines) == 4 and "".join(_written_signs(lines[0])) in AXIS_NAMES:
        rows = [line.lstrip("| ") for line in lines[1:]]
        if "".join(row[:1] for row in rows) in AXIS_NAMES:
            return [re.sub(r"^. *[|:,;\t]?", "", row) for row in rows]
    return lines


def _written_signs(row: str) -> list[str]:
    """The signs in a row, taking every blank for a separator."""
    groups = re.findall(r"[^\s,;:|/\\]+", row)
    # Among single digits, 10 is one wrong number and not two cells.
    sign = r"-1|\d+|." if any(len(group) == 1 for group in groups) else r"-1|."
    return [found for group in groups for found in re.findall(sign, group)]


def _counting_blanks(rows: list[str]) -> list[str] | None:
    """Nine signs with blanks as the empty cells, if the text can mean only that."""
    if len(rows) not in (1, 3) or re.fullmatch(r"\S( \S){4}", rows[0]):
        return None
    width = 9 // len(rows)
    fields = [_fields(row, width) for row in rows]
    signs = [field.strip() for row in fields for field in row]
    if any(len(row) != width for row in fields) or any(len(sign) > 1 for sign in signs):
        return None
    zero_is_empty = "0" in signs and ("x" not in signs or "o" in signs)
    if zero_is_empty or EMPTY_SIGNS.intersection(signs):
        return None  # empty has a sign of its own, so a blank is more likely a slip
    return [sign or BLANK for sign in signs]


def _fields(row: str, width: int) -> list[str]:
    """Cut a row at its separators, or else into columns of equal width."""
    for separator in "|\t,;":
        if separator in row:
            fields = row.split(separator)
            if len(fields) == width + 2 and not fields[0].strip():  # a frame on the left
                fields.pop(0)
            if len(fields) == width + 1 and not fields[-1].strip():  # and on the right
                fields.pop()
            return fields
    if len(row) == 2 * width - 1:
        row += " "  # spaces between the cells, and none after the last
    step, rest = divmod(len(row), width)
    return [] if rest or not step else [row[at : at + step] for at in range(0, len(row), step)]
