"""What the notebooks call: pictures, widgets, and a few helpers."""

from tictactoe.exercises.catalogue import check_exercise
from tictactoe.exercises.saved_program import save_program
from tictactoe.views.analysis import compare, explain, find_boards, move_results
from tictactoe.views.bigger import draw_grid, draw_map, play_bigger
from tictactoe.views.boards import (
    draw_board,
    draw_cell_names,
    draw_forks,
    draw_lines,
    draw_values,
    gallery,
)
from tictactoe.views.charts import draw_bars, draw_tournament
from tictactoe.views.cuts import draw_cuts, step_through
from tictactoe.views.editor import playground
from tictactoe.views.games import play, replay
from tictactoe.views.questions import ask
from tictactoe.views.structure import draw_structure
from tictactoe.views.traces import trace
from tictactoe.views.trees import draw_tree

__all__ = [
    "ask",
    "check_exercise",
    "compare",
    "draw_bars",
    "draw_board",
    "draw_cell_names",
    "draw_cuts",
    "draw_forks",
    "draw_grid",
    "draw_lines",
    "draw_map",
    "draw_structure",
    "draw_tournament",
    "draw_tree",
    "draw_values",
    "explain",
    "find_boards",
    "gallery",
    "move_results",
    "play",
    "play_bigger",
    "playground",
    "replay",
    "save_program",
    "step_through",
    "trace",
]
