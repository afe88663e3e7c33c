"""Extract source code from a notebook, a text file, or the attachments or pages of a PDF."""

import ast
import io
import logging
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from tictactoe.calls.source import parsed
from tictactoe.errors import InputError
from tictactoe.files import read_bytes, read_text, runnable_bytes
from tictactoe.host import late_import, refuse_in_a_browser
from tictactoe.programs.cpp_from_pdf import cpp_on

MOST_ATTACHED, MOST_PAGES = 50, 60
NOT_PROGRAMS = {
    **dict.fromkeys((".doc", ".docx"), "a Word file"),
    **dict.fromkeys((".odt", ".rtf", ".pages"), "a word processor's file"),
    **dict.fromkeys((".rar", ".7z", ".tar", ".gz"), "an archive that is not a zip"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".heic"), "a picture"),
    **dict.fromkeys((".sln", ".vcxproj", ".dev"), "a project's settings, without its source"),
}


class NoProgram(InputError):
    """Raised when no program can be found in what was handed in."""


def code_cells(notebook: Path) -> list[str]:
    refuse_in_a_browser("A notebook as a program")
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


def ending_of(file: Path) -> str:
    """Return a file's extension, before any .txt that Notepad or a browser has added."""
    return Path(file.name.lower().removesuffix(".txt")).suffix


def exercises_in(path: Path) -> set[str]:
    """Return the names of the course's exercises that this file checks, if it is a notebook."""
    found = set()
    cells = code_cells(path) if ending_of(path) == ".ipynb" else []
    for node in (node for cell in cells for node in ast.walk(parsed(as_python(cell)))):
        match node:
            case ast.Call(func=ast.Name(id="check_exercise"), args=[ast.Constant(str(name)), *_]):
                found.add(name)
    return found


def _magics(cell: str) -> tuple[list[str], dict[int, list[str]]]:
    """Return a cell's lines as IPython would run them, and each magic's words by its line index."""
    text, magics = cell, {}
    if not parsed(cell).body:
        from IPython.core.inputtransformer2 import TransformerManager

        text = TransformerManager().transform_cell(cell)
    for node in ast.walk(parsed(text)):
        match node:
            case ast.Call(func=ast.Attribute(value=ast.Call(func=ast.Name(id="get_ipython")))):
                magics[node.lineno - 1] = [str(getattr(word, "value", "")) for word in node.args]
    return text.split("\n"), magics


def as_python(cell: str) -> str:
    """Convert a notebook's cell to plain Python, by replacing its IPython magics with `pass`.

    Code inside %time or %%capture is kept.
    """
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
    """Return the files that a notebook writes with %%writefile, or else its code as one script."""
    exercises = exercises_in(notebook)
    if any(name.startswith("own-") for name in exercises):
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
    if exercises:
        raise NoProgram(f"{notebook.name} is one of the lessons: give a program's own file.")
    code = [as_python(cell) for cell in cells if cell.strip()]
    if not code:
        raise NoProgram(f"{notebook.name} has no code in it.")
    return {f"{notebook.stem}.py": ("\n\n".join(code) + "\n").encode("utf-8", "replace")}


def text_sources(files: Sequence[Path]) -> dict[str, bytes]:
    """Return the sources that were saved as .txt or .pyw, under the names that they should have."""
    sources = {}
    for file in [file for file in files if file.suffix.lower() in (".txt", ".pyw")]:
        with suppress(InputError):  # one that is huge, or is not text, is no source
            data = b"" if ending_of(file) == ".ipynb" else runnable_bytes(file)
            if ending_of(file) in (".py", ".c", ".cpp", ".h", ".hpp"):
                sources[file.stem] = data
            elif re.search(rb"#\s*include\b", data):
                sources[f"{file.stem}.cpp"] = data
            elif re.search(rb"\binput\s*\(|\bsys\.stdin\b", data):
                sources[f"{file.stem}.py"] = data
    return sources


@dataclass(frozen=True)
class Pdf:
    attached: dict[str, bytes]
    pages: list[str]
    authors: str


def read_pdf(path: Path, most_pages: int = 0) -> Pdf:
    pypdf = late_import("pypdf")
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # we say what is wrong ourselves
    data = read_bytes(path, megabytes=50)
    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        names = islice(reader.attachments, MOST_ATTACHED)
        return Pdf(
            {name: reader.attachments[name][0] for name in names},
            [page.extract_text() for page in reader.pages[:most_pages]],
            str((reader.metadata and reader.metadata.author) or ""),
        )
    except Exception:  # a damaged PDF can fail in any way
        raise NoProgram(f"{path.name} is not a PDF that I can read.") from None


def attached_sources(pdf: Path) -> dict[str, bytes]:
    if sources := read_pdf(pdf).attached:
        return sources
    raise NoProgram(f"{pdf.name} has no source attached.")


def printed_sources(pdf: Path) -> dict[str, bytes]:
    if source := cpp_on(read_pdf(pdf, MOST_PAGES).pages):
        return {f"{pdf.stem}.cpp": source.encode("utf-8", "replace")}
    raise NoProgram(
        f"{pdf.name} has no source attached, and I found no C++ in the text of its pages: "
        "it may hold Python, or pictures of code."
    )
