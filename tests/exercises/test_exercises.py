import re

import nbformat
import oracle
import pytest
import readers
from support import LESSONS, NOTEBOOKS, exercises, put_solutions_in, run_notebook

from tictactoe import players
from tictactoe.exercises.catalogue import COURSE, EXERCISES, GOING_FURTHER, QUESTIONS
from tictactoe.exercises.tasks.exercise import tasks_of
from tictactoe.exercises.tasks.questions import Choice
from tictactoe.search.shapes import lines_of
from tictactoe.views import ask, check_exercise


def feedback(check):
    return check.outputs[-1].data["text/plain"]


def test_the_notebooks_use_each_exercise_and_question():
    code = "\n".join(cell.source for path in NOTEBOOKS for cell in nbformat.read(path, 4).cells)
    used = set(re.findall(r'(?:check_exercise|\bask)\("(.*?)"', code))
    assert used == {*EXERCISES, *QUESTIONS}
    names = [name for lesson in COURSE + GOING_FURTHER for name in lesson.EXERCISES]
    assert len(names) == len(set(names))


def test_a_name_from_an_older_lesson_is_told_how_to_get_a_fresh_one():
    for use in (lambda: check_exercise("whose-turn", len), lambda: ask("all-true")):
        with pytest.raises(ValueError, match="older version, rename it and get a fresh one"):
            use()


def test_an_exercise_in_recursion_needs_some():
    loop = "def orders(n):\n  made = 1\n  for k in range(n): made *= k + 1\n  return made"
    result = check_exercise("orders", readers.run_cell(loop)["orders"])
    assert (result.passed, "by calling itself" in repr(result)) == (False, True)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_as_shipped_nothing_passes(path):
    """nbval holds these saved outputs to a real run."""
    found = exercises(nbformat.read(path, 4))
    assert len(found) >= 3
    for starter, check, folded in found:
        has_dots = "..." in starter.source
        assert feedback(check).startswith("Not finished yet" if has_dots else "Not right yet")
        assert re.findall("<summary>(.*?)</summary>", folded.source) == ["Hint", "Solution"]


def choice_in(cell):
    name = re.fullmatch(r'ask\("(.*)"\)', cell.source)
    return QUESTIONS[name[1]] if name and isinstance(QUESTIONS[name[1]], Choice) else None


def texts(cell):
    return [out.get("text") or out.data["text/plain"] for out in cell.get("outputs", [])]


@pytest.mark.slow
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_the_solutions_and_answers_are_right_and_change_nothing_else(path, tmp_path):
    shipped, solved = nbformat.read(path, 4), put_solutions_in(nbformat.read(path, 4))
    assert any(cell.source.startswith("ask(") for cell in shipped.cells)
    for cell in filter(choice_in, solved.cells):
        cell.source = f"exec({choice_in(cell).code!r}, dict(globals()))"
    run_notebook(solved, tmp_path)
    checks = [check for _, check, _ in exercises(solved)]
    assert [feedback(check).splitlines()[0] for check in checks] == ["Right."] * len(checks)
    for before, after in zip(shipped.cells, solved.cells, strict=True):
        if question := choice_in(before):
            assert texts(after) == [f"{question.answer}\n"]
            assert question.answer in question.choices
        else:
            assert after in checks or texts(before) == texts(after)


def one_of_each_kind():
    """Exercises that begin with the same kind of task treat these answers alike."""
    return {type(tasks_of(exercise)[0]): name for name, exercise in EXERCISES.items()}.values()


@pytest.mark.parametrize("name", [*one_of_each_kind(), "own-print-board", "own-train"])
@pytest.mark.parametrize("answer", [None, 7, "nonsense", lambda *inputs: None, lambda: 1 / 0])
def test_a_wrong_answer_of_any_shape_gets_feedback(name, answer):
    result = check_exercise(name, answer)
    assert (result.passed, bool(result)) == (False, False)
    assert repr(result).startswith("Not right yet.")


@pytest.mark.parametrize(
    ("name", "answer", "advice"),
    [
        ("board-codes", "O 0 X 0 X 0 0 0 0", "Use 0, 1 and 2"),
        ("has-room", lambda *row: str(0 in row), "Leave out the quotes"),
        ("has-room", lambda *row: None, "It returned nothing"),
        ("moves-left", lambda board: board.count, "It returned a function or a class itself"),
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
        assert check_exercise(name, answer).passed, name


def test_lesson_2s_check_sees_a_slip_that_leaves_every_cell_right():
    text, number = readers.slipped(readers.chain(), "a == 1 and b == 1", "a == 1 and e == 1")
    result = check_exercise("whole-chain", readers.run_cell(text)["find_move"])
    assert not result.passed
    assert re.search(f"Look closely.*\n +Line {number}, in find_move", repr(result))


def test_lesson_8s_player_blocks_in_a_lost_game():
    text = readers.from_lesson(8, "WIN score after empty_cells best look_ahead choose")
    board = [0] * 10 + [0, 1, 1, 1, 0] + [2, 0, 0, 0, 2] + [0] * 5
    assert readers.run_cell(text)["choose"](board, 2, lines_of(5, 5, 4)) in (10, 14)


@pytest.mark.slow
def test_a_search_that_only_calls_the_lessons_has_not_passed():
    lesson = readers.run_cell(readers.search())
    own = readers.from_lesson(6, "minimax")
    copied = own.replace("def minimax", "def my_minimax")
    result = check_exercise("minimax-gaps", readers.run_cell(copied, **lesson)["my_minimax"])
    assert "has to call itself" in repr(result)
    assert check_exercise("minimax-gaps", readers.run_cell(own, **lesson)["minimax"])


def test_dots_left_beside_an_answer_do_not_hide_its_slip():
    function = readers.run_cell("def cell_at(row, col, cols):\n    ...\n    return row")["cell_at"]
    assert "should return" in repr(check_exercise("cell-at", function))


@pytest.mark.parametrize(
    ("text", "is_named"),
    [
        ("def f(a, b, c):\n    return a or b or c == 0", True),
        ("def f(p, q, r):\n    if p and q and r == 0:\n        return True", True),
        (
            "def g(t, u, n): return t or u or n == 1\ndef f(a, b, c): return g(a == 0, b == 0, c)",
            False,
        ),
    ],
)
def test_a_number_that_stands_alone_beside_a_test(text, is_named):
    result = check_exercise("has-room", readers.run_cell(text)["f"])
    assert (result.passed, "stands alone" in repr(result)) == (False, is_named)
