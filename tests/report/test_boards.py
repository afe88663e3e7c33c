import oracle
import pytest

from tictactoe import Board
from tictactoe.report.board_kinds import KINDS, seven_boards
from tictactoe.report.own_boards import own_boards

SAMPLES = [(1, 1, 0, 2, 0, 0, 0, 2, 0), (1, 0, 0, 0, 2, 0, 0, 2, 1), (0, 0, 2, 0, 0, 0, 1, 0, 0)]
WIN, BLOCK, NEITHER, LAST = (
    "1 0 1 2 2 0 0 0 0",
    "2 2 0 0 1 0 0 0 1",
    "0 0 0 0 1 0 0 0 2",
    "0 1 1 1 2 2 2 1 2",
)
LINES = [LAST, WIN, NEITHER, BLOCK]
SORTED = dict(zip(KINDS, map(Board, [WIN, BLOCK, NEITHER, LAST]), strict=True))


@pytest.mark.slow
def test_the_four_kinds_over_200_seeds():
    choices = [tuple(seven_boards(seed, {}).values()) for seed in range(200)]
    assert len(set(choices)) == 200
    for boards in choices:
        *samples, win, block, neither, _ = boards
        assert samples == SAMPLES
        assert len(set(boards)) == 7
        assert set(boards) <= set(oracle.TOP_ROW_BOARDS)
        assert min(oracle.wins(win, 1)) < 3
        assert not oracle.wins(block, 1)
        assert oracle.wins(block, 2) in ([0], [1], [2])
        assert not oracle.wins(neither, 1) + oracle.wins(neither, 2)
        assert [board.count(0) == 1 for board in boards] == [False] * 6 + [True]


def test_the_seed_fills_only_what_is_left_out():
    drawn, mixed = seven_boards(7, {}), seven_boards(7, own_boards([BLOCK]))
    assert list(mixed.items()) == list((drawn | {KINDS[1]: Board(BLOCK)}).items())


def saved(lines, end="\n", encoding="utf-8", separator=" "):
    return end.join(line.replace(" ", separator) for line in lines).encode(encoding)


@pytest.mark.parametrize(
    "data",
    [
        saved(LINES),
        saved([*LINES, ""], "\r\n"),
        saved(LINES, "\r"),
        saved(LINES, encoding="utf-8-sig"),
        saved(LINES, "\r\n", "utf-16"),
        saved(LINES, encoding="utf-16-be"),
        saved(["Zoë’s boards – autumn", *LINES], encoding="cp1252"),
        saved(["", "CS 101, lab 2, 2015-02-01", "=====", *LINES, "", "# the end"], "\n\n"),
        saved(["A B C D E F G H I", *LINES, " " * 8], separator=","),
        saved(["1 2 3 4 5 6 7 8 9", *LINES], separator="\t"),
        saved(["sep= ", "c1 c2 c3 c4 c5 c6 c7 c8 c9", *LINES], separator=";"),
        saved(["kind,board", *(f"mine,{line}" for line in LINES)]),
        saved([f"{line} a_note" for line in LINES], separator=","),
        saved(
            [line.translate(str.maketrans("012", "bxo")) + " false" for line in LINES],
            separator=",",
        ),
        saved(["I H G F E D C B A", *(line[::-1] for line in LINES)], separator=","),
        saved(["id A B C D E F G H I", *(f"1 {line}" for line in LINES)], separator=";"),
        saved([f'"{line}"' for line in LINES], separator='","'),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data, tmp_path):
    (tmp_path / "boards.txt").write_bytes(data)
    assert own_boards(tmp_path / "boards.txt") == SORTED


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["1 0 1 2 2 0 0 0"], "line 1: I found 8 cells"),
        (["l 0 l 2 2 0 0 0 0", BLOCK], "line 1: I found 'L' in cell A"),
        (["XX.OQQ.O.", BLOCK], "line 1: I found 'Q'"),
        (["my winning board is 1 0 1 2 2 0 0 0", BLOCK], "line 1"),
        ([WIN, "some words"], "line 2"),
        (["Title", "", "110200020"], "line 3: .* samples"),
        ([WIN, BLOCK, "011220000"], "line 3: .* same kind .* line 1"),
        (["000220110"], "line 1: .* only below the top row"),
        (["111220000"], "line 1: .* already over"),
        (["121122210"], "line 1: .* no move in the top row"),
        (["Only a title"], "holds no board"),
        ([WIN, " " * 1_100_000], "over 1 MB"),
    ],
)
def test_a_refusal_gives_the_line_and_the_reason(lines, message, tmp_path):
    (tmp_path / "boards.txt").write_bytes(saved(lines))
    with pytest.raises(ValueError, match=message):
        own_boards(tmp_path / "boards.txt")


@pytest.mark.parametrize(
    "text",
    [
        "a,b,c,d,e,f,g,h,i\n-,-,-,-,-,-,-,-,-\n1,0,1,2,2,0,0,0,0",
        "My boards\n---------\n1 0 1 2 2 0 0 0 0",
        "a,b,c,d,e,f,g,h,i,note\n1.0,0.0,1.0,2.0,2.0,0.0,0.0,0.0,0.0,a win",
        "first,1.0,0.0,1.0,2.0,2.0,0.0,0.0,0.0,0.0",
    ],
)
def test_a_rule_under_the_header_and_codes_with_decimals(text, tmp_path):
    (tmp_path / "boards.csv").write_text(text, encoding="utf-8")
    assert list(own_boards(tmp_path / "boards.csv").values()) == [(1, 0, 1, 2, 2, 0, 0, 0, 0)]
