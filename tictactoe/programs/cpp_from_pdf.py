"""Recover C++ source from the text of a PDF's pages, after a word processor has laid it out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

AS_TYPED = str.maketrans({"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "–": "-", "—": "--"})
TEXT_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|//.*""")
MARGIN = 2  # lines at the top and at the foot of a page, which may be a heading or its number


def cpp_on(pages: Sequence[str]) -> str:
    """Return the C++ on these pages, from the first #include to the last closing brace, or ""."""
    lines = _unnumbered(_without_headers_and_footers(pages))
    start = next((at for at, line in enumerate(lines) if re.match(r"# *include", line)), len(lines))
    lines = _unwrapped(lines[start:])
    depth, end = 0, 0
    for at, line in enumerate(lines):
        code = TEXT_OR_COMMENT.sub("", line).strip()
        depth += code.count("{") - code.count("}")
        if depth == 0 and code.endswith(("}", "};")):
            end = at + 1
    return "".join(f"{line}\n" for line in lines[:end])


def _without_headers_and_footers(pages: Sequence[str]) -> list[str]:
    """Return the lines of all the pages, without their repeated headers and footers."""
    typed = [unicodedata.normalize("NFKC", page).translate(AS_TYPED) for page in pages]
    sheets = [[line.strip() for line in page.splitlines() if line.strip()] for page in typed]

    def margins(lines: list[str]) -> dict[int, str]:
        """Return a page's possible headers and footers, with every number replaced by 0."""
        edges = [at for at in range(len(lines)) if at < MARGIN or at >= len(lines) - MARGIN]
        prose = [at for at in edges if not re.search(r"[;{}()#=]|<<|^else$", lines[at])]
        return {at: re.sub(r"\d+", "0", lines[at]) for at in prose}

    counts = Counter(text for lines in sheets for text in set(margins(lines).values()))
    repeated = {text for text, count in counts.items() if count >= max(2, len(sheets) / 2)}
    return [
        line
        for lines in sheets
        for at, line in enumerate(lines)
        if margins(lines).get(at) not in repeated
    ]


def _unnumbered(lines: list[str]) -> list[str]:
    is_numbered = any(re.match(r"\d+[.:]? *# *include", line) for line in lines)
    return [re.sub(r"^\d+[.:]? *", "", line) for line in lines] if is_numbered else lines


def _unwrapped(lines: list[str]) -> list[str]:
    """Rejoin the lines that were wrapped inside a string or a // comment.

    C++ does not mind a line break anywhere else.
    """
    whole: list[str] = []
    for line in lines:
        last = whole[-1] if whole else ""
        is_in_a_string = '"' in TEXT_OR_COMMENT.sub("", last)
        is_in_a_comment = any(part.startswith("//") for part in TEXT_OR_COMMENT.findall(last))
        is_code = re.search(r"[{}#]|;$|;\s*//|<<|==|^//|^/\*|^(else|do|if|for|while|case)\b", line)
        is_a_heading = re.match(r"[\w:<>]+[ &*]+\w+ *\(", line) and line.endswith((")", ","))
        if is_in_a_string or (is_in_a_comment and len(last) > 50 and not (is_code or is_a_heading)):
            whole[-1] += line if last.endswith(("\\", "-")) else f" {line}"
        else:
            whole.append(line)
    return whole
