import builtins
import sys
import time

import mistakes
import pytest

from tictactoe import check, players
from tictactoe.calls.guard import limits


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    monkeypatch.setattr(limits, "STUCK", 1.0)


@pytest.mark.slow
@pytest.mark.parametrize(("player", "rule", "hint"), mistakes.CAUGHT)
def test_each_mistake_is_caught_with_a_fact_about_it(player, rule, hint):
    verdict = check(player, rule)
    assert not verdict.passed
    assert hint in repr(verdict)


def test_dawdling_is_a_remark_and_no_failure():
    verdict = check(mistakes.perfect, "perfect")
    assert verdict.passed
    assert "dawdles" in repr(verdict)
    assert "dawdles" not in repr(check(players.minimax, "perfect"))


@pytest.mark.parametrize("result", [None, True, False, -1, 9, 1.0, "J", "", (0, 1), ...])
@pytest.mark.parametrize("rule", ["top-row", "never-loses"])
def test_what_is_no_cell_is_explained(result, rule):
    verdict = check(lambda board: result, rule)
    assert verdict.failed == verdict.checked
    assert f"It returned {result!r}, which is no cell." in repr(verdict)


def raises(board):
    return board[9]


def recurses(board):
    return recurses(board)


def leaves(board):
    exit()


def asks(board):
    return input("Move? ")


def loops(board):
    while True:
        print("thinking")


def loops_and_catches_everything(board):
    while True:
        try:  # noqa: SIM105
            sum(range(100))
        except:  # noqa: E722
            pass


def loops_inside_a_search(board, depth=3):
    while depth == 0:
        pass
    return loops_inside_a_search(board, depth - 1)


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["top-row", "never-loses"])
@pytest.mark.parametrize(
    ("player", "words"),
    [
        (raises, "IndexError"),
        (recurses, "calls itself without end"),
        (leaves, "called exit()"),
        (asks, "called input()"),
        (loops, "still in this loop"),
        (loops_and_catches_everything, "still in this loop"),
        (loops_inside_a_search, "still in this loop"),
    ],
)
def test_a_runaway_becomes_a_verdict_with_the_readers_line(player, words, rule, capsys):
    before = (sys.stdout, builtins.input, builtins.exit)
    verdict = check(player, rule)
    assert not verdict.passed
    assert verdict.counterexample is not None
    assert words in repr(verdict)
    assert f", in {player.__name__}: " in repr(verdict)
    assert "guard" not in repr(verdict)
    assert (sys.stdout, builtins.input, builtins.exit) == before
    assert capsys.readouterr().out == ""
    assert sys.gettrace() is None


def test_a_slow_search_is_no_endless_loop():
    def search(depth):
        time.sleep(0.002)
        return depth == 0 or [search(depth - 1) for _ in range(3)]

    def choose(board):
        if not any(board):
            search(6)  # over a thousand naps: twice what a stuck function would get
        return players.minimax(board)

    assert check(choose, "never-loses").passed


def test_a_readers_text_stays_text():
    html = check(lambda board: "<script>", "top-row")._repr_html_()
    assert "<script>" not in html
    assert "&lt;script&gt;" in html
