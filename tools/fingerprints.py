"""Write the fingerprints by which copies of our code are detected: python tools/fingerprints.py

Run it after changing lesson 2's program, the example or an answer. A test says when that is due.
"""

import json
import runpy
import tempfile
from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from tictactoe.programs.likeness import FINGERPRINTS, OUR_PROGRAM, digest_of, phrases_in

ROOT = Path(__file__).resolve().parent.parent


def answers_to(notebook: str) -> list[str]:
    return list(runpy.run_path(str(ROOT / "tests" / f"{notebook}_answers.py"))["ANSWERS"].values())


def fingerprints(lessons_program: Path) -> dict[str, object]:
    """Return the data for fingerprints.json, given the file that lesson 2 saves."""
    lessons, example = lessons_program.read_bytes(), OUR_PROGRAM.read_bytes()
    code: dict[str, Sequence[str | bytes]] = {
        "lesson 2's program": [lessons],
        "the course's example program": [example],
        "our answers to the workbook": answers_to("workbook"),
        "our answers to the projects": answers_to("project"),
    }
    return {
        "examples": [digest_of(lessons), digest_of(example)],
        "phrases": {name: " ".join(sorted(phrases_in(texts))) for name, texts in code.items()},
    }


if __name__ == "__main__":
    lesson = nbformat.read(ROOT / "notebooks" / "02_if_else.ipynb", as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(lesson, resources={"metadata": {"path": folder}}).execute()
        data = fingerprints(Path(folder, "my_player.py"))
    FINGERPRINTS.write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8", newline="\n")
    print(f"Wrote {FINGERPRINTS.name}")
