"""An edited copy may do only what is known to be harmless and bounded."""

import numpy
import pytest
from readers import run_cell

from tictactoe.calls.replies import Case
from tictactoe.diagnosis.edited_copies.allowed import Uncopyable
from tictactoe.diagnosis.edited_copies.copier import FunctionCopier, OutOfSteps
from tictactoe.views import check_exercise

AROUND = """
import itertools, math, os, random, time
import numpy as np
from math import factorial
from pathlib import Path
WIN, GRID, HERE = 10**12, np.zeros(9), Path()
"""


def copy_of(body):
    copier = FunctionCopier(run_cell(f"{AROUND}def f(board):\n    {body}")["f"])
    return copier, copier.copy()


@pytest.mark.parametrize(
    "body",
    [
        "open('notes', 'w')",
        "np.save('notes', board)",
        "GRID.tofile('notes')",
        "HERE.joinpath('notes').touch()",
        "os.remove('notes')",
        "time.sleep(WIN)",
        "import shutil",
        "from math import perm",
        "math.isqrt(WIN)",
        "random.randbytes(WIN)",
        "bytes(WIN)",
        "getattr(board, 'clear')",
        "board.__class__",
        "'x'.ljust(WIN)",
        "f'{1:{WIN}}'",
    ],
)
def test_what_is_not_listed_is_not_copied(body):
    with pytest.raises(Uncopyable):
        copy_of(body)


@pytest.mark.parametrize(
    "body",
    [
        "10**WIN",
        "pow(10, WIN)",
        "1 << WIN",
        "board * WIN",
        "WIN * 'x'",
        "board *= WIN",
        "factorial(WIN)",
        "math.comb(WIN, WIN // 2)",
        "round(1, -WIN)",
        "sum(range(WIN))",
        "'%*d' % (WIN, 1)",
        "list(itertools.product(board, repeat=WIN))",
        "n = 3\n    while True: n *= n",
        "while True: board += board",
        "while True: board = board + board",
        "text = 'ab'\n    while True: text = text.join(text)",
        "while True: pass",
        "while True:\n        try: f(board)\n        except: pass",
        "[0 for a in range(9999) for b in range(9999) if not board]",
        "max(range(9999), key=lambda a: max(range(9999), key=lambda b: b))",
    ],
)
def test_no_step_of_a_copy_takes_long(body):
    copier, copy = copy_of(body)
    assert copier.reply(copy, Case(([0] * 9,)), 500).error.is_a(OverflowError, OutOfSteps)


@pytest.mark.parametrize(
    "body",
    [
        "return len(list(itertools.count()))",
        "return len(list(itertools.permutations(range(20))))",
        "return len(list(iter(int, 1)))",
        "board.extend(map(abs, board))\n    return len(board) - 9",
    ],
)
def test_what_has_no_end_is_cut_short(body):
    copier, copy = copy_of(body)
    assert copier.reply(copy, Case(([0] * 9,)), 500).result == 10_000


def test_no_copy_writes_over_a_readers_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = """import numpy as np
np.save("notes.npy", [7])
def f(a, b, c):
    np.save("last.npy", [a])
    if a > 9:
        np.load("notes.npy")
"""
    assert not check_exercise("has-room", run_cell(text)["f"])
    assert list(numpy.load("notes.npy")) == [7]
