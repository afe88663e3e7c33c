"""Strip what surrounds a board that was pasted from code or from a chat."""

import re

from tictactoe.notation.signs import BLANK


def unwrapped(text: str) -> str:
    """Strip a variable's name, quotes, brackets and a code fence from the text of a board."""
    if fenced := re.fullmatch(r"\s*'{3,}(?:[a-z+]*[^\Wxo\d_]\w*)?\n(.*)\n *'{3,}\s*", text, re.S):
        text = fenced[1]  # a Markdown fence, whose backticks are plain quotes by now
    text = re.sub(r"\A\s*enter [^\n:]*:[ \t]*\n?", "", text)  # the dialogue's prompt
    text = re.sub(
        r"\A\s*(?:(?:\w+ ?, ?){8}\w+ ?=|[\w \[\]]{0,30}(?:board\w*:|[\w\]] ?=)) ?\n?", "", text
    )
    text = re.sub(r"\A\s*[\w.]{4,30}(?=\()", "", text)
    integers, count = re.subn(r"(?<![\d.])(\d)\.0*(?![\d.])", r"\1", text)
    text = integers if count == 9 else text  # nine codes written as 1.0 or 1.
    if whole := re.fullmatch(r"""[\s(\[]*["']{1,3}([^"']*)["']{1,3}[\s)\];]*""", text):
        text = whole[1]
    text = re.sub(r"""(["'])(.*?)\1""", lambda quoted: _quoted_signs(quoted[2]), text)
    if len(padded := re.findall(r"[\[(] ([^\[\]()]) [\])]", text)) == 9:
        text = "".join(f"[{sign}]" for sign in padded)
    text = re.sub(r"[\[(]([^\[\]()]?)[\])]", lambda boxed: _quoted_signs(boxed[1]) + " ", text)
    text = re.sub(r"[\])}][\s,;]*[\[({]", "\n", text)  # between the rows of a nested list
    return re.sub(r"[\[\](){}<>]", "", text)


def _quoted_signs(text: str) -> str:
    """Replace spaces with the sign for empty, in the quoted text of one cell or a short row."""
    return (text.replace(" ", BLANK) or BLANK) if len(text) <= 3 else text
