"""All that a release has offered keeps working."""

import inspect
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from pkgutil import resolve_name
from random import Random

import nbformat
import oracle
import pytest
from grid_styles import TABLES, as_a_table, drawn, styles
from marks import grade, table
from moodle import Moodle, Participant
from project_answers import filled_in as with_the_projects
from submissions import PYTHON, REMARKED, written
from support import ROOT, exercises, put_solutions_in, run_notebook, tictactoe
from workbook_answers import filled_in

from tictactoe import check, players, solve
from tictactoe.report import make_report

NAMES = Path(__file__).with_name("released_names.txt").read_text(encoding="utf-8").splitlines()
NOTEBOOKS = (
    "01_board 02_if_else 03_arrays 04_whole_game 05_forks 06_minimax 07_faster_search "
    "08_bigger_boards 09_any_game 10_learning playground report"
)
RELEASES = ("03c77c6", "219e3eb", "3b0a1f0")
FLAGS = {
    "move": "BOARD --player top-row full-board triple-sums rules minimax random",
    "play": "--x --o human top-row full-board triple-sums rules minimax random",
    "check": "PROGRAM --rule top-row full-board never-loses perfect",
    "report": "PROGRAM --name --title --seed --boards --chart -o --output --rule",
    "grade": "SUBMISSIONS -o --output --worksheet --no-sandbox --weight --steps",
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


def as_released(release, folder):
    """An environment in which the command is that release's."""
    packed = from_git("archive", "--format=zip", release, "tictactoe")
    zipfile.ZipFile(io.BytesIO(packed)).extractall(folder / "release")
    return os.environ | {"PYTHONPATH": str(folder / "release")}


@pytest.mark.slow
@pytest.mark.parametrize("name", NOTEBOOKS.split())
def test_a_released_notebook_runs_and_its_solutions_pass(name, tmp_path):
    """A kernel is slow to start, so the releases share one. None inherits a name or a file."""
    notebook = nbformat.v4.new_notebook()
    for release in RELEASES[-1:] if name[:2] in ("09", "10") else RELEASES:
        (tmp_path / release).mkdir()
        afresh = f"%reset -f\n__import__('os').chdir({str(tmp_path / release)!r})"
        notebook.cells += [nbformat.v4.new_code_cell(afresh), *released(release, name).cells]
    run_notebook(put_solutions_in(notebook), tmp_path)
    results = [check.outputs[-1].data["text/plain"][:6] for _, check, _ in exercises(notebook)]
    assert set(results) == ({"Right."} if name[0].isdigit() else set())


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES[1:])
def test_a_released_workbook_runs_and_its_answers_pass(release, tmp_path):
    notebook = run_notebook(filled_in(released(release, "workbook")), tmp_path)
    assert notebook.cells[-1].outputs[0].text.count("passes") == 8


@pytest.mark.slow
def test_the_released_projects_run_and_their_answers_pass(tmp_path):
    notebook = run_notebook(with_the_projects(released("3b0a1f0", "projects")), tmp_path)
    assert notebook.cells[-1].outputs[0].text.count("passes") == 4


@pytest.mark.slow
def test_a_teachers_file_of_the_first_format_keeps_its_word(tmp_path):
    written(tmp_path / "class", {"a.py": PYTHON, "b.py": REMARKED["no_prompt.py"][0]})
    grade(tmp_path, env=as_released("3b0a1f0", tmp_path))
    path = tmp_path / "marks/teacher.csv"
    edited = path.read_bytes().replace(b"a,,,,", b"a,,70,,Late").replace(b"b,,,,", b"b,,,-5,")
    path.write_bytes(edited)
    _, rows = grade(tmp_path)
    assert [row["mark"] for row in rows.values()] == ["70", "90"]
    assert path.read_bytes() == edited
    assert any("Late" in page.read_text("utf-8") for page in tmp_path.glob("marks/*/a*.html"))


@pytest.mark.slow
def test_what_a_release_uploaded_can_be_withdrawn(tmp_path):
    moodle = Moodle([ann := Participant("Ann", 1, comment="Seen."), bo := Participant("Bo", 2)])
    rulings = "name,id,mark,adjust,comment\nAnn,1,,,Use <vector> here\nBo,2,70,,Late\n"
    files = {"class/Ann_1_assignsubmission_file/a.py": PYTHON, "marks/teacher.csv": rulings}
    for environment in (as_released("3b0a1f0", tmp_path), os.environ):
        written(tmp_path, files | {"sheet.csv": moodle.download()})
        done, _ = grade(tmp_path, "--worksheet", "sheet.csv", env=environment)
        moodle.upload_worksheet((tmp_path / "marks/worksheet.csv").read_text("utf-8-sig"))
        files["marks/teacher.csv"] = rulings.splitlines()[0]
    assert (ann.grade, ann.shown, bo.shown) == (20, "Seen.", "")
    assert "Bo has no mark now" in done.stderr


@pytest.mark.slow
def test_a_marks_folder_of_the_first_format_is_taken_up(tmp_path):
    written(tmp_path / "class", {"a.py": PYTHON, "b.py": REMARKED["no_prompt.py"][0]})
    grade(tmp_path, env=as_released("219e3eb", tmp_path))
    assert not (tmp_path / "marks/teacher.csv").exists()
    edited = (tmp_path / "marks/marks.csv").read_bytes().replace(b",95,", b",97,")
    written(tmp_path, {"marks/marks.csv": edited, "marks/notes.txt": "mine"})
    assert "marks.csv is yours now" in grade(tmp_path)[0].stderr
    assert (tmp_path / "marks/marks.csv").read_bytes() == edited
    assert [row["mark"] for row in table(tmp_path / "marks/marks_2.csv")] == ["100", "95"]
    assert (tmp_path / "marks/notes.txt").exists()


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES[1:])
def test_a_released_report_gives_back_its_sources(release, tmp_path):
    written(tmp_path, {"main.py": "from rules import main\n", "rules.py": PYTHON})
    then = as_released(release, tmp_path)
    made = tictactoe("report", "main.py", "--name", "A", cwd=tmp_path, env=then)
    assert made.returncode == 0
    pdf = tmp_path / "report.pdf"
    assert check(pdf, "top-row").passed
    assert "kept" not in repr(make_report("B", program=pdf.with_name("main.py"), output=pdf))


READ_EACH = """
import json, sys
from tictactoe import Board, BoardError
def read(text):
    try:
        return list(Board.parse(text))
    except BoardError:
        return None
print(json.dumps([read(text) for text in json.load(sys.stdin)]))
"""


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_a_board_that_was_read_is_read_the_same(release, tmp_path):
    """The one correction: a text that was read as another board than the one that was drawn."""
    zipfile.ZipFile(io.BytesIO(from_git("archive", "--format=zip", release))).extractall(tmp_path)
    dice, boards = Random(0), sorted(oracle.REACHABLE)
    like_a_heading = [cells for cells in boards if cells[:3] == (0, 1, 2)]
    sparse = [cells for cells in boards if cells.count(0) >= 6]

    def some():
        return [*dice.sample(like_a_heading, 2), *dice.sample(sparse, 2), dice.choice(boards)]

    ruled = {"frame": "", "rule": "|", "ruled": "between", "separator": "|", "labels": ""}
    every = [*styles(3_000, seed=4), *(style | ruled for style in styles(300, seed=5))]
    texts = {drawn(cells, **style): cells for style in every for cells in some()}
    texts |= {as_a_table(cells, *style): cells for style in TABLES for cells in some()}

    def read_in(folder):
        command = [sys.executable, "-c", READ_EACH]
        sent = json.dumps([*texts]).encode()
        done = subprocess.run(command, cwd=folder, input=sent, capture_output=True, check=True)
        return json.loads(done.stdout)

    readings = list(zip(texts, read_in(tmp_path), read_in(ROOT), strict=True))
    was_right = [(text, then, now) for text, then, now in readings if then == list(texts[text])]
    assert len(was_right) > 3_000
    assert [text for text, then, now in was_right if now != then] == []
