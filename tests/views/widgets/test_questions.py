import re
from random import Random

import ipywidgets
import pytest
from support import find, press

from tictactoe.views import ask
from tictactoe.views.widgets.shared_widgets import Live, button


def said(widget):
    return find(widget, ipywidgets.HTML)[-1].value


def test_a_choice_explains_only_once_it_is_made():
    question = ask("same-list")
    data, _ = question._repr_mimebundle_()
    assert "second name" not in data["text/plain"] + said(question)
    assert re.search("<details>.*second name.*</details>", data["text/html"])
    press(question, "[0, 0, 0]")
    assert "Not [0, 0, 0]." in said(question)
    press(question, "[1, 0, 0]")
    assert "Right." in said(question)


def test_filling_in_a_trees_values():
    question = ask("tree-ahead")
    press(question, "Check")
    assert "still has its question mark" in said(question)
    press(question, "The board after D")
    press(question, "Check")
    assert "O chooses, and wants the lowest of −1 and +1" in said(question)
    for name, clicks in (
        ("The board after D", 2),
        ("The board after G", 1),
        ("The board after I", 3),
        ("The top board", 1),
    ):
        for _ in range(clicks):
            press(question, name)
    press(question, "Check")
    assert "Right." in said(question)


def test_choosing_a_trees_cuts():
    question = ask("tree-cuts")
    for name, words in [
        ("F, I", "can be skipped"),
        ("H, I", "has to be searched"),
        ("H, I", "can be skipped"),
        ("I, H", "Right."),
    ]:
        press(question, f"The board after {name}")
        press(question, "Check")
        assert words in said(question)


@pytest.mark.slow
def test_any_clicks_get_an_answer():
    question, dice = ask("tree-cuts"), Random(0)
    spots = [b for b in find(question, ipywidgets.Button) if b.description.startswith("The board")]
    for name in (
        "F, I",
        "F, I, H",
        "I, H",
        *(dice.choice(spots).description[16:] for _ in range(8)),
    ):
        press(question, f"The board after {name}")
        press(question, "Check")
        assert "Not yet." in said(question) or "Right." in said(question)


def test_an_error_in_a_callback_is_shown():
    widget = Live([button("Go", lambda: 1 / 0)], lambda: None, "ttt-test")
    press(widget, "Go")
    assert "ZeroDivisionError" in said(widget)
