import subprocess
import sys

import nbformat
import pytest
import readers
from readers import run_cell
from support import LESSONS, WORKBOOK, run_notebook, tictactoe
from workbook_answers import ANSWERS, filled_in

from tictactoe import players
from tictactoe.exercises.lessons.workbook import STEPS
from tictactoe.views import check_exercise

EVERYTHING = "".join(ANSWERS.values())


def results(notebook):
    checks = [cell for cell in notebook.cells if cell.source.endswith("_check")]
    return [cell.outputs[-1].data["text/plain"] for cell in checks]


def marked(task, text):
    return check_exercise("own-" + task.replace("_", "-"), run_cell(text)[task])


def test_as_shipped_it_is_empty():
    """nbval holds these saved outputs to a real run."""
    notebook = nbformat.read(WORKBOOK, 4)
    assert [said.splitlines()[0] for said in results(notebook)] == ["Not finished yet."] * len(
        ANSWERS
    )
    tasks = [cell.source for cell in notebook.cells if "task" in cell.metadata.get("tags", [])]
    assert [task.splitlines()[-1] for task in tasks] == ["    ..."] * len(ANSWERS)
    assert "```python" not in WORKBOOK.read_text(encoding="utf-8")
    assert notebook.cells[-1].outputs[0].text.count("still to do") == len(STEPS)


def test_each_lesson_sends_the_reader_to_its_step():
    for number, path in enumerate(LESSONS[: len(STEPS)], start=1):
        assert f"workbook.ipynb#Step-{number})" in nbformat.read(path, 4).cells[-1].source


@pytest.mark.slow
def test_filled_in_it_passes_and_its_programs_run_alone(tmp_path):
    notebook = run_notebook(filled_in(nbformat.read(WORKBOOK, 4)), tmp_path)
    assert [said.splitlines()[0] for said in results(notebook)] == ["Right."] * len(ANSWERS)
    assert notebook.cells[-1].outputs[0].text.count("passes") == len(STEPS)
    assert (tmp_path / "my_report.pdf").exists()
    checked = tictactoe("check", tmp_path / "my_assignment.py")
    assert checked.stdout == 'Passed "top-row": right on all 1,919 positions, playing X.\n'
    without_packages = [sys.executable, "-I", "-S", tmp_path / "my_game.py"]
    typed = "\n".join("AZBCDEFGHI")
    game = subprocess.run(without_packages, input=typed, capture_output=True, text=True)
    assert game.stdout.startswith(" a | b | c\n---+---+---\n d | e | f\n")
    assert game.stdout.endswith(" O | h | i\nThe computer wins.\n")
    assert len(list(tmp_path.glob("my_*_player.html"))) == 2
    for typed, ending in (("E", "Goodbye.\n"), ("\n".join("EBFGI"), "| X\nIt is a draw.\n")):
        game = subprocess.run(without_packages, input=typed, capture_output=True, text=True)
        assert (game.stdout[-len(ending) :], game.stderr) == (ending, "")


def test_a_step_names_the_earlier_function_that_it_waits_for(tmp_path):
    notebook = filled_in(nbformat.read(WORKBOOK, 4), ["print_board", "respond", "play_game"])
    said = results(run_notebook(notebook, tmp_path))
    assert "Finish find_move first" in said[list(ANSWERS).index("respond")]
    assert "Finish winner first" in said[list(ANSWERS).index("play_game")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "right", "wrong", "words"),
    [
        (
            "print_board",
            "print_row(g, h, i)",
            "print_row(g, i, h)",
            'Line 6 of its output is "|0|0|2|"',
        ),
        ("find_move", '"C", True, False', '"C", False, False', "should return ('C', True, False)"),
        ("respond", "to block.", "to block!", 'and not "X moves to B to block."'),
        ("respond", "map(int, typed.split())", "typed.split()", "a = '0'"),
        (
            "respond",
            "c == 0 and f == 1",
            "c == 0 and f == 2",
            "find_move: elif c == 0 and f == 2",
        ),
        ("forks", "    return trial\n", "", "`after` has no return"),
        ("winner", "board[a] != EMPTY and ", "", "It returned 0, and should return None"),
        ("play_game", "        me = 3 - me\n", "", "had yet to ask O's player"),
        ("forks", "mark)) > 1]", "mark)) > 0]", "should return []"),
        ("bigger", "total += 100 ** codes.count(3 - me)", "total += 0", "must block"),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong(task, right, wrong, words):
    result = marked(task, readers.slipped(EVERYTHING, right, wrong)[0])
    assert not result.passed
    assert words in repr(result)


@pytest.mark.parametrize(
    ("task", "text"),
    [
        ("forks", EVERYTHING + "listed = forks\ndef forks(b, m): return set(listed(b, m))"),
        ("fast", readers.ALPHA_BETA + "def fast(b, me): return search(b, me) * (3 - 2 * me) * 0.5"),
        (
            "bigger",
            readers.from_lesson(8, "WIN score after empty_cells best look_ahead choose")
            + "bigger = choose",
        ),
    ],
    ids=["a set", "alpha-beta at another scale", "lesson 8's"],
)
def test_other_right_answers_pass(task, text):
    assert marked(task, text).passed


@pytest.mark.parametrize(
    "text",
    [
        "from tictactoe import players\ndef unbeatable(b, me): return players.minimax(b, me)",
        "from tictactoe.players import minimax as m\ndef unbeatable(b, me): return m(b, me)",
        "import tictactoe as t\ndef unbeatable(b, me): return t.players.minimax(b, me)",
        "def unbeatable(b, me):\n    from tictactoe import players\n    return players.minimax(b)",
        "from tictactoe import players\nclass P:\n    def go(self, b): return players.minimax(b)\n"
        "def unbeatable(b, me): return P().go(b).cell",
        "from tictactoe import solve\ndef f(): return solve(3, 3, 3)\ndef unbeatable(b, me): f()",
    ],
)
def test_the_courses_players_do_not_count(text):
    assert "course's own players" in repr(marked("unbeatable", text))
    assert not check_exercise("own-unbeatable", players.minimax)
