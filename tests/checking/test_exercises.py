import re

import nbformat
import oracle
import pytest
from support import LESSONS, run_notebook

from tictactoe import players
from tictactoe.checking.exercises import EXERCISES
from tictactoe.checking.marking import fingerprint
from tictactoe.views import check_exercise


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


def feedback(check):
    return check.outputs[-1].data["text/plain"]


def test_the_lessons_use_each_exercise_once():
    used = [name_in(c) for path in LESSONS for _, c, _ in exercises(nbformat.read(path, 4))]
    assert sorted(used) == sorted(EXERCISES)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_as_shipped_nothing_is_tried(path):
    """nbval holds these saved outputs to a real run."""
    found = exercises(nbformat.read(path, 4))
    assert len(found) >= 3
    assert any(EXERCISES[name_in(check)].broken for _, check, _ in found)
    for starter, check, folded in found:
        assert feedback(check).startswith("Not tried yet"), fingerprint(starter.source)
        assert re.findall("<summary>(.*?)</summary>", folded.source) == ["Hint", "Solution"]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_the_solutions_pass_and_change_nothing_else(path, tmp_path):
    shipped, solved = nbformat.read(path, 4), nbformat.read(path, 4)
    for starter, _, folded in exercises(solved):
        starter.source = re.search(r"```python\n(.*?)```", folded.source, re.DOTALL)[1]
    run_notebook(solved, tmp_path)
    checks = [check for _, check, _ in exercises(solved)]
    assert [feedback(check).splitlines()[0] for check in checks] == ["Right."] * len(checks)

    def texts(cell):
        return [out.get("text") or out.data["text/plain"] for out in cell.get("outputs", [])]

    for before, after in zip(shipped.cells, solved.cells, strict=True):
        assert after in checks or texts(before) == texts(after)


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize("answer", [None, 7, "nonsense", lambda *inputs: None, lambda: 1 / 0])
def test_a_wrong_answer_of_any_shape_gets_feedback(name, answer):
    assert repr(check_exercise(name, answer)).startswith("Not right yet.")


@pytest.mark.parametrize(
    ("name", "answer", "advice"),
    [
        ("board-codes", "O 0 X 0 X 0 0 0 0", "Use 0, 1 and 2"),
        ("has-room", lambda *row: str(0 in row), "Leave out the quotes"),
        ("has-room", lambda *row: None, "It returned nothing"),
        ("moves-left", lambda board: board.count, "Call it, with brackets"),
    ],
)
def test_a_beginners_slip_gets_its_own_advice(name, answer, advice):
    assert advice in repr(check_exercise(name, answer))


def test_other_right_answers_are_accepted():
    for name, answer in [
        ("board-codes", " 2 0 1  0 1 0  0 0 0"),
        ("first-free", lambda *row: "abc"[row.index(0)]),
        ("to-codes", lambda text: tuple(map("_xo".index, text))),
        ("best-for", lambda board, me: max(oracle.perfect_moves(tuple(board)))),
        ("one-pass", players.minimax),
        ("both-fork", "OOX/X../..."),
    ]:
        assert repr(check_exercise(name, answer)).startswith("Right."), name
