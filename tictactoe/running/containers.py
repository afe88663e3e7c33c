"""The sources that are inside a notebook, or attached to a report's PDF."""

import io
import json
import logging
import re
from itertools import islice
from pathlib import Path

from tictactoe.notation.errors import InputError
from tictactoe.running.files import read_bytes, read_text
from tictactoe.running.source import parsed

MOST_ATTACHED = 50


class NoProgram(InputError):
    pass


def code_cells(notebook: Path) -> list[str]:
    try:
        cells = json.loads(read_text(notebook, megabytes=30))["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise NoProgram(
            f"{notebook.name} is not a notebook that I can read: save it again."
        ) from None


def is_a_workbook(path: Path) -> bool:
    if path.suffix.lower() != ".ipynb":
        return False
    try:
        return any(re.search(r"""check_exercise\(\s*["']own-""", cell) for cell in code_cells(path))
    except InputError:
        return False


def without_magics(cell: str) -> str:
    """Lines such as %matplotlib and !pip are for Jupyter, and are not Python."""
    return re.sub(r"^([ \t]*)(?:%%?|!)[A-Za-z].*", r"\1pass", cell, flags=re.MULTILINE)


def notebook_sources(notebook: Path) -> dict[str, bytes]:
    """The files that its cells write, or else all of its code as one script."""
    if is_a_workbook(notebook):
        raise NoProgram(
            f"{notebook.name} is a workbook: give the file that it saves, my_assignment.py."
        )
    cells = code_cells(notebook)
    written = [
        re.fullmatch(r"\s*%%(?:write)?file +(\S+)\s*?\n(.*)", cell, re.DOTALL) for cell in cells
    ]
    if any(written):
        return {found[1]: found[2].encode("utf-8", "replace") for found in written if found}
    code = [cell if parsed(cell).body else without_magics(cell) for cell in cells if cell.strip()]
    if not code:
        raise NoProgram(f"{notebook.name} has no code in it.")
    return {f"{notebook.stem}.py": ("\n\n".join(code) + "\n").encode("utf-8", "replace")}


def attached_sources(pdf: Path) -> dict[str, bytes]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # we say what is wrong ourselves
    data = read_bytes(pdf, megabytes=50)
    try:
        attachments = PdfReader(io.BytesIO(data)).attachments
        sources = {name: attachments[name][0] for name in islice(attachments, MOST_ATTACHED)}
    except Exception:  # a damaged PDF can fail in any way
        raise NoProgram(f"{pdf.name} is not a PDF that I can read.") from None
    if not sources:
        raise NoProgram(
            f"{pdf.name} has no source attached: give the source, or a PDF from tictactoe report."
        )
    return sources
