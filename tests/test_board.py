from collections import Counter

import oracle
import pytest

from tictactoe import Board, BoardError, O, X
from tictactoe.board import positions


def test_exactly_the_reachable_boards_have_no_problem():
    sound = {cells for cells in oracle.ALL_FILLINGS if Board.parse(cells).problem is None}
    assert (len(oracle.ALL_FILLINGS), len(sound)) == (19_683, 5_478)
    assert sound == oracle.REACHABLE == set(positions())


def test_winner_turn_and_end_on_every_position():
    for cells in oracle.REACHABLE:
        board = Board.parse(cells)
        assert board.winner == next((s for s in (X, O) if oracle.has_line(cells, s)), None)
        assert (board.turn, board.is_over) == (oracle.turn(cells), oracle.over(cells))
    endings = Counter(board.winner for board in positions() if board.is_over)
    assert endings == {X: 626, O: 316, None: 16}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("_ox__oo_x", "X moves first"),
        ("XX./.../...", "take turns"),
        ("XXX/OOO/...", "Both"),
        ("XXX/OO./O..", "O moved after X had already won"),
        ("OOO/XX./XX.", "X moved after O had already won"),
    ],
)
def test_a_problem_names_its_cause(text, cause):
    assert cause in Board.parse(text).problem


def test_play_makes_a_new_board_by_letter_or_index():
    board = Board.parse("1 1 0 2 0 0 0 2 0")
    assert board.play("C") == board.play("c") == board.play(2) == Board.parse("XXX/O../.O.")
    assert tuple(board) == (1, 1, 0, 2, 0, 0, 0, 2, 0)
    assert len({board, Board.parse("xx_o___o_")}) == 1
    with pytest.raises(AttributeError):
        board.turn = O


@pytest.mark.parametrize("cell", ["A", 9, -1, True, None, "", "AB", "3", 2.0])
def test_play_refuses_what_is_not_a_free_cell(cell):
    with pytest.raises(BoardError):
        Board.parse("X../.../...").play(cell)


def test_nobody_plays_after_the_end():
    with pytest.raises(BoardError, match="over"):
        Board.parse("XXX/OO./...").play("F")
