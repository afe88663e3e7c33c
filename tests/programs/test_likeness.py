"""Our own code is recognised, and other people's is not. Add -s -n0 to see how close each is."""

import json
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import project_answers
import pytest
import workbook_answers
from pypdf import PdfReader
from submissions import PYTHON, changed, notebook_of, written
from support import ROOT

from tictactoe.programs.likeness import (
    FINGERPRINTS,
    OUR_PROGRAM,
    closeness_of,
    is_the_example,
    very_close_to,
)

OURS = OUR_PROGRAM.read_text("utf-8")


def works_in(path):
    [works] = tomllib.loads(path.read_text("utf-8")).values()
    return works


@pytest.mark.slow
def test_the_fingerprints_are_those_of_lesson_2_and_the_answers(saved_program):
    fresh = runpy.run_path(str(ROOT / "tools/fingerprints.py"))["fingerprints"](saved_program)
    assert json.loads(FINGERPRINTS.read_bytes()) == fresh, "run python tools/fingerprints.py"
    assert is_the_example(saved_program)


def test_right_work_by_other_writers_is_not_very_close():
    works = works_in(Path(__file__).with_name("independent.toml"))
    books = [work["code"] for work in works if work["kind"] == "workbook"]
    projects = works_in(ROOT / "tests/benchmarks/project_attempts.toml")
    for kind, texts in {
        "programs": [work["code"] for work in works if work["kind"] == "program"],
        "workbooks": books,
        "steps 1 and 2": [book.partition("def win_or_block")[0] for book in books],
        "step 1": [book.partition("def find_move")[0] for book in books],
        "single projects": [attempt["code"] for attempt in projects if attempt["right"]],
    }.items():
        print(kind, sorted(round(max(closeness_of([text]).values()), 2) for text in texts))
        assert {very_close_to([text]) for text in texts} == {""}


def test_a_copy_with_small_changes_is_very_close():
    answers = list(workbook_answers.ANSWERS.values())
    for text in [
        changed(OURS, "Enter board state", "Type a board"),
        re.sub(r'\b[a-i]\b(?!")', r"cell_\g<0>", OURS),
        changed(OURS, 'b == 0:\n        cell = "B"', 'c == 0:\n        cell = "C"'),
        re.sub(r"(?s)def has_won.*?\n\n\n|if has_won\(1.*?el(?=if cell == \"\")", "", OURS),
        OURS + PYTHON,
        "".join(answers),
        "".join(answers[:4]),
        "".join(project_answers.ANSWERS.values()),
        project_answers.ANSWERS["can_lose"],
    ]:
        print(round(max(closeness_of([text]).values()), 2))
        assert very_close_to([text])


def test_only_the_whole_of_our_program_is_the_example(tmp_path):
    helpers = OURS.partition("def find_move")[0]
    renamed = re.sub("find_move|wins", r"my_\g<0>", OURS).replace("# Win.", "")
    for text, expected in {renamed: True, helpers + "print(input())": False, "": False}.items():
        assert is_the_example(written(tmp_path, {"a.py": text})) == expected


@pytest.mark.slow
@pytest.mark.parametrize("lesson", ["02_if_else.ipynb", "renamed.ipynb"])
def test_what_a_learner_does_to_lesson_2_does_not_matter(lesson, tmp_path):
    shutil.copytree(ROOT / "tictactoe", tmp_path / "tictactoe")
    written(tmp_path, {f"notebooks/{lesson}": notebook_of(PYTHON), "mine.py": PYTHON})
    command = [sys.executable, "-m", "tictactoe", "report", "mine.py", "--name", "A"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert "example" not in PdfReader(tmp_path / "report.pdf").pages[0].extract_text()
