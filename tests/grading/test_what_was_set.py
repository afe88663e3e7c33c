"""Which of a submission's kinds of work is marked, and files as students really send them."""

import re
import shutil

import nbformat
import project_answers
import pytest
import submissions
from marks import grade, needs_sandbox
from submissions import FROM_WINDOWS, PYTHON, changed, written
from support import LESSONS, ROOT, WORKBOOK, needs_compiler, tictactoe
from workbook_answers import ANSWERS, filled_in, mark_for

from tictactoe.exercises.assigned_notebooks import functions_by_number, notebook_at
from tictactoe.report import make_report

PROJECTS = WORKBOOK.with_stem("projects")
MY_STEP_1 = """
def print_board(*codes):
    print("+-+-+-+" + "\\n|{}|{}|{}|\\n+-+-+-+".join([""] * 4).format(*codes))
def has_won(mark, *codes):
    lines = "012 345 678 036 147 258 048 246".split()
    return any(all(codes[int(cell)] == mark for cell in line) for line in lines)
"""


def workbook(more=""):
    notebook = nbformat.read(WORKBOOK, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(MY_STEP_1 + more))
    return nbformat.writes(notebook)


def outcomes(rows):
    return {name: (row["mark"], bool(row["needs a look"])) for name, row in rows.items()}


def test_the_flag_says_what_counts_and_otherwise_the_program_does(saved_program, tmp_path):
    report = make_report(
        "A", program=written(tmp_path, {"a.py": PYTHON}), output=tmp_path / "a.pdf"
    )
    projects = nbformat.read(PROJECTS, 4)
    projects.cells.append(nbformat.v4.new_code_cell(project_answers.ANSWERS["can_lose"]))
    files = {
        "report": {"report.pdf": report.path.read_bytes(), "workbook.ipynb": workbook()},
        "whole folder": {
            "my_assignment.py": PYTHON,
            "my_assignment_old.py": changed(PYTHON, "win!", "win"),
            "my_game.py": "input()",
            "my_player.py": saved_program.read_bytes(),
            "workbook.ipynb": workbook(),
            "workbook.py": "check_exercise('own-winner', input)",
            **{path.name: path.read_bytes() for path in (LESSONS[1], PROJECTS)},
        },
        "untouched": {"my_game.py": PYTHON, "workbook.ipynb": WORKBOOK.read_bytes()},
        "nothing": {"workbook.ipynb": WORKBOOK.read_bytes()},
        "further": {"a.py": PYTHON, "w.ipynb": workbook("def winner(board): pass")},
        "both": {"w.ipynb.txt": workbook(), "p.ipynb": nbformat.writes(projects)},
    }
    for name, its_files in files.items():
        written(tmp_path / "class" / name, its_files)
    done, rows = grade(tmp_path)
    assert outcomes(rows) == {
        **dict.fromkeys(["report", "whole folder", "untouched"], ("100", False)),
        "nothing": ("", True),
        "further": ("100", True),
        "both": ("20", True),
    }
    assert "not a workbook. If you set that, add --steps." in done.stderr
    done, rows = grade(tmp_path, "--steps", "1")
    assert outcomes(rows) == {
        **dict.fromkeys(["report", "whole folder", "further", "both"], ("100", False)),
        "untouched": ("100", True),
        "nothing": ("", True),
    }
    assert rows["report"]["has_won"] == "1"
    assert grade(tmp_path, "--projects", "1-2")[1]["both"]["mark"] == "50"


def test_steps_that_most_of_the_class_left_alone_get_a_look_until_they_are_named(tmp_path):
    keen = workbook("def forks(board, mark): pass")
    written(tmp_path / "class", {f"{n}/w.ipynb": keen if n == "b" else workbook() for n in "abc"})
    written(tmp_path / "class/d", {"w.ipynb": workbook(), "my_assignment.py": PYTHON})
    done, rows = grade(tmp_path)
    assert outcomes(rows) == {**dict.fromkeys("abc", (mark_for(2), True)), "d": ("100", True)}
    assert "like --steps 1." in done.stderr
    assert "--steps" not in (tmp_path / "marks/feedback/a.html").read_text("utf-8")
    done, rows = grade(tmp_path, "--steps", "1-8")
    assert set(outcomes(rows).values()) == {(mark_for(2), False)}
    assert "Newly marked: 1." in done.stdout


def test_work_that_is_very_like_ours_gets_its_mark_and_a_look(saved_program, tmp_path):
    pasted = filled_in(nbformat.read(WORKBOOK, 4), list(ANSWERS)[:4])
    reworded = changed(saved_program.read_text("utf-8"), "Enter board state", "Type a board")
    written(tmp_path / "class", {"a/w.ipynb": nbformat.writes(pasted), "b/mine.py": reworded})
    _, rows = grade(tmp_path, "--steps", "1-2")
    assert outcomes(rows) == {"a": ("100", True), "b": ("100", True)}
    assert "very like our answers to the workbook" in rows["a"]["note"]
    assert "very like lesson 2's program" in rows["b"]["note"]
    assert "very like" not in (tmp_path / "marks/feedback/b.html").read_text("utf-8")


@needs_compiler
def test_what_ran_on_windows_gets_the_mark_for_its_logic(tmp_path):
    cannot = {
        "packed/work.rar": ("Rar!", "not a zip"),
        "half/board.cpp": ("void show() {}", "no main function"),
        "drawn/a.cpp": ("#include <windows.h>\nint main() { COORD at; }", "a little of Windows"),
        "key/a.py": ("import not_installed\n" + PYTHON, "imports 'not_installed'"),
        "two/a.cpp": (submissions.CPP, "more than one program"),
        "typo/a.cpp": ("void main() { oops }", "does not compile"),
    }
    some = {"keys": "getch.cpp", "wide": "utf16.py", "text": "python.txt"}
    written(tmp_path / "class", {f"{who}/{name}": FROM_WINDOWS[name] for who, name in some.items()})
    written(tmp_path / "class", {name: text for name, (text, _) in cannot.items()})
    written(tmp_path / "class", {"two/newer.cpp.txt": FROM_WINDOWS["void_main.cpp"]})
    _, rows = grade(tmp_path)
    for name, (_, cause) in cannot.items():
        assert cause in rows.pop(name.split("/")[0])["note"]
    assert outcomes(rows) == dict.fromkeys(some, ("100", False))
    page = (tmp_path / "marks/feedback/typo.html").read_text("utf-8")
    assert ("oops" in page, "around main" in page) == (True, False)


@needs_compiler
@pytest.mark.parametrize("name", FROM_WINDOWS)
def test_each_habit_of_windows_builds_and_runs(name, tmp_path):
    program = written(tmp_path, {name: FROM_WINDOWS[name]})
    assert make_report(program=program, output=tmp_path / "dialogues.txt").passed


@needs_compiler
def test_a_header_is_found_in_any_case(tmp_path):
    files = {name.replace("board.h", "Board.H"): t for name, t in submissions.TWO_FILES.items()}
    program = written(tmp_path / "mine", files).parent
    assert make_report(program=program, output=tmp_path / "dialogues.txt").passed


@needs_sandbox
@needs_compiler
def test_one_program_can_be_checked_in_the_sandbox(tmp_path):
    other = written(tmp_path, {"another student.txt": "secret"})
    nosy = f'if (fopen("{other}", "r")) return 1; turn(); }}'
    written(tmp_path, {"b.cpp": changed(submissions.CPP, "turn(); }", nosy)})
    assert tictactoe("check", "b.cpp", "--sandbox", cwd=tmp_path).returncode == 0
    assert tictactoe("report", "b.cpp", "-o", "a.txt", cwd=tmp_path).returncode == 1
    refused = tictactoe("check", "b.cpp", "--sandbox", cwd=tmp_path, env={"PATH": ""})
    assert (refused.returncode, "no sandbox here" in refused.stderr) == (2, True)


def test_the_notebooks_have_the_tables_tasks_and_none_is_begun():
    steps = {}
    for cell in nbformat.read(WORKBOOK, 4).cells:
        for number in re.findall(r"\A## Step (\d+)", cell.source):
            steps[int(number)] = tasks = []
        if "task" in cell.metadata.get("tags", []):
            tasks += re.findall(r"\Adef (\w+)", cell.source)
    assert steps == functions_by_number("steps")
    assert notebook_at(WORKBOOK).begun == notebook_at(PROJECTS).begun == {}


def test_a_task_or_a_tenth_step_needs_only_a_row_in_the_table(tmp_path):
    table = shutil.copytree(ROOT / "tictactoe", tmp_path / "tictactoe") / "exercises/lessons"
    more = '9: {"own-nine": OnCases(_winners)}, 10: {"own-ten": OnCases(_winners)}, 8: {"own-big'
    source = changed((table / "workbook.py").read_text("utf-8"), '8: {"own-big', more)
    ten = "def ten(b):\n    return next((m for m in (1, 2) if has_won(m, *b)), None)"
    written(tmp_path, {table / "workbook.py": source, "class/a.ipynb": workbook(ten)})
    assert grade(tmp_path, "--steps", "9-10")[1]["a"]["mark"] == "50"
