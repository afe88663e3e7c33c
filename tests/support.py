"""Helpers that several test files share."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import ipywidgets
import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if path.name[0].isdigit()]
WORKBOOK = ROOT / "notebooks" / "workbook.ipynb"


def tictactoe(*arguments, typed="", **options):
    """Run the command as a user would."""
    command = [sys.executable, "-m", "tictactoe", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", **options)


def from_git(*words):
    command = ["git", *words]
    shown = subprocess.run(command, cwd=ROOT, capture_output=True) if shutil.which("git") else None
    if not (shown and shown.stdout):
        excuse = pytest.fail if os.environ.get("CI") else pytest.skip
        excuse("the releases come from git, so this needs a whole clone")
    return shown.stdout


def is_one_sentence(text):
    return len(text.strip().splitlines()) == 1 and "Traceback" not in text


def find(widget, kind):
    """All the widgets of a kind inside this one."""
    inside = [found for child in getattr(widget, "children", ()) for found in find(child, kind)]
    return [widget, *inside] if isinstance(widget, kind) else inside


def cells_of(widget):
    return [cell for cell in find(widget, ipywidgets.Button) if "ttt-cell" in cell._dom_classes]


def press(widget, label):
    next(b for b in find(widget, ipywidgets.Button) if b.description == label).click()


def run_notebook(notebook, folder, **options):
    """Run it in a fresh kernel that works in this folder."""
    move = nbformat.v4.new_code_cell(f"__import__('os').chdir({str(folder)!r})")
    notebook.cells.insert(0, move)
    NotebookClient(
        notebook, coalesce_streams=True, shutdown_kernel="immediate", **options
    ).execute()
    notebook.cells.pop(0)
    return notebook


CPP_PROGRAM = ROOT / "tests" / "programs" / "own_words.cpp"
needs_compiler = pytest.mark.skipif(
    not os.environ.get("CI") and not any(map(shutil.which, ["c++", "g++", "clang++"])),
    reason="install g++ or clang++ to test C++ programs",
)


def exercises(notebook):
    """Each starter, with the check and the folded help that follow it."""
    cells = notebook.cells
    return [
        cells[i : i + 3]
        for i, cell in enumerate(cells)
        if "exercise" in cell.metadata.get("tags", [])
    ]


def name_in(check):
    return re.fullmatch(r'check_exercise\("([\w-]+)", \w+\)', check.source)[1]


def put_solutions_in(notebook):
    for starter, _, folded in exercises(notebook):
        starter.source = re.search(r"```python\n(.*?)```", folded.source, re.DOTALL)[1]
    return notebook
