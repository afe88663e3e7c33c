import ipywidgets
import pytest
from readers import from_lesson, run_cell
from support import cells_of, find, press

from tictactoe import players
from tictactoe.errors import InputError
from tictactoe.search.connect_four import best_cells
from tictactoe.views import (
    count_misses,
    draw_curves,
    draw_ladder,
    draw_visits,
    play,
    play_connect_four,
)
from tictactoe.views.figures import ladder


def test_pieces_fall_and_a_full_column_takes_no_more():
    game = play_connect_four()
    for _ in range(8):
        cells_of(game)[3].click()
    assert repr(game).startswith("...O.../...X.../" * 2 + "...O.../...X... O played column 3.")
    assert any("Column 3 is full" in each.value for each in find(game, ipywidgets.HTML))
    press(game, "Undo")
    for cell in (42 - 7, 1, 1, 1):
        cells_of(game)[cell].click()
    assert "/.X.X.../.O.O.../OX.X... X played column 1" in repr(game)


@pytest.mark.parametrize("column", [7, -1, 38, None, True])
def test_a_player_that_names_no_column_is_told_so(column):
    game = play_connect_four(lambda board, me: column)
    cells_of(game)[0].click()
    assert "not a column with room" in repr(game)


def test_where_three_loses_the_other_side_wins():
    game = play(lambda board, me: board.index(0), board="XX./OO./..X", side=2, three_loses=True)
    cells_of(game)[5].click()
    assert "X wins." in repr(game)


@pytest.mark.slow
def test_the_ladder_ends_at_the_next_opponent_to_beat(monkeypatch):
    monkeypatch.setattr(ladder, "GAMES", 6)  # the later opponents take seconds over each

    def looks(depth):
        return repr(draw_ladder(lambda board, me: best_cells(tuple(board), me, depth)[0] % 7))

    weak = looks(1)
    assert "next to beat: looks 2 ahead" in weak
    assert "looks 6" not in weak
    assert "tree search" not in weak
    assert "tree search" in looks(6)
    with pytest.raises(InputError, match="Your player failed on this board"):
        draw_ladder(lambda board, me: 9)


def test_each_press_grows_a_copy_of_the_tree_by_one_round():
    names = "LINES VALUE_OF_WIN turn empty_cells after next_boards result playout record pick "
    names += "bonus balanced descend report new_tree grow one_round"
    imports = "import random\nfrom functools import cache\nfrom math import log, sqrt\n"
    lesson, board = run_cell(imports + from_lesson(11, names)), (1, 2, 1, 2, 2, 1, 0, 0, 0)
    visits, totals = {board: 1}, {board: 0}
    tree = draw_visits(board, visits, totals, lesson["one_round"])
    for _ in range(3):
        press(tree, "Next round")
    assert ("top:4 G:1 H:1 I:1" in repr(tree), visits) == (True, {board: 1})
    assert any("That round went" in each.value for each in find(tree, ipywidgets.HTML))
    broken = draw_visits(board, visits, totals, lambda *inputs: 1 / 0)
    press(broken, "Next round")
    assert any("ZeroDivisionError" in each.value for each in find(broken, ipywidgets.HTML))


def test_misses_are_counted():
    assert count_misses(lambda board, me: board.index(0)) == 1869
    assert count_misses(players.minimax) == 0


def test_curves():
    assert repr(draw_curves({"a": {1000: 0.256, 0: 3}}, "$t$")) == "$t$\na: 3 at 0, 0.26 at 1,000"
    for curves in ({}, {"a": {}}, {0: 851}, {"a": {"x": 1}}, [1, 2]):
        with pytest.raises(InputError, match="named curves"):
            draw_curves(curves, "")
