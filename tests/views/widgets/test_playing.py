import subprocess
import sys

import ipywidgets
import pytest
from support import cells_of, find, press

from tictactoe import BoardError, O, players, views
from tictactoe.errors import InputError
from tictactoe.players.move import NoMove


def click(widget, letters):
    for letter in letters:
        cells_of(widget)["ABCDEFGHI".index(letter)].click()


def test_two_people_play_to_a_marked_win():
    game = views.play()
    click(game, "ADBEECF")  # the second E is taken, and F comes after the end
    assert repr(game).startswith("XXX/OO./... X played C. X wins.")
    assert ["ttt-won" in cell._dom_classes for cell in cells_of(game)] == [True] * 3 + [False] * 6


def test_the_computer_answers_says_why_and_undo_takes_both_moves_back():
    game = views.play(players.rules)
    click(game, "AB")
    assert repr(game).startswith("XXO/.O./... O played C: to block.")
    press(game, "Undo")
    assert repr(game).startswith("X../.O./... O played E: the centre was free.")
    press(game, "Start again")
    assert repr(game).startswith(".../.../...")


def test_a_player_that_gives_up_without_a_word_is_not_left_thinking():
    def gives_up(board):
        raise NoMove

    game = views.play(gives_up)
    click(game, "A")
    assert "O could not move" in repr(game)
    assert "gave no reason" in repr(game)


def test_no_reason_is_put_into_a_readers_mouth():
    game = views.play(lambda board, me: players.rules(board, me).cell)
    click(game, "AB")
    assert repr(game).startswith("XXO/.O./... O played C. ")


def test_choosing_o_lets_the_computer_start():
    game = views.play(lambda a, b, c, d, e, f, g, h, i: "E")
    find(game, ipywidgets.ToggleButtons)[0].value = O
    press(game, "Undo")
    assert repr(game).startswith(".../.X./...")


def test_an_error_shows_beside_the_board_as_text():
    def choose(board):
        raise ValueError("<b>oops</b>")

    game = views.play(choose)
    click(game, "AB")  # B must not be played for O
    shown = "".join(html.value for html in find(game, ipywidgets.HTML))
    assert "ValueError: &lt;b&gt;oops" in shown
    assert "in choose: raise ValueError" in shown
    assert repr(game).startswith("X../.../...")
    press(game, "Undo")
    assert "oops" not in repr(game)


def test_a_replay_steps_both_ways_and_stops_at_the_ends():
    replay = views.replay("A, E, I")
    for label in ["Back", "Next", "Next", "Next", "Next", "Back"]:
        press(replay, label)
    marked = [cell.description for cell in cells_of(replay) if "holds" in cell.description]
    assert marked == ["A holds X", "E holds O"]
    with pytest.raises(BoardError, match="A is taken"):
        views.replay("AA")


def test_a_widget_leaves_a_picture():
    data, _ = views.play()._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in data


def test_a_readers_player_is_given_no_reason_and_what_it_prints_is_shown():
    def chatty(board, me):
        print("<thinking>")
        return "B"

    game = views.play(chatty, board="X../.O./..X")
    assert "O played B." in repr(game)
    assert any("&lt;thinking&gt;" in html.value for html in find(game, ipywidgets.HTML))
    [mine] = [
        row for row in repr(views.explain("X../.O./..X", chatty)).splitlines() if "yours" in row
    ]
    assert mine.split() == ["yours", "B", "draw", "It", "printed:", "<thinking>"]


def test_a_failure_on_the_first_move_says_what_helps():
    assert "Mend it, and run the cell again." in repr(views.play(lambda board: None, side=O))


def test_logging_works_after_a_check_that_logged():
    code = """
import logging, tictactoe
tictactoe.check(lambda board: logging.warning("inside"), "top-row")
logging.warning("afterwards")"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr == "WARNING:root:afterwards\n"


@pytest.mark.parametrize(
    "slip",
    [
        lambda: views.draw_tree("XOX/OOX/...", None),
        lambda: views.draw_bars({"a": "many"}, "title"),
        lambda: views.draw_map({(3, 3): 0}),
        lambda: views.play(players.random),
        lambda: players.random([0] * 9),
    ],
)
def test_a_slip_gets_one_sentence_with_an_example(slip):
    with pytest.raises(InputError, match=r"like|random\(1\)"):
        slip()
