import json
import random

import pytest
from readers import run_cell

from tictactoe import check
from tictactoe.calls.reachable import own_functions
from tictactoe.calls.stale_definitions import names_set_in


def test_methods_are_the_readers_and_libraries_are_not():
    names = run_cell("""
import json
from random import choice
class Base:
    @staticmethod
    def quiet(): return json.dumps(choice([1]))
class Grid(Base):
    @property
    def size(self): return 9
    def __call__(self, board): return self.quiet()
choose = Grid()
""")
    found = {function.__name__ for function in own_functions(names["choose"])}
    assert found == {"quiet", "size", "__call__"}


def test_an_error_in_a_library_is_shown_at_the_readers_line():
    for fails in (lambda board: random.choice([]), lambda board: json.loads("{")):
        assert "in <lambda>: for fails in" in repr(check(fails, "top-row"))


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("if has_room(0, 1, 2):\n    print(nothing)", []),
        ("if has_room(0, 1, 2):\nprint(", []),
        ("def has_room(a, b, c)\n    total = 0", ["has_room"]),
        ("Def has_room(a, b, c):\n    return 1", ["has_room"]),
        ("has_room(a, b, c):  # any?\n    return 1", ["has_room"]),
        ("LINES = [[0, 1, 2]", ["LINES"]),
        ("a, b = 1, 2\nclass C: pass\n'''\ndef f(): pass\n'''", ["a", "b", "C"]),
    ],
)
def test_what_a_cell_sets(cell, names):
    assert names_set_in(cell) == names
