import json
import random
import re

import oracle
import pytest
from readers import chain, loop, run_cell

from tictactoe import players
from tictactoe.errors import InputError
from tictactoe.views import save_page


def moves_in(path):
    return json.loads(re.search("const MOVES = (.*);", path.read_text("utf-8"))[1])


def boards_met(table, side, board=(0,) * 9, turn=1):
    """Follow every game, which fails at a board that the table lacks."""
    if oracle.over(board):
        return set()
    key = "".join(map(str, board))
    cells = map(int, table[key]) if turn == side else [at for at in range(9) if not board[at]]
    following = [(*board[:at], turn, *board[at + 1 :]) for at in cells]
    met = {key} if turn == side else set()
    return met.union(*(boards_met(table, side, each, 3 - turn) for each in following))


@pytest.mark.parametrize("player", [run_cell(loop())["choose"], lambda board: board.index(0)])
def test_it_holds_the_players_move_on_just_the_boards_that_it_can_meet(player, tmp_path):
    assert save_page(tmp_path / "mine", player).passed
    table = moves_in(tmp_path / "mine.html")
    assert boards_met(table, 1) | boards_met(table, 2) == set(table)
    for key, cells in table.items():
        board = [*map(int, key)]
        inputs = board, 1 + (board.count(1) > board.count(2))
        assert cells == str(player(*inputs[: player.__code__.co_argcount]))


@pytest.mark.slow
def test_a_random_player_keeps_its_choices(tmp_path):
    path = tmp_path / "a.html"
    save_page(path, lambda board, me: random.choice([at for at in range(9) if not board[at]]))
    assert len(moves_in(path)["000000000"]) > 5
    assert path.stat().st_size < 100_000


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda board, me: 4, "already taken"),
        (lambda board, me: board.index(0) if board.count(0) > 1 else 1 / 0, "ZeroDivisionError"),
        (lambda board, me: board.pop(), "changed the list"),
        (run_cell(chain())["choose"], "Nothing is saved"),
    ],
)
def test_a_player_that_fails_anywhere_gets_feedback_and_no_file(player, words, tmp_path):
    result = save_page(tmp_path / "a.html", player)
    assert (result.passed, words in repr(result), list(tmp_path.iterdir())) == (False, True, [])


def test_a_name_stays_text_and_no_file_is_lost(tmp_path):
    path = tmp_path / "a.html"
    path.write_text("my own work", "utf-8")
    for _ in range(2):
        save_page(path, players.rules, name="Zoë </title><script>$moves")
    assert "by Zoë &lt;/title&gt;&lt;script&gt;$moves</h1>" in path.read_text("utf-8")
    assert [each.name for each in sorted(tmp_path.iterdir())] == ["a.html", "a_old.html"]
    assert (tmp_path / "a_old.html").read_text("utf-8") == "my own work"
    for inputs in [(players.rules, "a.html"), (path, 7), (path, players.rules, 7)]:
        with pytest.raises(InputError):
            save_page(*inputs)
    with pytest.raises(InputError, match="I cannot write"):
        save_page(tmp_path / "no folder" / "a.html", players.rules)
