import ipywidgets
import pytest
from readers import from_lesson, run_cell
from support import cells_of, find, press

from tictactoe import EMPTY, O, X
from tictactoe.errors import InputError
from tictactoe.views import draw_tournament, play_any

NAMES = "LINES VALUE_OF_WIN empty_cells after result TIC_TAC_TOE best minimax"
LESSON = run_cell(from_lesson(9, f"{NAMES} nim_moves nim_after nim_result NIM nim_player"))
NIM, TIC_TAC_TOE, perfect = LESSON["NIM"], LESSON["TIC_TAC_TOE"], LESSON["nim_player"]
MOVES, AFTER, RESULT = NIM


def take_one(board, me):
    return 1


def offered(game):
    return [b.description for b in find(game, ipywidgets.Button) if "ttt-move" in b._dom_classes]


def said(game):
    return " ".join(each.value for each in find(game, ipywidgets.HTML)[1:])


def test_nim_by_buttons_and_by_stones_with_undo():
    game = play_any(NIM, [EMPTY] * 7, perfect)
    assert offered(game) == ["1", "2"]
    cells_of(game)[1].click()
    assert repr(game).startswith("XXOO... O played 2. Your move, as X.")
    press(game, "Undo")
    cells_of(game)[0].click()
    press(game, "2")
    assert offered(game) == ["1", "2"]
    cells_of(game)[0].click()
    assert "No move changes cell 0" in said(game)
    press(game, "2")
    assert ("X wins." in repr(game), offered(game)) == (True, [])


def test_pieces_that_move_take_two_clicks_and_the_turn_is_not_drawn():
    def moves(board):
        return [
            [at, to]
            for at in range(4)
            for to in range(4)
            if [board[at], board[to]] == [board[4], 0]
        ]

    def after(board, move, mark):
        trial = [*board[:4], 3 - mark]
        trial[move[0]], trial[move[1]] = EMPTY, mark
        return trial

    def result(board):
        return 1 if board[1] == X else None if board[3] == O else 0

    game = play_any([moves, after, result], [X, EMPTY, EMPTY, O, X], cols=2)
    assert (len(cells_of(game)), "The board also holds [1]" in said(game)) == (4, True)
    cells_of(game)[0].click()
    assert "Several moves change cell 0" in said(game)
    cells_of(game)[1].click()
    assert repr(game).startswith(".X/.O X played [0, 1]. X wins.")


def test_counts_are_shown_as_they_are_and_a_click_plays_its_own_pit():
    def sow(pits, at, mark):
        return tuple(0 if each == at else n + (each == at + 1) for each, n in enumerate(pits))

    rules = [
        lambda pits: [at for at in range(3) if pits[at]],
        sow,
        lambda p: None if any(p[:3]) else 0,
    ]
    game = play_any(rules, (2, 2, 2, 0))
    cells_of(game)[1].click()
    assert [cell.description for cell in cells_of(game)] == ["2", "0", "3", "0"]


def changes_its_board(board, take, mark):
    board[board.index(EMPTY)] = mark
    return board


@pytest.mark.parametrize(
    ("rules", "board", "words"),
    [
        (NIM[:2], [0] * 4, "a list of three functions"),
        ([[1, 2], AFTER, RESULT], [0] * 4, "no brackets"),
        ([AFTER, MOVES, RESULT], [0] * 4, "The first of the rules is called like"),
        ([RESULT, AFTER, MOVES], [0] * 4, "should return 1 if X has won"),
        (NIM, 4, "A board is a list"),
        (NIM, [object()], "A board is a list"),
        ([lambda board: None, AFTER, RESULT], [0] * 4, "a list of the moves"),
        ([lambda board: [], AFTER, RESULT], [0] * 4, "gave no move"),
        ([lambda board: [3], AFTER, RESULT], [0] * 4, "ValueError"),
        ([MOVES, lambda *inputs: None, RESULT], [0] * 4, "the new board"),
        ([MOVES, lambda board, take, mark: board[take:], RESULT], [0] * 4, "a list of 4 items"),
        ([MOVES, changes_its_board, RESULT], [0] * 4, "changed the board"),
        ([MOVES, lambda board, *move: board, RESULT], [0] * 4, "came back to"),
        ([lambda n: [1], lambda n, *move: [n[0] + 1], lambda n: None], [0], "still going on"),
        ([MOVES, AFTER, lambda board: 0], [0] * 4, "over before it begins"),
        ([MOVES, AFTER, lambda board: None if 0 in board else O], [0] * 4, "-1 if O has"),
        ([MOVES, AFTER, lambda board: 0 not in board], [0] * 4, "returned False"),
    ],
)
def test_wrong_rules_get_a_plain_sentence(rules, board, words):
    with pytest.raises(InputError, match=words):
        play_any(rules, board)
    with pytest.raises(InputError, match=words):
        draw_tournament({"a": take_one, "b": take_one}, rules, board)


def test_a_fault_that_only_a_click_meets_is_shown_beside_the_board():
    broken = []
    game = play_any([MOVES, lambda *move: None if broken else AFTER(*move), RESULT], [EMPTY] * 5)
    broken.append(True)
    press(game, "1")
    assert "X could not move" in repr(game)
    assert "the new board" in said(game)


def test_a_wrong_player_is_named():
    game = play_any(NIM, [EMPTY] * 5, lambda board, me: 3)
    press(game, "1")
    assert "returned 3, which is not among the moves, [1, 2]" in repr(game)
    with pytest.raises(InputError, match='a move by "<b>"'):
        draw_tournament({"a": take_one, "<b>": lambda board, me: 3}, NIM, [EMPTY] * 9)
    with pytest.raises(InputError, match="both its rules and the board"):
        draw_tournament({"a": take_one, "b": take_one}, NIM)


def test_a_tournament_plays_each_opening_from_both_sides():
    level = draw_tournament({"a": perfect, "b": perfect}, NIM, [EMPTY] * 10)
    assert repr(level).count("won 10, drawn 0, lost 10") == 2
    ranked = repr(draw_tournament({"one": take_one, "best": perfect}, NIM, [EMPTY] * 14))
    assert ranked.startswith("20 games for each player\nbest: won 20,")
