import random
import re
from itertools import count, product

import numpy
import oracle
import pytest
from support import tictactoe

from tictactoe import Board, BoardError
from tictactoe.notation import text as notation

SAMPLE = (1, 1, 0, 2, 0, 0, 0, 2, 0)


@pytest.mark.parametrize(
    "source",
    [
        "1 1 0 2 0 0 0 2 0",
        "110200020",
        "110 200 020",
        " 1,1,0, 2,0,0, 0,2,0 ",
        "1 1 0\r\n2 0 0\r\n0 2 0\r\n",
        "1\t1\t0\n2\t0\t0\n0\t2\t0",
        "1;1;0;2;0;0;0;2;0;",
        "1.0,1.0,0.0,2.0,0.0,0.0,0.0,2.0,0.0",
        "int board[9] = {1,1,0,2,0,0,0,2,0};",
        "board = [[1, 1, 0],\n         [2, 0, 0],\n         [0, 2, 0]]",
        "array([[1., 1., 0.],\n       [2., 0., 0.],\n       [0., 2., 0.]])",
        "Current board:\n+-+-+-+\n|1|1|0|\n+-+-+-+\n|2|0|0|\n+-+-+-+\n|0|2|0|\n+-+-+-+",
        "+−+−+−+\n| 1 | 1 | 0 |\n+−+−+−+\n| 2 | 0 | 0 |\n+−+−+−+\n| 0 | 2 | 0 |\n+−+−+−+",
        "\ufeff１\u00a0１ ０ 2\u200b 0 0 0 2 0",
        "xx_o___o_",
        "“XX./O../.O.”",
        "XX.|O..|.O.",
        "Xx-\no--\n-O-",
        "××–○—−·◯•",
        "Х Х □ О □ □ □ О □",
        "❌❌⬜\n⭕⬜⬜\n⬜⭕⬜",
        "x,x,b,o,b,b,b,o,b",
        "X,X,,O,,,,O,",
        "XX O   O ",
        "XX /O  / O ",
        "X\tX\t\nO\t\t\n\tO\t",
        " X | X |   \n---+---+---\n O |   |   \n---+---+---\n   | O |   ",
        "X | X |\n---------\nO |   |\n---------\n  | O |",
        "_X_|_X_|___\n_O_|___|___\n   | O |   ",
        " | |\nX|X|\n_|_|__\n | |\nO| |\n_|_|__\n | |\n |O|\n | |",
        "┌─┬─┬─┐\n│X│X│ │\n├─┼─┼─┤\n│O│ │ │\n├─┼─┼─┤\n│ │O│ │\n└─┴─┴─┘",
        "| X | X |   |\n|---|---|---|\n| O |   |   |\n|   | O |   |",
        "  a b c\n1 X X .\n2 O . .\n3 . O .",
        "[X][X][ ]\n[O][ ][ ]\n[ ][O][ ]",
        "X X 3 O 5 6 7 O 9",
        "X X 2 O 4 5 6 O 8",
        "X X C O E F G O I",
        "XX.0...0.",
        "XX0O000O0",
        "\n    X X .\n    O . .\n    . O .\n    ",
        "['X', 'X', ' ', 'O', '', ' ', ' ', 'O', None]",
        '[["X", "X", null], ["O", null, null], [null, "O", null]]',
        '["XX ", "O  ", " O "]',
        list(SAMPLE),
        numpy.array(SAMPLE, dtype=float).reshape(3, 3),
        [["X", "X", None], ["O", None, None], [None, "O", None]],
        ["XX ", "O  ", " O "],
        ["x", "x", "", "o", " ", " ", "", "o", ""],
    ],
    ids=lambda source: ascii(source)[:30],
)
def test_spellings(source):
    assert Board.parse(source) == SAMPLE


def test_a_board_that_o_began():
    assert Board.parse("_ox__oo_x") == (0, 2, 1, 0, 0, 2, 2, 0, 1)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "No board"),
        ([], "No board"),
        ("1 1 0 2 0 0 0 2", "8 cells.*needs 9"),
        ("1,1,0,2,0,0,0,2,", "8 cells"),
        ("1 1 0 2 0", "5 cells"),
        ("X O X O X", "5 cells"),
        ("10 1 0 2 0 0 0 2", "8 cells"),
        ([" ", "X", "X", " ", "O", " ", " ", " ", "O", " "], "10 cells.*needs 9"),
        ("1 1 0 2 0 3 0 2 0", "'3' in cell F"),
        ("XX.O.Q.O.", "'Q' in cell F"),
        ("XX.O.B.O.", "'B' in cell F"),
        ("X X 3 O 6 5 7 O 9", "in cell"),
        ("X 2 0 0 0 0 0 0 0", "'2' in cell B"),
        ("1 X 0 2 0 0 0 2 0", "'1' in cell A"),
        ("1 1 0 -1 0 0 0 -1 0", "-1.*X in some programs and O in others"),
        ("1,1,0,−1,0,0,0,−1,0", "-1"),
        ([1, 1, 0, -1, 0, 0, 0, -1, 0], "-1"),
        ("XX0000000", "0 in cell C could mean either"),
        ("11.2.0.2.", "0 in cell F could mean either"),
        ([[1, 1], [0, 2, 0, 0], [0, 2, 0]], "Row 1 does not have 3"),
        ("XX.\nO...\n.O", "Row 2 does not have 3"),
        ([True] * 9, "'TRUE' in cell A"),
        (110200020, "text or a list"),
        (None, "text or a list"),
        (count(), "over 100"),
        ("1 1 0 2 0 0 0 2 0" + " " * 10_000, "10,000 characters"),
    ],
    ids=lambda source: ascii(source)[:30],
)
def test_refusals_say_what_and_where_with_an_example(source, cause):
    with pytest.raises(BoardError, match=cause + ".*like 1 1 0 2 0 0 0 2 0"):
        Board.parse(source)


def copied_from_the_page(board):
    text = board._repr_html_().replace("</td></tr>", "\n").replace("</td>", "\t")
    return re.sub("<.*?>", "", text)


@pytest.mark.slow
@pytest.mark.parametrize(
    "printed",
    [
        str,
        repr,
        copied_from_the_page,
        notation.as_codes,
        notation.as_marks,
        notation.as_code_grid,
        notation.as_mark_grid,
    ],
)
def test_printing_then_reading_is_the_identity(printed):
    for cells in oracle.ALL_FILLINGS:
        assert Board.parse(printed(Board(cells))) == cells


def test_every_mix_of_signs_separators_and_brackets():
    dice = random.Random(1)
    signs = ["012", ".XO", "_xo", "-xO", "*XO", ".12"]
    for sign, between, row_end, around in product(
        signs,
        ["", " ", ",", ", ", "\t", " | ", ";"],
        ["\n", "\r\n", "/", " "],
        ["{}", "[{}]", '"{}"'],
    ):
        for cells in dice.sample(oracle.ALL_FILLINGS, 10):
            rows = [between.join(sign[code] for code in cells[at : at + 3]) for at in (0, 3, 6)]
            text = around.format(row_end.join(rows))
            assert Board.parse(text) == cells, text


def test_anything_gives_a_board_or_a_board_error():
    dice = random.Random(2)
    pieces = [*"012xoXO._-  \n\t,;|/+[]()'\"=:3b\\\0×─İ\ud800", "None", "---", "-1", "XX.", " | "]
    items = [
        0,
        1,
        2,
        -1,
        10**5000,
        1.5,
        float("nan"),
        None,
        "x",
        "",
        "XO.",
        [1, 2, 0],
        [],
        {},
        b"x",
    ]
    boards = 0
    for _ in range(20_000):
        text = "".join(dice.choices(pieces[: dice.randint(3, len(pieces))], k=dice.randint(0, 20)))
        for source in (text, dice.choices(items, k=dice.choice([1, 3, 9]))):
            try:
                board = Board.parse(source)
            except BoardError:
                continue
            boards += 1
            assert board in oracle.REACHABLE or board.problem
    assert boards > 50


@pytest.mark.parametrize(
    "typed", ["1 1 0 2\n\n0 0\n0 2 0\n", "1\n1\n0\n2\n0\n0\n0\n2\n0", "XX.\nO..\n.O.\n"]
)
def test_the_prompt_takes_several_lines(typed):
    assert "X moves to C to win!" in tictactoe("move", typed=typed).stdout
