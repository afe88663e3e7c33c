"""Feedback that looks inside the reader's own code."""

import re

import executing
import nbformat
import numpy
import oracle
import pytest
import readers
from readers import run_cell, slipped
from support import cells_of, run_notebook

from tictactoe import check, players, solve, views
from tictactoe.calls.guard import limits

CHAIN, LOOP, SEARCH = readers.chain(), readers.loop(), readers.search()


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    monkeypatch.setattr(limits, "STUCK", 1.0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "rule", "right", "wrong", "words"),
    [
        (
            CHAIN,
            "top-row",
            "c == 0 and a == 1 and b == 1",
            "c == 0 and a == 1 and d == 1",
            "d == 1",
        ),
        (CHAIN, "top-row", "elif b == 0:", "elif b == 0 or 3:", "needs its own test"),
        (
            CHAIN,
            "top-row",
            "    elif a == 0 and d == 2",
            "    if a == 0 and d == 2",
            "Look closely",
        ),
        (LOOP, "full-board", "    return None", "        return None", "ends on its first round"),
        (LOOP, "full-board", "if win is not None:", "if win:", "Look closely"),
        (LOOP, "full-board", "[0, 4, 8]", "[0, 4, 9]", "its last index is 8, not 9"),
        (LOOP, "full-board", "[2, 4, 6]", "[2, 4, 7]", "outside the functions"),
        (LOOP, "full-board", "codes.count(mark)", "codes.count[mark]", "needs round ones"),
        (LOOP, "full-board", "block = find", "board = find", "Look closely"),
        (LOOP, "full-board", "return win", "return print(win)", "print gives back None"),
        (readers.TRY_EACH_CELL, "full-board", "spot += 1", "spot += 0", "still in this loop"),
        (readers.NEGAMAX, "perfect", "return 0", "return 10", "Look closely"),
        (
            readers.NEGAMAX,
            "perfect",
            "-negamax(grid, 3 - side)",
            "-negamax(grid, side)",
            "Look closely",
        ),
        (readers.NEGAMAX, "perfect", "board[spot] = me", "board[spot] = 3 - me", "Look closely"),
        (SEARCH, "perfect", "return max(values)", "return min(values)", "Look closely"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_the_line_is_named(text, rule, right, wrong, words):
    text, number = slipped(text, right, wrong)
    verdict = check(run_cell(text)["choose"], rule)
    assert number in [line for _, line in verdict.suspects]
    assert re.search(words, repr(verdict))


def test_a_failure_shows_the_answering_line_the_prints_and_a_call_to_paste():
    text, number = slipped(CHAIN, "a == 1 and b == 1", "a == 1 and d == 1")
    names = run_cell(
        text.replace("    return cell\n", "    print('took', cell)\n    return cell\n")
    )
    verdict = check(names["choose"], "top-row")
    said = repr(verdict)
    assert verdict.suspects == (("find_move", number),)
    assert re.search(r"That answer came from:\n +Line \d+, in find_move: elif", said)
    assert "took " in said
    assert "c == 0 and a == 1 and b == 1" not in said
    pasted = re.search(r"trace\(check.*\)", said)[0]
    assert "wrong for this task" in repr(
        eval(pasted, names | {"trace": views.trace, "check": check})
    )
    assert repr(check(names["choose"], "top-row")) == said


def test_missing_brackets_are_blamed_on_their_own_line():
    text, number = slipped(readers.eight_rules(), "me, stop_forks(board, me))", "me, stop_forks)")
    assert check(run_cell(text)["eight_rules"], "never-loses").suspects == (
        ("eight_rules", number),
    )


def test_the_readers_data_is_as_the_check_alone_left_it():
    text, _ = slipped(readers.NEGAMAX, "return 0", "return 10")
    checked, asked = run_cell(text), run_cell(text)
    code = checked["negamax"].__code__
    assert check(checked["choose"], "perfect").suspects
    for board in oracle.UNFINISHED:
        asked["choose"](list(board), oracle.turn(board))
    assert checked["memo"] == asked["memo"]
    assert checked["negamax"].__code__ is code


def test_code_that_touches_a_file_is_not_copied(tmp_path):
    log = tmp_path / "log.txt"
    logging = f"    with open({str(log)!r}, 'a') as file: file.write('.')\n    return board.index"
    text, _ = slipped(LOOP.replace("    return board.index", logging), "3 - me", "me")
    verdict = check(run_cell(text)["choose"], "full-board")
    assert verdict.suspects == ()
    no_win = [board for board in oracle.UNFINISHED if not oracle.wins(board, oracle.turn(board))]
    assert len(log.read_text(encoding="utf-8")) <= len(no_win) + 1


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (readers.eight_rules(), "eight_rules"),
        ("def last(board, me):\n    return max(n for n in range(9) if board[n] == 0)", "last"),
    ],
    ids=["rules", "last"],
)
def test_no_cause_is_given_without_evidence(text, name):
    verdict = check(run_cell(text)[name], "perfect")
    assert verdict.suspects == ()
    assert "Look closely" not in repr(verdict)


def test_a_player_for_another_rule_is_told_which():
    assert 'passes the rule "full-board"' in repr(check(players.full_board, "top-row"))
    said = repr(check(run_cell(readers.NEGAMAX)["choose"], "full-board"))
    assert 'passes the rule "perfect"' in said
    assert "puts off a win" in said


def test_a_hang_does_not_hide_the_wrong_moves():
    text = "def choose(board):\n    while board[4] == 1: pass\n    return board.index(0)"
    said = repr(check(run_cell(text)["choose"], "top-row"))
    assert "it did not end" in said
    assert "A copy of your code went on" in said


@pytest.mark.slow
@pytest.mark.parametrize("work", ["time.sleep(2)", "while time.monotonic() < end: pass"])
def test_a_slow_player_can_be_given_more_time(work):
    text = f"""
import time
from tictactoe import players
def choose(board):
    end = time.monotonic() + 2
    if not any(board):
        {work}
    return players.top_row(board)
"""
    choose = run_cell(text)["choose"]
    said = repr(check(choose, "top-row"))
    assert "did not end in the 1 second" in said
    assert "seconds=30" in said
    assert "endless" not in said
    assert check(choose, "top-row", seconds=30).passed


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("if board[0][0] == ' ': return 0", "`board[0]` is the number 0"),
        ("codes = []; codes = codes.append(1); return codes[0]", "gives back None"),
        ("if board[0]: cell = 1\n    return cell", "No line has set that variable"),
        ("return A", "nothing called `A`"),
    ],
)
def test_plain_words(body, words):
    assert words in repr(check(run_cell(f"def choose(board):\n    {body}")["choose"], "full-board"))


def test_stars_and_decorators_are_played():
    def counted(function):
        def wrapper(*inputs, **named):
            return function(*inputs, **named)

        return wrapper

    assert check(lambda *cells: players.top_row(cells), "top-row").passed
    assert check(counted(lambda board, me: players.minimax(board, me)), "perfect").checked == 4_520


def test_a_player_without_me_is_told_that_o_was_not_tried():
    assert "O was not tried" in repr(check(lambda board: players.rules(board), "never-loses"))


class Unspeakable(Exception):
    def __str__(self):
        raise self

    __repr__ = __str__


@pytest.mark.parametrize(
    "make",
    [
        lambda: numpy.arange(3),
        Unspeakable,
        KeyboardInterrupt,
        GeneratorExit,
        StopIteration,
        lambda: 10**5000,
        lambda: "\ud800",
        lambda: float("nan"),
    ],
)
def test_anything_returned_or_raised_gives_a_verdict(make):
    def raises(*inputs):
        raise make()

    for function in (lambda *inputs: make(), raises):
        for result in (check(function, "top-row"), views.check_exercise("has-room", function)):
            assert not result.passed
            assert (repr(result) + result._repr_html_()).encode("utf-8")


def test_numpy_integers_are_cells():
    assert solve(3, 3, 3, moves=numpy.array([4, 1])).value == 1
    game = views.play_bigger(lambda board, me, lines: numpy.int64(board.index(0)))
    cells_of(game)[0].click()
    assert "O played cell 1" in repr(game)


def test_a_hunts_suspect_is_folded_away():
    names = run_cell("def index_for(typed):\n    return int(typed) + 1")
    result = views.check_exercise("index-for", names["index_for"])
    assert "Look closely" not in repr(result)
    assert re.search("<details>.*Look closely.*</details>", result._repr_html_())


def test_an_exercise_names_cells_as_its_picture_does():
    said = repr(views.check_exercise("centre-first", lambda board, me: 0))
    assert " 3 | 4 | 5" in said
    assert "should return 4" in said


def test_in_a_notebook_a_failed_cell_is_not_judged_and_tables_are_found(tmp_path):
    table, functions = slipped(LOOP, "[2, 4, 6]", "[2, 4, 7]")[0].split("def ", 1)
    cells = [
        "from tictactoe import *\nfrom tictactoe.views import check_exercise",
        "def has_room(a, b, c):\n    return 0 in (a, b, c)",
        "def has_room(a, b, c)\n    return False",
        'check_exercise("has-room", has_room)',
        "def has_room(a, b, c):\n    return 0 in (a, b, c)",
        'check_exercise("has-room", has_room)',
        table,
        f"def {functions}",
        'check(choose, "full-board").suspects',
        "def find_gap(board, mark):\nreturn None",
        'check(choose, "full-board")',
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    run_notebook(notebook, tmp_path, allow_errors=True)
    said = [notebook.cells[at].outputs[-1].data["text/plain"] for at in (3, 5, 8, 10)]
    assert said[0].startswith("Not checked.\nThe cell that defines has_room did not run")
    assert said[1].startswith("Right.")
    assert said[2] == "(('<module>', 3),)"
    assert "defines find_gap did not run" in said[3]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        (
            "count-lines",
            "def f(cell):\n    through = 3 + (cell == 4)\n"
            "    if cell == 1 or 3 or 5 or 7:\n        return 2\n    return through",
            "needs its own test.\n    Line 3",
        ),
        (
            "has-won",
            "def f(m, a, b, c, d, e, f, g, h, i):\n    return a and b and c == m",
            "own test.\n    Line 2",
        ),
        ("has-room", "def f(a, b, c):\n    return print(a == 0)", "print gives back None"),
        (
            "count-draws",
            readers.from_lesson(6, "LINES winner empty_cells after count_games")
            + "def f(board, me):\n    if winner(board):\n        return 0\n"
            "    below = [count_games(after(board, n, me), 3 - me) for n in empty_cells(board)]\n"
            "    return sum(below) if below else 1",
            r"Look closely.*\n.*in f: below = \[count_games",
        ),
    ],
    ids=["or 3", "a or b", "return print", "the wrong function"],
)
def test_an_exercise_names_the_line_too(name, text, words):
    said = repr(views.check_exercise(name, run_cell(text)["f"]))
    assert re.search(words, said)


def test_an_earlier_traceback_does_not_spoil_the_hunt(tmp_path):
    """Jupyter reads each file of a traceback in this way."""
    deep = tmp_path / "deep.py"
    deep.write_text(" + ".join("a" * 400), encoding="utf-8")
    executing.Source.for_filename(deep)
    text, number = slipped(LOOP, "if win is not None:", "if win:")
    suspects = check(run_cell(text)["choose"], "full-board").suspects
    assert number in [line for _, line in suspects]
