from functools import partial

import ipywidgets
import oracle
import pytest
import readers
from readers import run_cell, slipped
from support import find, press

from tictactoe import O, X, players
from tictactoe.calls.call_tree import call_tree
from tictactoe.calls.tracer import record
from tictactoe.diagnosis.wrong_calls import wrong_call
from tictactoe.views import trace

LATE = [1, 2, 1, 2, 2, 1, 0, 0, 0]
SEARCHES = {
    "minimax": (readers.search(), lambda board, me: (board, me)),
    "choose": (readers.NEGAMAX, lambda board, me: (board, me)),
    "negamax": (readers.NEGAMAX, lambda board, me: (board, me)),
    "search": (readers.ALPHA_BETA, lambda board, me: (board, me)),
    "high": (readers.PAIR, lambda board, me: (board,)),
}


def shown(widget):
    return "".join(html.value for html in find(widget, ipywidgets.HTML)[1:])


def test_plain_code_shows_its_lines_tests_return_and_prints():
    text = """def f(n):
    if n > 5:
        return 'big'
    elif n > 1:
        print('<b>')
    return n"""
    widget = trace(run_cell(text)["f"], 3)
    assert repr(widget).splitlines()[:9] == [
        "f(3) returned 3.",
        "   1 def f(n):",
        ">  2     if n > 5:   <- false",
        "   3         return 'big'",
        ">  4     elif n > 1:   <- true",
        ">  5         print('<b>')",
        ">  6     return n   <- returned 3",
        "It printed:",
        "    <b>",
    ]
    assert "&lt;b&gt;" in shown(widget)
    for label in ("Next", "Next", "Next", "Back"):
        press(widget, label)
    assert "Line 4 is next" in shown(widget)
    assert "It printed" not in shown(widget)


def test_it_follows_the_readers_functions_and_not_ours():
    assert "def find_gap" in repr(trace(run_cell(readers.loop())["choose"], LATE, X))
    names = run_cell(
        "from tictactoe import players\ndef f(board):\n    return players.rules(board)"
    )
    assert "def rules" not in repr(trace(names["f"], LATE))
    with pytest.raises(ValueError, match="functions that you wrote"):
        trace(players.rules, LATE)


def test_recursion_without_boards():
    orders = run_cell("def orders(n):\n    return n * orders(n - 1) if n else 1")["orders"]
    assert "orders(3) returned 6\n  orders(2) returned 2\n    orders(1)" in repr(trace(orders, 3))


def test_a_game_tree_has_the_readers_values_and_cuts():
    said = repr(trace(run_cell(readers.search())["minimax"], LATE, X))
    assert "top:1 G:−1 GH:−1 GI:0 GIH:0 H:0 HG:1 HGI:1 HI:0 HIG:0 I:1" in said
    said = repr(trace(run_cell(readers.ALPHA_BETA)["search"], [1, 1, 2, 2, 0, 1, 0, 2, 0], X))
    assert "GI: " in said
    assert "never tried" in said


@pytest.mark.parametrize("name", SEARCHES)
def test_a_right_search_is_never_called_wrong(name):
    text, inputs = SEARCHES[name]
    boards = [
        b
        for b in oracle.UNFINISHED
        if 2 <= b.count(0) <= 5 and (name != "high" or oracle.turn(b) == X)
    ]
    for board in boards[::61]:
        function = run_cell(text)[name]
        tree = call_tree(
            record(
                partial(function, *inputs(list(board), oracle.turn(board))),
                function.__code__.co_filename,
            )
        )
        assert tree is None or wrong_call(tree) is None, board


def test_counting_games_is_not_taken_for_a_search():
    count = run_cell(readers.from_lesson(6, "LINES winner empty_cells after count_games"))
    assert "went wrong" not in repr(trace(count["count_games"], LATE, X))


def test_the_smallest_wrong_board_is_marked():
    text, _ = slipped(readers.search(), "return min(values)", "return max(values)")
    said = repr(trace(run_cell(text)["minimax"], LATE, X))
    assert f"went wrong: minimax([1, 2, 1, 2, 2, 1, 1, 0, 0], {O}) returned 0" in said


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("def f(n):\n    while True:\n        n += 1", "cut after the first 5,000"),
        ("def f(n):\n    return f(n + 1)", "100 deep"),
        ("def f(n):\n    return n > 16 or f(n + 1) + f(n + 1)", "30,000 calls"),
    ],
)
def test_a_huge_run_is_cut_and_says_so(text, words):
    assert words in repr(trace(run_cell(text)["f"], 0))


def test_a_side_that_moves_twice_is_pointed_out():
    text, _ = slipped(readers.search(), "minimax(trial, 3 - me)", "minimax(trial, me)")
    assert "X moves twice in a row" in repr(trace(run_cell(text)["minimax"], LATE, X))
