import ipywidgets
import oracle
import pytest
from support import cells_of, find, press

from tictactoe import O, players, views
from tictactoe.views.widgets.playground import EXAMPLES


def shown(widget):
    return "".join(html.value for html in find(widget, ipywidgets.HTML)[1:])


def test_clicks_and_text_keep_in_step():
    editor = views.playground(board=".........")
    [text] = find(editor, ipywidgets.Textarea)
    for code in (1, 2, 0):
        cells_of(editor)[8].click()
        assert text.value == f"0 0 0 0 0 0 0 0 {code}"
    text.value = "xx_o___o_"
    assert (text.value, cells_of(editor)[3].description) == ("xx_o___o_", "D holds O")
    assert "X moves to C to win!" in shown(editor)
    text.value = "xx_o_q_o_"
    assert "in cell F" in shown(editor)
    assert cells_of(editor)[3].description == "D holds O"


def test_the_side_switches_and_play_goes_on_from_there():
    editor = views.playground(board="XX./OO./...")
    assert "X to move. With best play, X wins." in shown(editor)
    find(editor, ipywidgets.ToggleButtons)[0].value = O
    assert "O to move. With best play, O wins." in shown(editor)
    press(editor, "Play on from here")
    cells_of(editor)[9 + 5].click()
    assert "<b>O wins.</b>" in shown(editor)


def test_the_tree_is_drawn_only_while_its_tab_is_open():
    editor = views.playground()
    assert "<img" not in shown(editor)
    find(editor, ipywidgets.Tab)[0].selected_index = 1
    assert "Tree of ..O/.../X.." in shown(editor)


@pytest.mark.parametrize(
    ("board", "words"),
    [("XXX/OO./...", "X has won"), ("XXX/OOO/...", "Both sides"), ("OO./.../...", "X moves first")],
)
def test_an_odd_board_says_why_and_breaks_nothing(board, words):
    editor = views.playground(lambda board: 1 / 0, board)
    find(editor, ipywidgets.Tab)[0].selected_index = 1
    press(editor, "Play on from here")
    assert words in shown(editor)
    assert words in repr(views.explain(board))


def test_a_player_that_is_shown_the_marks_swapped_gets_no_reason_of_ours():
    def choose(board):
        return players.full_board(board, 1 if board.count(1) == board.count(2) else 2).cell

    editor = views.playground(choose, "1 1 0 2 2 0 1 0 0")
    [row] = [row for row in shown(editor).split("<tr>") if "yours" in row]
    assert "to block" not in row
    assert "2 2 0 1 1 0 2 0 0" in shown(editor)
    assert "2 2 0 1 1 0" not in shown(views.playground(players.rules, "1 1 0 2 2 0 1 0 0"))


def test_every_example_can_be_chosen():
    editor = views.playground(lambda board: 1 / 0)
    for label, board in EXAMPLES.items():
        find(editor, ipywidgets.Dropdown)[0].label = label
        assert find(editor, ipywidgets.Textarea)[0].value.split() == [str(code) for code in board]
        assert board in oracle.UNFINISHED
        assert "ZeroDivisionError" in shown(editor)


def test_a_question_finds_just_the_oracles_boards():
    found = views.find_boards(lambda board: "wins in 1" in views.move_results(board).values())
    assert set(found) == {b for b in oracle.UNFINISHED if oracle.wins(b, oracle.turn(b))}
    with pytest.raises(ValueError, match="IndexError"):
        views.find_boards(lambda board: board[9])


def test_compare_has_a_row_for_each_board():
    table = views.compare(["..O/.../X..", "XXX/OO./..."], {"<i>": players.top_row})
    assert repr(table).splitlines()[2].endswith("B: draw")
    assert "X has won" in repr(table)
    assert "<i>" not in table._repr_html_()


def test_compare_says_which_board_is_bad_and_goes_on():
    said = repr(views.compare(["XX", "OO./.../...", "..O/.../X.."], {"top": players.top_row}))
    assert "Board 1, 'XX', is left out." in said
    assert "No real game reaches board 2" in said
    assert "B: draw" in said


def test_the_old_analysis_is_not_shown_beside_a_new_board():
    seen = []
    editor = views.playground(lambda board: seen.append(shown(editor)) if board[0] else 1)
    cells_of(editor)[0].click()
    assert "thinking" in seen[0]
    assert "its reason" not in seen[0]
    [text] = find(editor, ipywidgets.Textarea)
    text.value = "1\n2\n3\n4\n5"
    assert text.rows == 5
    assert "ttt-stale" in find(editor, ipywidgets.Tab)[0]._dom_classes
