import builtins

import pytest

import __main__
from tictactoe import check, players
from tictactoe.calls.guard import TimeLimit
from tictactoe.calls.replies import Case, reply_to


def test_display_prints_into_the_record_and_not_to_the_notebook(monkeypatch):
    shown = []

    def notebooks_display(thing):
        shown.append(thing)

    monkeypatch.setattr(builtins, "display", notebooks_display, raising=False)
    reply = reply_to(lambda: builtins.display("a board"), Case(), TimeLimit())
    assert (reply.printed, shown) == ("a board\n", [])
    assert builtins.display is notebooks_display


@pytest.mark.parametrize("name", ["quit", "exit"])
def test_leaving_does_not_end_the_kernel(name, monkeypatch):
    ended = []
    monkeypatch.setattr(__main__, name, lambda: ended.append(name), raising=False)
    verdict = check(lambda board: getattr(__main__, name)(), "top-row")
    assert "called exit()" in repr(verdict)
    assert ended == []


def test_a_readers_own_display_is_left_alone(monkeypatch):
    def display(board):
        return players.top_row(board)

    display.__module__ = "__main__"
    monkeypatch.setattr(__main__, "display", display, raising=False)
    assert check(lambda board: __main__.display(board), "top-row").passed
