import oracle
import pytest

from tictactoe import Board, O, X, check, players
from tictactoe.judging.rules import RULES


def test_the_allowed_moves_are_the_oracles():
    for cells in oracle.UNFINISHED:
        board = Board(cells)
        assert RULES["top-row"].allowed(board, board.turn) == oracle.win_block_or_free(
            cells, range(3)
        )
        assert RULES["full-board"].allowed(board, board.turn) == oracle.win_block_or_free(cells)
        assert RULES["perfect"].allowed(board, board.turn) == oracle.perfect_moves(cells)


RIGHT_MOVES = {
    "top-row": lambda board: oracle.win_block_or_free(board, range(3)),
    "full-board": oracle.win_block_or_free,
    "perfect": oracle.perfect_moves,
    "never-loses": oracle.perfect_moves,
}


@pytest.mark.parametrize("tie_break", [min, max, lambda cells: cells[len(cells) // 2]])
@pytest.mark.parametrize("rule", RIGHT_MOVES)
def test_right_players_pass_however_they_break_ties(rule, tie_break):
    verdict = check(lambda board, me: tie_break(RIGHT_MOVES[rule](tuple(board))), rule)
    assert (verdict.passed, verdict.failed, verdict.counterexample) == (True, 0, None)
    expected = {"top-row": 1_919, "full-board": 4_520, "perfect": 4_520}
    if rule == "never-loses":
        met = [
            oracle.positions_met(lambda b: tie_break(oracle.perfect_moves(b)), s) for s in (X, O)
        ]
        expected[rule] = len(met[0] | met[1])
    assert verdict.checked == expected[rule]


def test_a_function_without_me_is_checked_as_x():
    verdict = check(lambda board: players.minimax(board), "perfect")
    assert verdict.checked == 2_423
    assert repr(verdict).splitlines()[0].endswith("playing X.")
    assert repr(check(players.minimax, "perfect")).endswith("playing X and O.")


@pytest.mark.parametrize("rule", ["top-row", "full-board", "perfect"])
def test_one_wrong_position_is_found(rule):
    odd = Board("XX./O../.O.") if rule != "perfect" else Board("XX./OO./...")

    def choose(board, me):
        return "I" if tuple(board) == odd else RIGHT_MOVES[rule](tuple(board))[0]

    verdict = check(choose, rule)
    assert (verdict.passed, verdict.failed, verdict.counterexample) == (False, 1, odd)
    assert not verdict
    assert "Allowed here: C" in repr(verdict)
    assert "It played I" in repr(verdict)


def test_the_counterexample_has_the_fewest_marks():
    slips = [b for b in oracle.UNFINISHED if players.rules(b).cell not in oracle.perfect_moves(b)]
    verdict = check(players.rules, "perfect")
    assert verdict.failed == len(slips)
    assert verdict.counterexample in slips
    assert verdict.counterexample.count(0) == max(board.count(0) for board in slips)


@pytest.mark.parametrize("player", [players.full_board, players.triple_sums])
def test_never_loses_gives_a_shortest_lost_game(player):
    verdict = check(player, "never-loses")
    lengths = [oracle.shortest_loss(lambda b, me: player(b, me).cell, side) for side in (X, O)]
    assert len(verdict.game) == min(filter(None, lengths))
    boards = [Board()]
    for letter in verdict.game:
        boards.append(boards[-1].play(letter))
    assert verdict.counterexample in boards
    assert verdict.counterexample.turn != boards[-1].winner
    for board, letter in zip(boards, verdict.game, strict=False):
        assert board.turn == boards[-1].winner or player(board).letter == letter


@pytest.mark.parametrize(
    ("function", "rule", "advice"),
    [
        (players.minimax, "best", '"perfect"'),
        ("C", "top-row", "without brackets"),
        (lambda a, b, c: 0, "top-row", "takes 3 inputs"),
    ],
)
def test_a_wrong_call_gets_one_sentence(function, rule, advice):
    with pytest.raises(ValueError, match=advice) as caught:
        check(function, rule)
    assert len(caught.value._render_traceback_()) == 1
