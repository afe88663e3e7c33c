"""Helpers that several test files share."""

import subprocess
import sys
from pathlib import Path

import ipywidgets

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if path.name[0].isdigit()]


def tictactoe(*arguments, typed="", **options):
    """Run the command as a user would."""
    command = [sys.executable, "-m", "tictactoe", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", **options)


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
