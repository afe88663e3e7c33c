import re
import subprocess
import sys

import pytest
from readers import run_cell

from tictactoe.views import save_program

CELL = """
import math
from functools import cache
from random import Random as Dice
from tictactoe import X

SIDE = 3
CELLS = list(range(SIDE * SIDE))
BEST = {X: max}
squares = []
for n in CELLS:
    squares.append(n * n)
unused = open

class Box:
    def __init__(self): self.size = SIDE

def twice(function):
    def wrapper(*inputs): return 2 * function(*inputs)
    return wrapper

@cache
def root(n, lowest=SIDE):
    return max(lowest, math.isqrt(n))

@twice
def roll():
    return Dice(1).randint(5, 5)

def main():
    print(root(BEST[X](squares)), Box().size, roll(), len(CELLS))
"""


def test_helpers_constants_and_imports_come_along(tmp_path):
    path = tmp_path / "mine.py"
    save_program(str(path), run_cell(CELL)["main"])
    assert subprocess.check_output([sys.executable, "-I", "-S", path], text=True) == "8 3 10 9\n"
    assert "unused" not in path.read_text(encoding="utf-8")


def test_by_default_another_file_stays_and_the_new_name_is_given(tmp_path, capsys):
    mine = tmp_path / "mine.py"
    mine.write_text("# my own work", encoding="utf-8")
    for _ in range(2):
        save_program(str(mine), run_cell(CELL)["main"])
    assert mine.read_text(encoding="utf-8") == "# my own work"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.py", "mine_2.py"]
    assert f"use the name {tmp_path / 'mine_2.py'}" in capsys.readouterr().out


def test_replacing_keeps_every_older_version(tmp_path):
    for version in (1, 2, 3, 3):
        main = run_cell(f"def main():\n    print({version})")["main"]
        save_program(str(tmp_path / "mine.py"), main, replace=True)
    saved = {p.name: re.search(r"\d", p.read_text(encoding="utf-8"))[0] for p in tmp_path.iterdir()}
    assert saved == {"mine.py": "3", "mine_old.py": "1", "mine_old_2.py": "2"}


def test_a_name_that_is_not_defined_is_pointed_out(tmp_path, capsys):
    save_program(str(tmp_path / "mine.py"), run_cell("def main():\n    respond()")["main"])
    assert "respond, which is not defined" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("made", "learnt", "used"),
    [
        ("table = {}", "table[0, 0] = 4", "table.setdefault((0, 0), 0)"),
        ("table = [0, 0]", "table[1] = 4", "table[1]"),
        ("from collections import Counter\ntable = Counter([1])", "table[1] = 4", "table[1]"),
        ("class T:\n    def __init__(self): self.n = 0\ntable = T()", "table.n = 4", "table.n"),
        ("import random\ntable = random.random()", "table = 4", "table"),
    ],
)
def test_data_is_saved_as_it_now_is(made, learnt, used, tmp_path):
    main = run_cell(f"{made}\ndef main():\n    print({used})\n{learnt}")["main"]
    save_program(str(tmp_path / "mine.py"), main)
    assert subprocess.check_output([sys.executable, tmp_path / "mine.py"], text=True) == "4\n"


def test_a_functions_attribute_comes_along(tmp_path):
    text = "def memo(n): return memo.seen.get(n, 4)\nmemo.seen = {}\ndef main(): print(memo(1))"
    save_program(str(tmp_path / "mine.py"), run_cell(text)["main"])
    assert subprocess.check_output([sys.executable, tmp_path / "mine.py"], text=True) == "4\n"


@pytest.mark.parametrize("name", ["", "  "])
def test_an_empty_name_gets_a_sentence(name):
    with pytest.raises(ValueError, match="needs a file name"):
        save_program(name, run_cell(CELL)["main"])
