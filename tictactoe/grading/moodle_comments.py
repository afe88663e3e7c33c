"""Convert feedback comments to and from the cells of Moodle's worksheet.

Moodle keeps them as HTML, and strips the tags in its download.
"""

import re
from html import escape, unescape

from tictactoe.grading.csv_files import letters_of

Written = tuple[str, str]  # a comment that was made in Moodle, and the one of ours that we added


def letters_of_a_comment(cell: str) -> str:
    """Reduce a comment to its letters and digits, which survive a round trip through Moodle."""
    return letters_of(re.sub(r"<br>|&[#\w;]+;", "", cell))


def as_shown(cell: str) -> str:
    """Return the characters that Moodle would show for a comment's cell, without any spaces."""
    return "".join(unescape(cell.replace("<br>", "")).split())


def as_a_cell(theirs: str, ours: str) -> str:
    """Join a comment made in Moodle and one from teacher.csv, as HTML for a worksheet's cell."""
    html = f"{theirs.replace('<', '&lt;')} {escape(ours, quote=False)}".strip()
    if not ours:
        return html
    # As a code, a first = looks the same in Moodle, and starts no formula in a spreadsheet.
    return re.sub(r"\A[-+=@]", lambda sign: f"&#{ord(sign[0])};", html).replace("\n", " <br>")


def made_in_moodle(cell: str, written: list[Written]) -> str:
    """Return a downloaded comment without the text that our earlier worksheets added to it."""
    for theirs, ours in reversed(written):
        # Earlier releases wrote text as it was typed, so whatever looked like a tag has gone.
        forms = as_a_cell(theirs, ours), re.sub(r"<[^>]*>", "", f"{theirs} {ours}")
        if letters_of_a_comment(cell) in map(letters_of_a_comment, forms) and cell.strip():
            return theirs
    return cell.replace("<br>", "")


def holds(cell: str, comment: str) -> bool:
    """Tell whether a worksheet's cell already contains this comment."""
    words = r"\s*".join(map(re.escape, comment.split()))
    return bool(words and re.search(rf"(?<!\w){words}(?!\w)", unescape(cell)))
