import oracle
import pytest

from tictactoe import Board, Move, NoMove, O, X, players
from tictactoe.players.adapter import as_player
from tictactoe.players.names import named_players
from tictactoe.search.minimax import results_by_cell


def test_top_row_on_every_board():
    assert len(oracle.TOP_ROW_BOARDS) == 1_919
    for board in oracle.TOP_ROW_BOARDS:
        assert players.top_row(board).cell in oracle.win_block_or_free(board, range(3))


def test_full_board_on_every_board_with_its_reason():
    assert len(oracle.UNFINISHED) == 4_520
    for board in oracle.UNFINISHED:
        move, me = players.full_board(board), oracle.turn(board)
        assert move.cell in oracle.win_block_or_free(board)
        wins, blocks = oracle.wins(board, me), oracle.wins(board, 3 - me)
        assert move.reason == ("win" if wins else "block" if blocks else "free cell")


def test_minimax_takes_the_quickest_win_and_the_slowest_loss():
    for board in oracle.UNFINISHED:
        cell = players.minimax(board).cell
        assert oracle.ending(board, cell) == oracle.best_ending(board)
        assert cell in oracle.win_block_or_free(board)


def test_results_in_words_count_the_winners_moves():
    for board in oracle.UNFINISHED:
        for cell, words in results_by_cell(board, oracle.turn(board)).items():
            result, length = oracle.ending(board, cell)
            assert (
                words == ["draw", f"wins in {length // 2 + 1}", f"loses in {length // 2}"][result]
            )


@pytest.mark.parametrize("side", [X, O])
def test_rules_never_lose_and_triple_sums_does(side):
    assert oracle.shortest_loss(lambda b, me: players.rules(b, me).cell, side) is None
    assert oracle.shortest_loss(lambda b, me: players.triple_sums(b, me).cell, side)


def test_rules_give_away_a_few_dozen_positions():
    slips = [b for b in oracle.UNFINISHED if players.rules(b).cell not in oracle.perfect_moves(b)]
    assert 24 <= len(slips) <= 60


@pytest.mark.parametrize("name", sorted(set(named_players()) - {"top-row"}))
def test_every_move_is_legal_and_has_a_reason(name):
    player = named_players(seed=1)[name]
    for board in oracle.UNFINISHED:
        move = player(board)
        assert board[move.cell] == 0
        assert move.reason


@pytest.mark.parametrize("name", sorted(named_players()))
def test_no_move_after_the_end(name):
    with pytest.raises(NoMove):
        named_players()[name]("XXX/OO./...")


def test_a_side_can_move_out_of_turn():
    assert players.minimax("XX./OO./...", O) == Move(5, "win")
    assert players.minimax("XX./OO./...").letter == "C"


def test_a_seed_repeats_its_choices():
    def choices(seed):
        player = players.random(seed)
        return [player(Board()).cell for _ in range(100)]

    assert choices(3) == choices(3) != choices(4)
    assert set(choices(3)) == set(range(9))


def test_the_adapter_takes_all_three_forms_and_answers():
    forms = [
        lambda a, b, c, d, e, f, g, h, i: "c",
        lambda board: 2,
        lambda board, depth=4: depth - 2,
        lambda board, me: Move(2 * me),
    ]
    assert {as_player(form)(Board("XX./O../.O."), X) for form in forms} == {Move(2)}


def test_a_function_without_me_always_sees_itself_as_x():
    as_x = as_player(lambda board: players.full_board(board, X))
    assert as_x(Board("XX./OO./..X"), O) == Move(5, "win")
