"""Every grid comes back as written or is refused, and the ordinary ones are never refused."""

from random import Random

import oracle
import pytest
from grid_styles import TABLES, as_a_table, drawn, styles

from tictactoe import Board, BoardError


def is_ordinary(style):
    """Each empty cell has a sign, or bars mark it out."""
    is_plain = {style["frame"], style["separator"].strip(" ")} <= {"", "|"} and style["rule"] != "*"
    is_tight = style["separator"] == style["padding"] == ""
    is_marked_out = " " not in style["signs"] or "|" in style["separator"]
    return is_plain and is_marked_out and not is_tight


def faults(style, boards):
    for cells in boards:
        text = drawn(cells, **style)
        try:
            if Board.parse(text) != cells:
                yield f"misread {text!r}"
        except BoardError:
            if is_ordinary(style):
                yield f"refused {text!r}"


@pytest.mark.slow
@pytest.mark.parametrize("style", styles(12, seed=1), ids=range(12))
def test_every_position_in_a_style(style):
    assert list(faults(style, oracle.REACHABLE)) == []


def test_tables():
    dice = Random(5)
    sparse = [cells for cells in oracle.UNFINISHED if cells.count(0) >= 6]
    in_full = [(header, "---", "-XO", "|") for header in (None, "   ", "ABC")]
    for style in TABLES:
        for cells in oracle.REACHABLE if style in in_full else dice.sample(sparse, 25):
            assert Board.parse(as_a_table(cells, *style)) == cells, as_a_table(cells, *style)


@pytest.mark.slow
def test_many_styles_on_the_positions_that_say_least():
    sparse = [cells for cells in oracle.UNFINISHED if cells.count(0) >= 6]
    dice = Random(2)
    for style in styles(2_000, seed=3):
        boards = dice.sample(sparse, 8) + dice.sample(oracle.UNFINISHED, 2)
        assert list(faults(style, boards)) == []


@pytest.mark.parametrize(
    ("source", "board"),
    [
        ("---------\n| X     |\n|   O   |\n|     X |\n---------", "X../.O./..X"),
        ("  1 2 3\nA X O X\nB   O X\nC O X  ", "XOX/.OX/OX."),
        ("X O\nO X\n    X", "XO./OX./..X"),
        ("X O X\nO X\nO   X", "XOX/OX./O.X"),
        ("    X O X\n      O  \n        X", "XOX/.O./..X"),
        ("X | O | X\n---------\n  | O |  \n---------\n  |   |  ", "XOX/.O./..."),
        ("X | O | X\n  | O |  \n  |   |  ", "XOX/.O./..."),
        ("1|1|0\n-|-|-\n2|0|0\n-|-|-\n0|2|0", "XX./O../.O."),
        ("0|1|2\n-|-|-\n1|2|1\n-|-|-\n0|0|0", ".XO/XOX/..."),
        ("*******\n|X|X| |\n*******\n|O| | |\n*******\n| |O| |\n*******", "XX./O../.O."),
        ("* 1 * 1 * 0 *\n* 2 * 0 * 0 *\n* 0 * 2 * 0 *", "XX./O../.O."),
        ("❌❌🟦\n⭕🟦🟦\n🟦⭕🟦", "XX./O../.O."),
        ("❌❌3️⃣\n⭕5️⃣6️⃣\n7️⃣⭕9️⃣", "XX./O../.O."),
        (dict(zip(range(9, 0, -1), " O   O XX", strict=True)), "XX./O../.O."),
        (dict(enumerate([1, 1, 0, 2, 0, 0, 0, 2, 0])), "XX./O../.O."),
        (repr(dict(zip("ABCDEFGHI", "XX O   O ", strict=True))), "XX./O../.O."),
        ("a, b, c, d, e, f, g, h, i = 1, 0, 0, 0, 2, 0, 0, 2, 1", "X../.O./.OX"),
        ("Enter board state as 9 integers, 0-2:\n1 1 0 2 0 0 0 2 0\n", "XX./O../.O."),
        ("```text\nXX.\nO..\n.O.\n```", "XX./O../.O."),
        ("```\nX X  \nO    \n  O  \n```\n", "XX./O../.O."),
        ("[ X ][ X ][   ]\n[ O ][   ][   ]\n[   ][ O ][   ]", "XX./O../.O."),
        ("a b c\nX O X\nO X O\n", ".../XOX/OXO"),
        ("| |a|b|c|\n|-|-|-|-|\n|1|X| | |\n|2| |O| |\n|3| | | |", "X../.O./..."),
        ("X O/O X/O X", "X.O/O.X/O.X"),
    ],
    ids=lambda source: ascii(source)[:30],
)
def test_grids(source, board):
    assert repr(Board.parse(source)) == f'Board.parse("{board}")'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X O\nO X\nO X", "could be XO./OX./OX. or X.O/O.X/O.X"),
        ("#   | X | X\n#   | X | O\n# O | O |  ", "between their bars"),
        ("___|___|___\n_X_|___|_O_\n _ | _ | _", "between their bars"),
        ("X|_|O\n_|X|_\n | |O", "Some cells are blank"),
        ("3 X . O\n2 . X .\n1 . . O\n  a b c", "labels below"),
        ("|X|O|X|\n|---|---|---|\n|O|X|O|\n|-|-|-|\n|X|-|-|", "four rows"),
        ("| |a|b|c|\n|--|--|--|--|\n|**1**|X| | |\n|**2**| |O| |\n|**3**| | | |", "labels in bold"),
        ("| |a|b|c|\n|--|--|--|--|\n|Row 1|X| | |\n|Row 2| |O| |\n|Row 3| | | |", "or in words"),
        ("enter a board please", "the word 'enter'"),
    ],
)
def test_a_refusal_names_its_cause_in_words(text, cause):
    with pytest.raises(BoardError, match=cause):
        Board.parse(text)
