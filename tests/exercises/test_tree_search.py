import oracle
import pytest
from readers import run_cell
from tree_searches import DICTIONARIES, RIGHT, WRONG, edited

from tictactoe.exercises.projects import tree_search_misses
from tictactoe.exercises.projects.small_games import NIM, TIC_TAC_TOE
from tictactoe.views import check_exercise, trace

MISSES = "To pass, it may have at most"
UNEVEN = "first moves are equally good"
WORTH = "a game that ends now"
SEEN = {
    "flat playouts": "I saw no tree grow",
    "the child's own visits in the logarithm": UNEVEN,
    "a draw counts as a loss": WORTH,
    "every level counts for the side at the top": MISSES,
    "the tree grows on past a finished game": "That game was over",
    "only X's results are recorded": WORTH,
    "only the leaf is updated": UNEVEN,
    "a total in place of an average": UNEVEN,
    "a draw counts as a win": WORTH,
    "a total is for the side to move": WORTH,
    "a draw is a loss at the leaf, and turns its sign": WORTH,
    "a draw is a win at the leaf, and turns its sign": WORTH,
    "playouts take the first move": "has to choose at random",
    "minimax": "I stopped it when it had played 41",
    "minimax, four moves deep": "came to 0",
    "rounds for each move": "I stopped it when it had played 41",
    "always 100 rounds": "I stopped it when it had played 41",
}


def marked(text):
    return check_exercise("own-tree-search", run_cell(text)["tree_search"])


@pytest.mark.slow
def test_a_search_of_another_design_passes():
    assert marked(RIGHT["classes with halves"]).passed


@pytest.mark.slow
@pytest.mark.parametrize("slip", WRONG)
def test_a_slip_fails_and_is_told_only_what_was_seen(slip):
    result = marked(WRONG[slip])
    assert not result.passed
    assert {words for words in SEEN.values() if words in repr(result)} == {SEEN[slip]}


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("mover = 3 - mover", "pass", "so the mark should be"),
        ("return moves[merits", "return following[merits", "one of the board's moves"),
        ("moves[merits.index(max(merits))]", "merits.index(min(merits))", "the board's moves"),
        ("random.choice(moves_of(board))", "random.choice(range(9))", "is not among"),
        ("while result_of(board) is None", "while not result_of(board)", "IndexError"),
        ("while result_of(board) is None", "while result_of(me) is None", "needs a board"),
        ("top = tuple(board)", "top = board", "A list cannot be a key"),
    ],
)
def test_a_misuse_of_the_rules_is_named_at_once(right, wrong, words):
    result = marked(edited(right, wrong, DICTIONARIES))
    assert (result.passed, words in repr(result)) == (False, True)
    assert "tree_search(" in repr(trace(result))


def test_its_move_in_a_watched_game_has_to_be_legal_too():
    result = marked(
        edited("    return moves[", "    if len(board) > 50: return None\n    return moves[")
    )
    assert (result.passed, "It returned None, and the moves" in repr(result)) == (False, True)


def test_the_right_moves_are_the_oracles():
    for case in tree_search_misses._cases(TIC_TAC_TOE):
        assert set(case.right) == set(oracle.perfect_moves(case.board))
    for case in tree_search_misses._cases(
        NIM
    ):  # a pile of 0 or 2, and every seventh from those, loses
        left = case.board.count(0)
        assert case.right == [n for n in (1, 3, 4) if n <= left and (left - n) % 7 in (0, 2)]
