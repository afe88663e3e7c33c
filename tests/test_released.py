"""All that a release has offered keeps working."""

import inspect
import io
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path
from pkgutil import resolve_name

import nbformat
import pytest
from marks import grade, table
from submissions import PYTHON, REMARKED, written
from support import ROOT, exercises, put_solutions_in, run_notebook, tictactoe
from workbook_answers import filled_in

from tictactoe import check, players, solve
from tictactoe.report import make_report

NAMES = Path(__file__).with_name("released_names.txt").read_text(encoding="utf-8").splitlines()
NOTEBOOKS = (
    "01_board 02_if_else 03_arrays 04_whole_game 05_forks 06_minimax 07_faster_search "
    "08_bigger_boards playground report"
)
FLAGS = {
    "move": "BOARD --player top-row full-board triple-sums rules minimax random",
    "play": "--x --o human top-row full-board triple-sums rules minimax random",
    "check": "PROGRAM --rule top-row full-board never-loses perfect",
    "report": "PROGRAM --name --title --seed --boards --chart -o --output --rule",
    "grade": "SUBMISSIONS -o --output --worksheet --no-sandbox",
    "lessons": "FOLDER --no-open",
}


@pytest.mark.parametrize("released", NAMES)
def test_a_name_keeps_its_path_and_takes_what_it_took(released):
    name, _, inputs = released.partition("(")
    found = resolve_name(name.replace(".", ":", 1) if ".players." in name else name)
    if inputs:
        signature = inspect.signature(found)
        now = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
        # Inputs may be added at the end, if they have defaults.
        while now and str(inspect.Signature(now)) != f"({inputs}":
            assert now.pop().default is not inspect.Parameter.empty
        assert str(inspect.Signature(now)) == f"({inputs}"


def test_results_keep_their_parts(tmp_path):
    for result, parts in [
        (check(players.top_row, "top-row"), "passed checked failed counterexample game suspects"),
        (solve(3, 3, 3), "value move nodes"),
        (make_report(output=tmp_path / "a.txt"), "path passed dialogues chart first_page"),
    ]:
        assert [part for part in parts.split() if not hasattr(result, part)] == []


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(command):
    offered = re.findall(r"[\w-]+", tictactoe(command, "--help").stdout)
    assert set(FLAGS[command].split()) <= set(offered)


def from_git(*words):
    command = ["git", *words]
    shown = subprocess.run(command, cwd=ROOT, capture_output=True) if shutil.which("git") else None
    if not (shown and shown.stdout):
        excuse = pytest.fail if os.environ.get("CI") else pytest.skip
        excuse("the releases come from git, so this needs a whole clone")
    return shown.stdout


def released(release, name):
    return nbformat.reads(from_git("show", f"{release}:notebooks/{name}.ipynb").decode(), 4)


@pytest.fixture
def as_released(tmp_path):
    """An environment in which the command is that of the first release to mark a class."""
    packed = from_git("archive", "--format=zip", "219e3eb", "tictactoe")
    zipfile.ZipFile(io.BytesIO(packed)).extractall(tmp_path / "release")
    return os.environ | {"PYTHONPATH": str(tmp_path / "release")}


@pytest.mark.parametrize("name", NOTEBOOKS.split())
def test_a_released_notebook_runs_and_its_solutions_pass(name, tmp_path):
    """A kernel is slow to start, so the releases share one. None inherits a name or a file."""
    notebook = nbformat.v4.new_notebook()
    for release in ("03c77c6", "219e3eb"):
        (tmp_path / release).mkdir()
        afresh = f"%reset -f\n__import__('os').chdir({str(tmp_path / release)!r})"
        notebook.cells += [nbformat.v4.new_code_cell(afresh), *released(release, name).cells]
    run_notebook(put_solutions_in(notebook), tmp_path)
    results = [check.outputs[-1].data["text/plain"][:6] for _, check, _ in exercises(notebook)]
    assert set(results) == ({"Right."} if name[0].isdigit() else set())


def test_the_released_workbook_runs_and_its_answers_pass(tmp_path):
    notebook = run_notebook(filled_in(released("219e3eb", "workbook")), tmp_path)
    assert notebook.cells[-1].outputs[0].text.count("passes") == 8


def test_a_marks_folder_of_the_first_format_is_taken_up(as_released, tmp_path):
    written(tmp_path / "class", {"a.py": PYTHON, "b.py": REMARKED["no_prompt.py"][0]})
    grade(tmp_path, env=as_released)
    assert not (tmp_path / "marks/teacher.csv").exists()
    edited = (tmp_path / "marks/marks.csv").read_bytes().replace(b",95,", b",97,")
    written(tmp_path, {"marks/marks.csv": edited, "marks/notes.txt": "mine"})
    assert "marks.csv is yours now" in grade(tmp_path)[0].stderr
    assert (tmp_path / "marks/marks.csv").read_bytes() == edited
    assert [row["mark"] for row in table(tmp_path / "marks/marks_2.csv")] == ["100", "95"]
    assert (tmp_path / "marks/notes.txt").exists()


def test_a_report_of_the_first_format_gives_back_its_sources(as_released, tmp_path):
    written(tmp_path, {"main.py": "from rules import main\n", "rules.py": PYTHON})
    made = tictactoe("report", "main.py", "--name", "A", cwd=tmp_path, env=as_released)
    assert made.returncode == 0
    pdf = tmp_path / "report.pdf"
    assert check(pdf, "top-row").passed
    assert "kept" not in repr(make_report("B", program=pdf.with_name("main.py"), output=pdf))
