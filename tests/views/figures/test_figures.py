"""nbval cannot see into a PNG, so these look at the artists."""

import re
from itertools import combinations

import oracle
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patches import Circle

from tictactoe import Board, O, X, players, views
from tictactoe.search.tree import best_line, leaves, top_of_tree, tree_size


def texts(picture):
    return [text.get_text() for text in picture.axes[0].texts]


def bands(picture):
    return [line for line in picture.axes[0].lines if line.get_alpha() == 0.25]


def test_a_board_has_shapes_letters_and_its_threats():
    picture = views.draw_board("XX./O../.OO", "costs $1 or $2")
    assert sum(isinstance(patch, Circle) for patch in picture.axes[0].patches) == 3
    assert texts(picture)[:5] == ["C", "E", "F", "G", "costs $1 or $2"]
    assert len({band.get_color() for band in bands(picture)}) == 2


def test_lines_and_forks():
    assert len(bands(views.draw_lines())) == 8
    assert len(bands(views.draw_lines("E"))) == 4
    forks = views.draw_forks("X../.O./..X", X)
    assert "X can fork at C or G" in repr(forks)
    assert len(bands(forks)) == 4
    assert "no fork" in repr(views.draw_forks("X../.O./..X", O))


def test_values_explain_the_third_sample():
    assert {"A\nwins in 3", "I\nwins in 3", "B\ndraw"} <= set(
        texts(views.draw_values("..O/.../X.."))
    )


def test_a_tree_shows_the_oracles_values():
    root = Board("XO./.X./..O")
    for node in repr(views.draw_tree(root)).splitlines()[1].split():
        path, shown = node.removeprefix("top").split(":")
        board = root
        for letter in path:
            board = board.play(letter)
        assert int(shown.replace("−", "-")) == oracle.value_for_x(tuple(board))


def test_every_tree_is_folded_to_fit_and_its_best_line_is_best():
    assert tree_size(Board(), X) == 549_946
    for cells in oracle.UNFINISHED[::7]:
        side = oracle.turn(cells)
        assert len(leaves(top_of_tree(cells, side, 9, 14))) <= 14
        assert len(best_line(cells, side)) == oracle.best_ending(cells)[1]


@pytest.mark.parametrize(
    "draw",
    [
        lambda: views.draw_tree(Board()),
        lambda: views.draw_tree("X../.O./..X"),
        lambda: views.draw_tree("XXX/OO./..."),
        lambda: views.draw_values(Board()),
        lambda: views.gallery(oracle.UNFINISHED),
        lambda: views.draw_structure("a: one\n" + "".join(f" f{n}: more\n" for n in range(9))),
    ],
)
def test_no_text_overlaps_or_is_cut_off(draw):
    picture = draw()
    renderer = FigureCanvasAgg(picture).get_renderer()
    boxes = [text.get_window_extent(renderer) for text in picture.axes[0].texts if text.get_text()]
    assert not any(
        one.padded(-0.5).overlaps(two.padded(-0.5)) for one, two in combinations(boxes, 2)
    )
    assert all(picture.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_a_tournaments_bars_are_its_games():
    entrants = {"minimax": players.minimax, "top row": players.top_row, "rules": players.rules}
    chart = views.draw_tournament(entrants)
    rows = re.findall(r"(.*): won (\d+), drawn (\d+), lost (\d+)", repr(chart))
    table = {n: dict(zip(("won", "drawn", "lost"), map(int, row), strict=True)) for n, *row in rows}
    assert [sum(row.values()) for row in table.values()] == [36] * 3
    assert table["minimax"]["lost"] == 0 < table["top row"]["lost"]
    assert sum(row["won"] - row["lost"] for row in table.values()) == 0
    widths = [bar.get_width() for bar in chart.axes[0].patches]
    assert sorted(widths) == sorted(
        row[k] for row in table.values() for k in ("won", "drawn", "lost")
    )


def test_a_tree_search_is_drawn_with_its_visits_and_averages():
    top = (2, 0, 0, 0, 0, 1, 0, 0, 0)
    at_c, at_e = ((*top[:cell], 1, *top[cell + 1 :]) for cell in (2, 4))
    visits, totals = {top: 1204, at_c: 1200, at_e: 4}, {top: -598, at_c: 600, at_e: -2}
    assert {"1,200", "+0.50", "4", "−0.50"} <= set(texts(views.draw_visits(top, visits, totals)))
    for wrong, words in [({}, "visited yet"), ({"C": 1}, "a tuple"), ({at_c: "many"}, "a number")]:
        with pytest.raises(ValueError, match=words):
            views.draw_visits(top, wrong, totals)
