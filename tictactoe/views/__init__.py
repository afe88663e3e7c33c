"""The public functions that the notebooks call: pictures, widgets and a few helpers."""

from tictactoe.exercises.catalogue import check_exercise
from tictactoe.exercises.saved_program import save_program
from tictactoe.views.analysis import compare, count_misses, explain, find_boards, move_results
from tictactoe.views.figures.boards import (
    draw_board,
    draw_cell_names,
    draw_forks,
    draw_lines,
    draw_values,
    gallery,
)
from tictactoe.views.figures.charts import draw_bars, draw_curves
from tictactoe.views.figures.grids import draw_grid, draw_map
from tictactoe.views.figures.ladder import draw_ladder
from tictactoe.views.figures.structure import draw_structure
from tictactoe.views.figures.tournaments import draw_tournament
from tictactoe.views.figures.trees import draw_tree
from tictactoe.views.saved_page import save_page
from tictactoe.views.widgets.alpha_beta import draw_cuts, step_through
from tictactoe.views.widgets.any_game import play_any
from tictactoe.views.widgets.bigger import play_bigger
from tictactoe.views.widgets.games import play, play_connect_four, replay
from tictactoe.views.widgets.playground import playground
from tictactoe.views.widgets.questions import ask
from tictactoe.views.widgets.traces import trace
from tictactoe.views.widgets.tree_search import draw_visits

__all__ = [
    "ask",
    "check_exercise",
    "compare",
    "count_misses",
    "draw_bars",
    "draw_board",
    "draw_cell_names",
    "draw_curves",
    "draw_cuts",
    "draw_forks",
    "draw_grid",
    "draw_ladder",
    "draw_lines",
    "draw_map",
    "draw_structure",
    "draw_tournament",
    "draw_tree",
    "draw_values",
    "draw_visits",
    "explain",
    "find_boards",
    "gallery",
    "move_results",
    "play",
    "play_any",
    "play_bigger",
    "play_connect_four",
    "playground",
    "replay",
    "save_page",
    "save_program",
    "step_through",
    "trace",
]
