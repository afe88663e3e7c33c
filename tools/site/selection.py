"""Choose the site's notebooks from those left in the folder, and write the front page."""

import ast
import json
import re
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from commands import HERE, CannotBuild
from nbformat import NotebookNode

Notebooks = dict[str, NotebookNode]  # by their files' names
LINK_TO_A_NOTEBOOK = re.compile(r"\[([^\[\]]*)\]\(([^():#]+\.ipynb)(?:#[^()]*)?\)")
FIRST_OF_THE_OTHERS = "workbook.ipynb", "projects.ipynb"
# The front page says each of these only if the site has that lesson.
LANDMARKS = {
    "06_minimax.ipynb": "Lesson 6 ends in a player that nobody can beat.",
    "12_learnt_judge.ipynb": "Lesson 12 reaches a small relative of AlphaZero.",
}


def notebooks_in(folder: Path) -> Notebooks:
    """Read a folder's notebooks, and turn links to any missing notebook into plain text."""
    notebooks = {path.name: _read(path) for path in sorted(folder.glob("[!.]*.ipynb"))}
    if not notebooks:
        raise CannotBuild(f"There is no notebook in {folder}.")

    def link_or_text(link: re.Match[str]) -> str:
        return link[0] if Path(unquote(link[2])).name in notebooks else link[1]

    for notebook in notebooks.values():
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = LINK_TO_A_NOTEBOOK.sub(link_or_text, cell.source)
    return notebooks


def _read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise CannotBuild(f"{path} is damaged, or is not a notebook.") from None
    tasks = [cell.source for cell in notebook.cells if "task" in cell.metadata.get("tags", ())]
    if not all(map(_is_unanswered, tasks)):
        raise CannotBuild(
            f"{path} has an answer in place of a task's three dots, and the class would see it: "
            "move it out of that folder, or build from a fresh clone."
        )
    return notebook


def _is_unanswered(task: str) -> bool:
    """Tell whether a task's cell still holds only a def, its docstring and `...`."""
    try:
        statements = [node for node in ast.walk(ast.parse(task)) if isinstance(node, ast.stmt)]
    except SyntaxError:
        return False
    return all(
        isinstance(node, ast.FunctionDef)
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        for node in statements
    )


def write_notebooks(notebooks: Notebooks, folder: Path) -> None:
    """Write the notebooks to a folder, with each cell's text as one string.

    JupyterLite would show a list of lines with commas between them.
    """
    folder.mkdir()
    for name, notebook in notebooks.items():
        (folder / name).write_text(json.dumps(notebook), encoding="utf-8")


def front_page(notebooks: Notebooks) -> str:
    lessons = [name for name in notebooks if name[0].isdigit()]
    others = [name for name in FIRST_OF_THE_OTHERS if name in notebooks]
    others += [name for name in notebooks if name not in lessons + others]
    about = ["There is one." if len(lessons) == 1 else f"There are {len(lessons)}."]
    about += [sentence for name, sentence in LANDMARKS.items() if name in notebooks]
    sections = []
    if lessons:
        sections += ["<h2>The lessons</h2>", f"<p>{' '.join(about)}</p>"]
        sections.append(_links(lessons, notebooks))
    if others:
        sections += ["<h2>Your own work, and tools</h2>", _links(others, notebooks)]
    page = (HERE / "index.html").read_text(encoding="utf-8")
    return page.replace("<!-- notebooks -->", "\n".join(sections))


def _links(names: list[str], notebooks: Notebooks) -> str:
    items = [
        f'<li><a href="lab/index.html?path={quote(name)}">'
        f"{escape(_title(notebooks[name]) or Path(name).stem)}</a></li>"
        for name in names
    ]
    return "\n".join(["<ul>", *items, "</ul>"])


def _title(notebook: NotebookNode) -> str | None:
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.match(r"\s*#+ +(.+)", text)
    return heading[1] if heading else None
