"""Errors with their values, state that outlives a call, idle tests, and code that does not end."""

import pytest
from readers import run_cell
from workbook_answers import ANSWERS

from tictactoe import check
from tictactoe.calls.guard import limits
from tictactoe.views import check_exercise

EARLIER = "".join(ANSWERS.values())


def said(task, text):
    return repr(check_exercise(task, run_cell(EARLIER + text)["f"])).replace("`", "")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (
            "row = board[:3]; return row[len(row)]",
            "row has 3 values, so its last index is 2, not 3",
        ),
        ("found = []; return found[0]", "found is empty"),
        ("found = []; return min(found)", "found is empty"),
        ("return board[0] + '|'", "board[0] is the number 0 and '|' is text"),
        ("text = ''; text += board[0]", "text is the text '' and board[0] is the number 0"),
        ("return {1: 1}[board[4]]", "board[4] is the number 0"),
        ("after = after(board, 0, 1)", "hides the function"),
        ("LINES += []", "hides the outer variable"),
        ("n = len(board)\n    for k in n: pass", "n is the number 9"),
    ],
)
def test_an_error_comes_with_its_values(body, words):
    assert words in said("moves-left", f"def f(board):\n    {body}")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("seen = []\ndef f(b):\n    seen.extend(empty_cells(b))\n    return len(seen)", "seen"),
        ("def f(b, seen=[]):\n    seen += empty_cells(b)\n    return len(seen)", "seen"),
        ("n = 0\ndef f(b):\n    global n\n    n += b.count(0)\n    return n", "n"),
        (
            "class C:\n    seen = []\n    def go(self, b):\n"
            "        self.seen.extend(empty_cells(b))\n"
            "        return len(self.seen)\ndef f(b): return C().go(b)",
            "C.seen",
        ),
    ],
)
def test_state_that_outlives_a_call_is_named(text, name):
    assert f"Its calls change {name}," in said("moves-left", text)


def test_a_result_is_kept_as_it_was_returned():
    text = "kept = []\ndef f(text):\n    kept.append(7)\n    return kept"
    assert "It returned [7], and" in said("to-codes", text)


@pytest.mark.parametrize(
    "text",
    [
        "def f(*row):\n    return len([c for c in row if c == 'free']) > 0",
        "class C:\n    def go(self, c):\n        if c == 'free': return True\n"
        "def f(*row): return any(C().go(c) for c in row)",
        "def f(*row):\n    return any(c == 7 or c == 'free' for c in row)",
    ],
)
def test_a_test_that_is_never_true_is_shown(text):
    assert "c == 'free'\nIn the call above, c was 0" in said("has-room", text)


def test_the_loop_is_named_and_not_the_line_where_it_was_stopped(monkeypatch):
    monkeypatch.setattr(limits, "STUCK", 0.5)
    words = said("moves-left", "def f(b):\n    while 0 in b:\n        threats(b, 1)")
    assert "in f: while 0 in b:" in words
    assert "in winner" not in words


def test_a_call_that_repeats_is_named():
    words = said("orders", "def f(n):\n    empty_cells([0])\n    return f(n)")
    assert "f(0) comes again and again" in words
    assert "in f: return f(n)" in words
    assert "again and again" not in said("orders", "def f(n):\n    return f(n - 1)")


def test_filling_the_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MOST_GROWTH", 50_000_000)
    text = "def f(b):\n    kept = []\n    while len(kept) < 10**8:\n        kept += b * 100"
    assert "filling the computer's memory" in repr(check(run_cell(text)["f"], "never-loses"))


def test_nothing_is_read_into_names_or_comments():
    text = "import numpy\ndef f(b):\n    free = numpy.append([], b)\n    n = 1  # return it"
    words = said("moves-left", text)
    assert "stores None" not in words
    assert "came to its end without a return" in words


def test_no_test_is_called_idle_on_the_word_of_a_copy_that_differs():
    text = """
class Game:
    board = [0] * 9
def f(x_player, o_player):
    board, me = Game.board, 1
    while winner(board) is None and 0 in board:
        board[{1: x_player, 2: o_player}[me](board, me)] = me
        me = 3 - me
    return winner(board)
"""
    words = said("own-play-game", text)
    assert "Its calls change Game.board" in words
    assert "never true" not in words
