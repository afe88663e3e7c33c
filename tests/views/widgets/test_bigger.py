import ipywidgets
import pytest
from support import cells_of, find

from tictactoe import views


def first_free(board, me, lines):
    return board.index(0)


def test_a_game_on_a_chosen_size():
    game = views.play_bigger(first_free)
    rows, cols, k = find(game, ipywidgets.Dropdown)
    k.value, rows.value, cols.value = 3, 3, 4
    for cell in (8, 9, 10):
        cells_of(game)[cell].click()
    assert repr(game).startswith("OO../..../XXX. X played cell 10. X wins.")
    k.value = 5
    assert (k.value, repr(game)[:14]) == (4, "..../..../....")
    assert any("No line of 5" in html.value for html in find(game, ipywidgets.HTML))


@pytest.mark.parametrize("answer", [None, True, -1, 0, 25, "A"])
def test_a_bad_move_shows_by_the_board(answer):
    game = views.play_bigger(lambda board, me, lines: answer)
    cells_of(game)[0].click()
    assert "not the index of an empty cell" in repr(game)


def test_a_map_has_a_square_for_each_result():
    picture = views.draw_map({(3, 3, 3): 0, (3, 4, 3): 1, (4, 4, 4): None})
    assert len(picture.axes[0].patches) == 3
    assert {"draw", "X wins", "?"} <= {text.get_text() for text in picture.axes[0].texts}


def test_a_grid_refuses_what_does_not_fit():
    with pytest.raises(ValueError, match="does not fill rows of 4"):
        views.draw_grid([0] * 9, 4)
    with pytest.raises(ValueError, match="not on this board"):
        views.draw_grid([0] * 12, 4, lines=[[10, 11, 12]])
