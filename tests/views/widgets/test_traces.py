import ipywidgets
import pytest
import readers
from readers import run_cell, slipped
from support import find, press

from tictactoe import X, check, players
from tictactoe.views import check_exercise, replay, trace

LATE = [1, 2, 1, 2, 2, 1, 0, 0, 0]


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


def test_by_itself_it_calls_nothing_wrong():
    text, _ = slipped(readers.search(), "return min(values)", "return max(values)")
    assert "wrong" not in repr(trace(run_cell(text)["minimax"], LATE, X))


def test_a_result_brings_its_own_call_and_its_mark():
    text, _ = slipped(readers.search(), "return min(values)", "return max(values)")
    result = check_exercise("own-minimax", run_cell(text)["minimax"])
    call = repr(result).splitlines()[2].strip()
    assert call.count("0") == 2  # no smaller board gives O a choice
    assert repr(trace(result)).startswith(f"{call} returned")
    assert "That is wrong for this task." in repr(trace(result))


def test_a_right_result_is_not_called_wrong_when_the_fault_is_a_changed_board():
    text = "def f(b, me):\n    cell = good(b, me).cell\n    b[cell] = 3 - me\n    return cell"
    said = repr(trace(check(run_cell(text, good=players.rules)["f"], "full-board")))
    assert "What the check found: The board was changed" in said
    assert "wrong for this task" not in said


@pytest.mark.parametrize(
    ("task", "text", "words"),
    [
        ("own-print-board", "def f(*cells): print(cells)", "Line 1 of its output is"),
        ("own-play-game", "def f(x, o): return X", "It never asked the players"),
        ("own-forks", "def f(board, mark):\n    board.reverse()\n    return []", "It changed"),
    ],
)
def test_it_says_what_the_check_found_where_the_result_is_not_the_fault(task, text, words):
    said = repr(trace(check_exercise(task, run_cell(text)["f"])))
    assert f"What the check found: {words}" in said
    assert "wrong for this task" not in said


def test_a_generator_is_not_taken_for_somebody_elses_function():
    with pytest.raises(ValueError, match="with yield"):
        trace(run_cell("def f():\n    yield 1")["f"])


def test_a_check_that_passes_is_shown_itself():
    result = check_exercise("has-room", lambda *row: 0 in row)
    assert trace(result) is replay(result) is result


def test_a_game_loop_is_traced_with_its_players():
    result = check_exercise(
        "own-play-game", run_cell("def f(x, o):\n    return x([0] * 9, 1)")["f"]
    )
    assert "lambda" not in repr(result)
    assert repr(trace(result)).startswith("f(x_player, o_player) returned 0.")


def test_a_comprehension_is_one_step():
    text = "def f(n):\n    row = [\n        k * k\n        for k in range(n)\n    ]\n    return row"
    [slider] = find(trace(run_cell(text)["f"], 5), ipywidgets.IntSlider)
    assert slider.max == 3


def test_children_come_in_the_order_tried():
    text = readers.ALPHA_BETA.replace("in range(9)", "in range(8, -1, -1)")
    assert "top:1 I:−1 G: H:" in repr(trace(run_cell(text)["search"], LATE, X))


def test_big_data_costs_nothing_to_watch():
    text = "def f(n):\n    big = {1: [0] * 10**6}\n    for k in range(n):\n        pass"
    assert repr(trace(run_cell(text)["f"], 1000)).startswith("f(1000) returned None.")
