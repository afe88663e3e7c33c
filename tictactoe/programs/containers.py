"""The sources that are inside a notebook, or attached to a report's PDF."""

import ast
import io
import logging
import warnings
from itertools import islice
from pathlib import Path

from tictactoe.calls.source import parsed
from tictactoe.errors import InputError
from tictactoe.files import read_bytes, read_text

MOST_ATTACHED = 50


class NoProgram(InputError):
    pass


def code_cells(notebook: Path) -> list[str]:
    import nbformat  # only now, because it is slow to load

    text = read_text(notebook, megabytes=30)
    try:
        with warnings.catch_warnings(action="ignore"):  # of cells without ids, for one
            cells = nbformat.reads(text, as_version=4).cells
        return [str(cell.source) for cell in cells if cell.cell_type == "code"]
    except Exception:  # a damaged notebook can fail in any way
        raise NoProgram(
            f"{notebook.name} is not a notebook that I can read: save it again."
        ) from None


def is_a_workbook(path: Path) -> bool:
    try:
        cells = code_cells(path) if path.suffix.lower() == ".ipynb" else []
    except InputError:
        return False
    for node in (node for cell in cells for node in ast.walk(parsed(as_python(cell)))):
        match node:
            case ast.Call(
                func=ast.Name(id="check_exercise"), args=[ast.Constant(str(name)), *_]
            ) if name.startswith("own-"):
                return True
    return False


def _magics(cell: str) -> tuple[list[str], dict[int, list[str]]]:
    """The cell's lines as IPython runs them, and the words of each magic, by its line's index."""
    from IPython.core.inputtransformer2 import TransformerManager

    text = cell if parsed(cell).body else TransformerManager().transform_cell(cell)
    magics = {}
    for node in ast.walk(parsed(text)):
        match node:
            case ast.Call(func=ast.Attribute(value=ast.Call(func=ast.Name(id="get_ipython")))):
                magics[node.lineno - 1] = [str(getattr(word, "value", "")) for word in node.args]
    return text.split("\n"), magics


def as_python(cell: str) -> str:
    """Magics are for Jupyter, so they go. Code that one only times or silences stays."""
    lines, magics = _magics(cell)
    for at, words in magics.items():
        indent = lines[at].removesuffix(lines[at].lstrip())
        match words:
            case ["time" | "capture", _, whole_cell]:
                return "\n" + as_python(whole_cell)
            case ["time", statement]:
                lines[at] = indent + statement
            case _:
                lines[at] = indent + "pass"
    return "\n".join(lines)


def notebook_sources(notebook: Path) -> dict[str, bytes]:
    """The files that its cells write, or else all of its code as one script."""
    if is_a_workbook(notebook):
        raise NoProgram(
            f"{notebook.name} is a workbook: give the file that it saves, my_assignment.py."
        )
    cells = code_cells(notebook)
    written = {}
    for cell in cells:
        match _magics(cell)[1].get(0):
            case ["writefile" | "file", name, text] if name.strip():
                written[name.split()[-1].strip("'\"")] = text.encode("utf-8", "replace")
    if written:
        return written
    code = [as_python(cell) for cell in cells if cell.strip()]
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
