import re
import subprocess
import sys
from functools import cache
from itertools import product
from types import SimpleNamespace

import nbformat
import oracle
import pytest
import readers
from project_answers import ANSWERS, filled_in
from support import ROOT, run_notebook

from tictactoe.board import winning_line
from tictactoe.exercises.bigger_games.four_winner import four_winner
from tictactoe.exercises.projects import referee, three_loses, train_four, training
from tictactoe.search.connect_four import LINES_OF_FOUR
from tictactoe.views import check_exercise, replay, trace

PROJECTS = ROOT / "notebooks" / "projects.ipynb"
WEIGHTS = "TYPED_IN = [0.01, 0.07, 0.25, -0.02, -0.1, -0.4]\nSHARED = [0] * 6\n"
EVERYTHING = "".join(ANSWERS.values()) + WEIGHTS
# Each is said of the wrong answers that ask for it, and of none of the others.
CAUSES = [
    "share some data",
    "Its games never reached",
    "just the same moves after training",
    "Training changed nothing",
    "holds `nan`",
    "a huge number",
    "hardly more",
    "wins too",
]


def results(notebook):
    checks = [cell for cell in notebook.cells if cell.source.endswith("_check")]
    return [cell.outputs[-1].data["text/plain"].splitlines()[0] for cell in checks]


def marked(task, text):
    return check_exercise("own-" + task.replace("_", "-"), readers.run_cell(text)[task])


def test_as_shipped_they_are_empty():
    assert results(nbformat.read(PROJECTS, 4)) == ["Not finished yet."] * 8
    assert "```python" not in PROJECTS.read_text(encoding="utf-8")


@pytest.mark.slow
def test_filled_in_they_pass_and_the_game_runs_alone(tmp_path):
    notebook = filled_in(nbformat.read(PROJECTS, 4))
    assert results(run_notebook(notebook, tmp_path)) == ["Right."] * 8
    assert notebook.cells[-1].outputs[0].text.count("passes") == 6
    shown = [
        out.data["text/plain"]
        for c in notebook.cells
        for out in c.get("outputs", [])
        if "data" in out
    ]
    assert sum("games for each player" in text for text in shown) == 2
    assert sum("Run this cell to play" in text for text in shown) == 6
    command = [sys.executable, "-I", "-S", tmp_path / "my_connect_four.py"]
    for typed, ending in (("7\n0\n" * 4 + "6\n" * 6, "The computer wins.\n"), ("3", "Goodbye.\n")):
        game = subprocess.run(command, input=typed, capture_output=True, text=True)
        assert (game.stdout[-len(ending) :], game.stderr) == (ending, "")
    command[-1] = tmp_path / "my_self_taught_four.py"
    game = subprocess.run(command, input="3", capture_output=True, text=True)
    assert ("The computer plays" in game.stdout, game.stderr) == (True, "")
    stopped = "def stop(games): raise KeyboardInterrupt\ndef train_four(games):\n    stop(games)"
    text = command[-1].read_text("utf-8").replace("def train_four(games):", stopped)
    game = subprocess.run([*command[:-1], "-c", text], capture_output=True, text=True)
    assert (game.stdout.endswith("Goodbye.\n"), game.stderr) == (True, "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "right", "wrong", "words"),
    [
        ("can_lose", "== 3 - me", "!= me", "This player is perfect."),
        ("can_lose", "cells = empty_cells(board)", "cells = empty_cells(board)[:8]", "be beaten"),
        ("can_lose", "* 9, X, player", "* 9, me, player", "should return True"),
        ("avoid", "return 1\n    if EMPTY", "return -1\n    if EMPTY", "should return 8"),
        ("drop", "[5, 4, 3, 2, 1, 0]", "[0, 1, 2, 3, 4, 5]", "It returned this board"),
        ("drop", "list(board)\n    for row", "board\n    for row", "changed the list"),
        ("four_winner", "0 <= col + 3", "col + 3", "should return None"),
        ("four_winner", "a, b, c, d in FOURS", "a, b, c, d in FOURS[1:]", "should return 1"),
        ("connect_four", "me, 3) for", "me, 2) for", "a win in two moves"),
        ("connect_four", "1 or EMPTY not in trial", "1", "ValueError"),
        ("can_lose", "[player(board, me)]", "[player(board)]", "player(board, me)."),
        ("train", "def opinion(board, table, result)", "def opinion(board, table, r)", "local to"),
        ("train", "reversed(seen)", "seen[:2]", "just the same moves after training"),
        ("train", "reversed(seen)", "seen[-1:]", "It should have under 150"),
        ("train", "[EMPTY] * 9, X, []", "[X] + [EMPTY] * 8, O, []", "Its games never reached"),
        ("train", "    return player\n", "    return table\n", "should return a player"),
        ("train", "range(games)", "range(3000 - games // 10)", "should have over 500"),
        (
            "train",
            "def train(result, games):\n    table = {}",
            "table = {}\ndef train(result, games):",
            "share some data",
        ),
        ("connect_four", "10000 * depth", "10000 - depth", "wins too"),
        (
            "connect_four",
            "values.index(max(values))]",
            "values.index(max(values))] + 7",
            "not a legal move",
        ),
        ("train_four", "+= 0.002", "-= 0.002", "just the same moves after training"),
        (
            "train_four",
            "four_target, weights)\n",
            "four_value if games else four_target, [-each for each in weights])\n",
            "made it worse",
        ),
        ("train_four", "+= 0.002", "+= 0", "Training changed nothing"),
        (
            "train_four",
            "error = four_target",
            "error = -four_target",
            "at most 2 games for each win",
        ),
        ("train_four", "+= 0.002 * error", "+= 1e7 * -error", "a huge number"),
        ("train_four", "+= 0.002 * error", "+= 1e400 * error", "holds `nan`"),
        ("train", "table[tuple(board)] = opinion", "opinion", "Training changed nothing"),
        ("train", "= opinion(following, table, result)", "= -1e9", "It should have under 150"),
        ("train", "= opinion(following, table, result)", "= 0 * 1e400", "holds `nan`"),
        ("train_four", "        four_learn(weights)", "        weights = TYPED_IN", "hardly more"),
        (
            "train_four",
            "return four_choice(board, me, four_target, weights)",
            "return columns(board)[0]",
            "Training changed nothing",
        ),
        ("train_four", "    weights = [0] * 6", "    weights = list(TYPED_IN)", "It needs a lead"),
        (
            "train_four",
            "    weights = [0] * 6",
            "    weights = SHARED",
            "share some data",
        ),
        ("train_four", "four_target, weights)\n", "four_target, weights) + 1\n", "a legal move"),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong(task, right, wrong, words):
    result = marked(task, readers.slipped(EVERYTHING, right, wrong)[0])
    assert not result.passed
    assert words in repr(result)
    assert [cause for cause in CAUSES if cause in repr(result)] == [words] * (words in CAUSES)
    if "trace(" in repr(result):
        assert re.search("returned|did not finish", repr(trace(result)))
    if "replay(" in repr(result):
        assert "plays" in repr(replay(result))


@pytest.mark.slow
@pytest.mark.parametrize(("sign", "is_worse"), [("-", True), ("0 * ", False)])
def test_only_a_clear_fall_is_called_worse(sign, is_worse):
    text, _ = readers.slipped(EVERYTHING, "= opinion(following", f"= {sign}opinion(following")
    result = marked("train", text)
    assert (result.passed, "made it worse" in repr(result)) == (False, is_worse)


def test_a_training_that_is_stopped_is_told_how_far_it_got(monkeypatch):
    monkeypatch.setattr(training, "SECONDS", 0.5)
    stalls = (
        "    for game in range(games):\n        while game == 300: pass\n        board, me, seen"
    )
    text, _ = readers.slipped(
        EVERYTHING, "    for game in range(games):\n        board, me, seen", stalls
    )
    assert "it had played about 300 games" in repr(marked("train", text))


def test_the_referees_players_against_a_count_of_their_lost_games():
    def lost(player, me, board=(0,) * 9, turn=1):
        if oracle.over(board):
            return int(oracle.has_line(board, 3 - me))
        cells = [player(board, me)] if turn == me else [c for c in range(9) if not board[c]]
        return sum(lost(player, me, (*board[:c], turn, *board[c + 1 :]), 3 - turn) for c in cells)

    counts = [(lost(*case.inputs), case.inputs[1]) for case in referee.can_lose.make_cases()]
    assert [[count > 0] for count, _ in counts] == [c.right for c in referee.can_lose.make_cases()]
    assert {*product((0, 1), (1, 2))} <= {*counts}


def test_a_copy_of_the_opponent_gets_a_clear_lead_less_than_once_in_a_thousand_matches():
    won = SimpleNamespace(winner=1)
    chances, passes = {0: 1.0}, 0
    for played in range(1, 2 * len(train_four.OPENINGS) + 1):
        leads = range(-played, played + 1)
        chances = {n: (chances.get(n - 1, 0) + chances.get(n + 1, 0)) / 2 for n in leads}
        needed = train_four._clear_lead([won] * played)
        passes += sum(chances.pop(lead) for lead in leads if lead >= needed)
    assert 0 < passes < 1 / 1000
    assert len(set(train_four.OPENINGS)) == len(train_four.OPENINGS)


def test_where_three_loses_only_the_centre_draws_and_the_worst_move_is_not_the_best():
    cases = list(three_loses.cases())
    assert (len(cases), cases[0].right) == (4520, [4])
    assert "it can draw" in cases[0].caption
    names = readers.run_cell(readers.search())
    remembered = cache(names["minimax"])
    names["minimax"] = lambda board, me: remembered(tuple(board), me)

    def worst(board, me):
        return names["best_move"](board, me, lambda *inputs: -names["minimax"](*inputs))

    assert sum(worst(*case.inputs) not in case.right for case in cases) == 802


def test_the_boards_for_four_winner_use_each_line_and_obey_gravity():
    cases = four_winner.make_cases()
    won = {(winning_line(case.board, LINES_OF_FOUR), *case.right) for case in cases}
    assert won == {*product(LINES_OF_FOUR, (1, 2)), ((), None)}
    for case in cases:
        assert all(case.board[at + 7] for at in range(35) if case.board[at])
        assert case.board.count(1) - case.board.count(2) in (0, 1)
