"""A pass must hold in a game's order, and whatever chance does."""

import random
import re
import textwrap
from fractions import Fraction
from functools import cache

import pytest
import readers
from readers import run_cell
from workbook_answers import ANSWERS

from tictactoe import Board, check, players
from tictactoe.calls.guard import limits
from tictactoe.exercises.bigger_games import matches
from tictactoe.views import check_exercise, replay

EARLIER = "".join(ANSWERS.values())
BOUNDS = (
    readers.ALPHA_BETA.replace("-search(after", "-remembered(after")
    + """
{keeping}
def remembered(grid, me, alpha, beta{default}):
    if tuple(grid) not in {table}:
        {table}[tuple(grid)] = search(grid, me, alpha, beta)
    return {table}[tuple(grid)]
def fast(board, me):
    return remembered(board, me, -1, 1) * (3 - 2 * me)
"""
)


@pytest.mark.parametrize(
    ("keeping", "default", "table"),
    [
        ("seen = {}", "", "seen"),
        ("", ", seen={}", "seen"),
        ("class Box:\n    def __init__(self): self.seen = {}\nbox = Box()", "", "box.seen"),
    ],
)
def test_a_cache_of_bounds_fails_every_time(keeping, default, table):
    fast = run_cell(BOUNDS.format(keeping=keeping, default=default, table=table))["fast"]
    for _ in range(2):
        assert "Its calls change" in repr(check_exercise("own-fast", fast))


def test_a_full_cache_does_not_hide_the_size_of_a_search():
    fast = run_cell(EARLIER)["fast"]
    for _ in range(2):
        assert "takes 16,168 calls" in repr(check_exercise("own-fast", fast))


@pytest.mark.parametrize(
    ("setting_up", "slips"),
    [
        ("import random", "random.randint(1, 5) == 3"),
        ("from random import choice", "choice([0, 0, 0, 1, 0])"),
        ("import random\ndice = random.Random()", "dice.randrange(5) == 0"),
        ("from random import random", "random() < 0.2"),
        ("import numpy as np", "np.random.rand() < 0.2"),
        ("from numpy.random import PCG64\nbits = PCG64()", "bits.random_raw() % 5 == 0"),
        ("from numpy.random import RandomState\ndice = RandomState()", "dice.rand() < 0.2"),
        ("import numpy\ndice = numpy.random.default_rng()", "dice.integers(5) == 0"),
    ],
)
def test_a_slip_on_one_board_one_time_in_five_is_found(setting_up, slips):
    text = f"""{setting_up}
def choose(board):
    if board == [1, 1, 0, 2, 2, 0, 0, 0, 0] and {slips}:
        return MOVE
    return good(board)
"""
    names, others = (run_cell(text, good=players.top_row, MOVE=move) for move in "IC")
    wrong, right = names["choose"], others["choose"]
    state = random.getstate()
    verdict = check(wrong, "top-row")
    assert (verdict.failed, verdict.checked) == (1, 1_919)
    assert verdict.counterexample == Board("XX./OO./...")
    assert "a sample" in repr(check(right, "top-row"))
    assert random.getstate() == state
    *seeding, call = re.search(r"same again:\n((?:    .*\n)+)", repr(verdict))[1].splitlines()
    for _ in range(5):
        exec(textwrap.dedent("\n".join(seeding)), names)
        assert eval(call, names) == "I"


def test_a_generator_that_is_made_in_the_call_is_sampled_too():
    text = """from numpy.random import default_rng
def choose(board):
    return "I" if not any(board) and default_rng().random() < 0.6 else good(board)
"""
    verdict = check(run_cell(text, good=players.top_row)["choose"], "top-row")
    assert verdict.counterexample == Board()
    assert "may go differently" in repr(verdict)


def test_a_seed_gives_the_same_numbers_in_a_check_as_outside():
    drawn = set()

    def choose(board):
        random.seed(42)
        drawn.add(random.choice(range(9)))

    check(choose, "never-loses")
    assert drawn == {random.Random(42).choice(range(9))}


def test_our_own_random_player_gets_one_verdict():
    assert check(players.random(), "never-loses") == check(players.random(), "never-loses")


def test_luck_seldom_reaches_the_margin():
    @cache
    def chance(margin, games):
        if margin >= matches.WINS_NEEDED or not games:
            return Fraction(margin >= matches.WINS_NEEDED)
        return (
            chance(margin + 1, games - 1) + chance(margin - matches.WINS_FOR_A_LOSS, games - 1)
        ) / 2

    assert 0 < chance(0, matches.MOST_GAMES) < Fraction(1, 1000)


def test_a_copy_of_the_opponent_gets_a_game_to_replay():
    text = """import random
def bigger(board, me, lines):
    for mark in (me, 3 - me):
        for line in lines:
            codes = [board[at] for at in line]
            if codes.count(mark) == 3 and 0 in codes:
                return line[codes.index(0)]
    return random.choice([at for at in range(25) if board[at] == 0])
"""
    result = check_exercise("own-bigger", run_cell(text)["bigger"])
    assert "a game that it lost" in repr(result)
    assert "plays cell" in repr(replay(result))


def test_the_workbook_wants_an_index_and_a_lesson_takes_a_letter():
    player = run_cell(EARLIER + "def f(b, me): return 'ABCDEFGHI'[win_or_block(b, me)]")["f"]
    assert "Return the cell's index, 0" in repr(check_exercise("own-win-or-block", player))
    assert check_exercise("loop-gaps", player)


def test_seconds_only_adds(monkeypatch):
    monkeypatch.setattr(limits, "STUCK", 30)
    text = "import time\ndef choose(b):\n    time.sleep(0 if any(b) else 0.8)\n    return good(b)"
    assert check(run_cell(text, good=players.top_row)["choose"], "top-row", seconds=0.01)
