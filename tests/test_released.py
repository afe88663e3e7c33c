"""All that a release has offered keeps working."""

import inspect
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from tempfile import mkdtemp

import nbformat
import oracle
import pytest
from grid_styles import TABLES, as_a_table, drawn, styles
from marks import grade, table
from moodle import Moodle, Participant
from notebook_work import untried_cells, works_of
from project_answers import filled_in as with_the_projects
from submissions import PYTHON, REMARKED, written
from support import NOTEBOOKS, ROOT, from_git, put_solutions_in, run_notebook, tictactoe
from workbook_answers import filled_in

from tictactoe import check, players, solve
from tictactoe.report import make_report

NAMES = Path(__file__).with_name("released_names.txt").read_text(encoding="utf-8").splitlines()
RELEASES = ("03c77c6", "219e3eb", "3b0a1f0", "1d4e2b1")
# CHANGELOG.md tells those whose lessons have these how to get fresh ones.
WITHDRAWN = re.compile('"(all-true|total|tree-values|upside-down|whose-turn)"')
IS_A_CHECK = re.compile(r"(?m)^(\w+ = )?check_exercise\(.*\)(\n\w+)?\Z")
WITH_AN_O = PYTHON.replace("b[cell] = 1", "b[cell] = 1 + ('block' in why)")
CHANGED = r"our mark for (\w+) goes from 9[\d.]+ to 75\.43"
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


def archive(release, folder):
    return zipfile.ZipFile(io.BytesIO(from_git("archive", "--format=zip", release, folder)))


def solved_notebooks(release):
    """Return each notebook of a release, or of today, with its solutions and answers put in."""
    if release:
        packed = archive(release, "notebooks")
        texts = [packed.read(name) for name in packed.namelist() if name.endswith(".ipynb")]
    else:
        texts = [path.read_bytes() for path in NOTEBOOKS]
    notebooks = [nbformat.reads(text.decode(), 4) for text in texts]
    return [with_the_projects(filled_in(put_solutions_in(each))) for each in notebooks]


@cache
def works_in(release):
    return {work for notebook in solved_notebooks(release) for work in works_of(notebook)}


def as_released(release, folder):
    """An environment in which the command is that release's."""
    for part in ("tictactoe", "notebooks"):
        archive(release, part).extractall(folder / "release")
    return os.environ | {"PYTHONPATH": str(folder / "release")}


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize(
    "is_wanted",
    [
        pytest.param(IS_A_CHECK.search, marks=pytest.mark.slow, id="exercises"),
        pytest.param(bool, marks=pytest.mark.release, id="all cells"),
    ],
)
def test_the_released_notebooks_run_and_their_solutions_pass(release, is_wanted, tmp_path):
    """Only what no newer notebook does is run. They share a kernel, but no name or file."""
    newer = [*RELEASES[RELEASES.index(release) + 1 :], None]
    tried = {work for each in newer for work in works_in(each)}
    whole = nbformat.v4.new_notebook()
    for notebook in solved_notebooks(release):
        afresh = f"%reset -f\n__import__('os').chdir({mkdtemp(dir=tmp_path)!r})"
        untried = untried_cells(notebook, tried, is_wanted)
        cells = [cell for cell in untried if not WITHDRAWN.search(cell)]
        whole.cells += map(nbformat.v4.new_code_cell, [afresh, *cells])
    for cell in run_notebook(whole, tmp_path).cells:
        said = "".join(out.get("text") or out.data["text/plain"] for out in cell.outputs)
        if IS_A_CHECK.search(cell.source):
            assert said.startswith("Right."), cell.source
        assert not re.search("waits for|still to do", said), cell.source


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES[2:])
def test_a_teachers_file_of_the_first_format_keeps_its_word(release, tmp_path):
    written(tmp_path / "class", {"a.py": WITH_AN_O, "b.py": REMARKED["no_prompt.py"][0]})
    grade(tmp_path, env=as_released(release, tmp_path))
    path = tmp_path / "marks/teacher.csv"
    edited = path.read_bytes().replace(b"a,,,,", b"a,,70,,Late").replace(b"b,,,,", b"b,,,-5,")
    path.write_bytes(edited)
    done, rows = grade(tmp_path)
    assert [row["mark"] for row in rows.values()] == ["70", "90"]
    assert re.findall(CHANGED, done.stderr) == ["a"]
    assert not any(row["needs a look"] for row in rows.values())
    assert path.read_bytes() == edited
    assert any("Late" in page.read_text("utf-8") for page in tmp_path.glob("marks/*/a*.html"))


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES[2:])
def test_what_a_release_uploaded_can_be_withdrawn(release, tmp_path):
    moodle = Moodle([ann := Participant("Ann", 1, comment="Seen."), bo := Participant("Bo", 2)])
    rulings = "name,id,mark,adjust,comment\nAnn,1,,,Use <vector> here\nBo,2,70,,Late\n"
    files = {"class/Ann_1_assignsubmission_file/a.py": PYTHON, "marks/teacher.csv": rulings}
    for environment in (as_released(release, tmp_path), os.environ):
        written(tmp_path, files | {"sheet.csv": moodle.download()})
        done, _ = grade(tmp_path, "--worksheet", "sheet.csv", env=environment)
        moodle.upload_worksheet((tmp_path / "marks/worksheet.csv").read_text("utf-8-sig"))
        files["marks/teacher.csv"] = rulings.splitlines()[0]
    assert (ann.grade, ann.shown, bo.shown) == (20, "Seen.", "")
    assert "Bo has no mark now" in done.stderr


@pytest.mark.slow
def test_a_marks_folder_of_the_first_format_is_taken_up(tmp_path):
    written(tmp_path / "class", {"a.py": WITH_AN_O, "b.py": REMARKED["no_prompt.py"][0]})
    grade(tmp_path, env=as_released("219e3eb", tmp_path))
    assert not (tmp_path / "marks/teacher.csv").exists()
    edited = (tmp_path / "marks/marks.csv").read_bytes().replace(b",95,", b",97,")
    written(tmp_path, {"marks/marks.csv": edited, "marks/notes.txt": "mine"})
    notes = grade(tmp_path)[0].stderr
    assert ("marks.csv is yours now" in notes, re.findall(CHANGED, notes)) == (True, ["a"])
    assert (tmp_path / "marks/marks.csv").read_bytes() == edited
    assert [row["mark"] for row in table(tmp_path / "marks/marks_2.csv")] == ["75.43", "95"]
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


@pytest.mark.parametrize(
    "release",
    [
        *(pytest.param(older, marks=pytest.mark.release) for older in RELEASES[:-1]),
        pytest.param(RELEASES[-1], marks=pytest.mark.slow),
    ],
)
def test_a_board_that_was_read_is_read_the_same(release, tmp_path):
    """The one correction: a text that was read as another board than the one that was drawn."""
    archive(release, "tictactoe").extractall(tmp_path)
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
