"""The worksheet's comments. Moodle keeps them as HTML, and strips that in its download."""

import re
from html import escape, unescape

from tictactoe.grading.sheets import letters_of

Written = tuple[str, str]  # a comment that was made in Moodle, and the one of ours that we added


def gist_of(cell: str) -> str:
    """What is left of a comment both before and after its trip through Moodle."""
    return letters_of(re.sub(r"<br>|&[#\w;]+;", "", cell))


def as_shown(cell: str) -> str:
    return "".join(unescape(cell.replace("<br>", "")).split())


def as_a_cell(theirs: str, ours: str) -> str:
    html = f"{theirs.replace('<', '&lt;')} {escape(ours, quote=False)}".strip()
    if not ours:
        return html
    # As a code, a first = looks the same in Moodle, and starts no formula in a spreadsheet.
    return re.sub(r"\A[-+=@]", lambda sign: f"&#{ord(sign[0])};", html).replace("\n", " <br>")


def made_in_moodle(cell: str, written: list[Written]) -> str:
    """A downloaded comment, less what an earlier worksheet of ours had added to it."""
    for theirs, ours in reversed(written):
        # Earlier releases wrote text as it was typed, so whatever looked like a tag has gone.
        forms = as_a_cell(theirs, ours), re.sub(r"<[^>]*>", "", f"{theirs} {ours}")
        if gist_of(cell) in map(gist_of, forms) and cell.strip():
            return theirs
    return cell.replace("<br>", "")


def holds(cell: str, comment: str) -> bool:
    words = r"\s*".join(map(re.escape, comment.split()))
    return bool(words and re.search(rf"(?<!\w){words}(?!\w)", unescape(cell)))
