"""What depends on a notebook's cells, and on the order in which they ran."""

import nbformat
import pytest
import readers
from support import WORKBOOK, run_notebook
from workbook_answers import filled_in

RULES = readers.from_lesson(6, "LINES winner empty_cells after VALUE_OF_WIN")
SEARCH = """
def {name}(board, me):
    if winner(board) is not None or EMPTY not in board:
        return VALUE_OF_WIN.get(winner(board), 0)
    return {best}([{name}(after(board, cell, me), 3 - me) for cell in empty_cells(board)])
"""
RIGHT, WRONG = "(max if me == X else min)", "max"
MEMO = """
def memo(function):
    seen = {}
    def remembering(board, me):
        if tuple(board) not in seen:
            seen[tuple(board)] = function(board, me)
        return seen[tuple(board)]
    return remembering
"""
CACHED = """
def fast(board, me):
    if winner(board) is not None or EMPTY not in board:
        return VALUE_OF_WIN.get(winner(board), 0)
    if tuple(board) not in seen:
        values = [fast(after(board, cell, me), 3 - me) for cell in empty_cells(board)]
        seen[tuple(board)] = {}(values)
    return seen[tuple(board)]
"""
ROOM = "def has_room(a, b, c): return INF > 0 and 0 in (a, b, c)"
# Cells, what the last of them says, and what it does not.
STORIES = {
    "a cell that fails after it has defined a name": (
        [ROOM, *["INF = math.inf\nassert INF == 0"] * 2, "check_exercise('has-room', has_room)"],
        "Right.",
        "did not run",
    ),
    "a decorator from another cell": (
        [
            MEMO,
            "@memo" + SEARCH.format(name="my_minimax", best=RIGHT),
            "check_exercise('minimax-gaps', my_minimax)",
        ],
        "Right.",
        "another cell",
    ),
    "an edit behind a cache from another cell": (
        [
            "seen = {}",
            CACHED.format(RIGHT),
            "check_exercise('own-fast', fast)",
            CACHED.format(WRONG),
            "check_exercise('own-fast', fast)",
        ],
        "Not right yet.\nYour function remembers",
        "restart",
    ),
    "a trace through cached helpers": (
        [
            "@functools.lru_cache\ndef ending(cells):\n    return 9 - winner(cells)",
            "def moves_left(board): return ending(tuple(board))",
            "trace(check_exercise('moves-left', moves_left))",
        ],
        "return 9 - winner(cells)",
        "a line of",
    ),
    "an object that looks like a number": (
        [
            "class Count:\n    def __repr__(self): return '9'",
            "check_exercise('moves-left', lambda board: Count())",
        ],
        "an object of the class Count",
        "returned 9, and",
    ),
    "a count after the function's cell has failed": (
        ["def f(board, me): return board.index(0)", "def f(board, me)\n    1", "count_misses(f)"],
        "The cell that defines f did not run",
        "Traceback",
    ),
    "a program that uses display": (
        ["def main(): display(1)", "save_program('mine.py', main)"],
        "runs only where IPython is installed",
        "not defined",
    ),
}


def said_by(cell):
    return "".join(
        output.get("text") or output.get("evalue") or output.data["text/plain"]
        for output in cell.outputs
    )


@pytest.fixture(scope="module")
def last_cells(tmp_path_factory):
    start = "%reset -f\nimport functools, math\nfrom tictactoe import *\n"
    start += f"from tictactoe.views import *\n{RULES}"
    notebook, last = nbformat.v4.new_notebook(), {}
    for name, (cells, _, _) in STORIES.items():
        notebook.cells += map(nbformat.v4.new_code_cell, [start, *cells])
        last[name] = notebook.cells[-1]
    run_notebook(notebook, tmp_path_factory.mktemp("kernel"), allow_errors=True)
    return last


@pytest.mark.xdist_group("kernel")
@pytest.mark.parametrize("name", STORIES)
def test_the_last_cell_says_what_is_true(name, last_cells):
    _, true, false = STORIES[name]
    assert true in said_by(last_cells[name])
    assert false not in said_by(last_cells[name])


def test_no_supplied_cell_replaces_a_readers_variable_and_a_refusal_has_its_reason(tmp_path):
    notebook = filled_in(nbformat.read(WORKBOOK, 4), ["print_board", "win_or_block", "winner"])
    names = "computer, person, show_board, results, game, rival, entrants"
    notebook.cells.insert(2, nbformat.v4.new_code_cell(f"{names} = range(7)"))
    [task] = [cell for cell in notebook.cells if cell.source.startswith("def play_game(")]
    task.source = "def play_game(x_player, o_player): return X"
    notebook.cells.append(nbformat.v4.new_code_cell(f"print({names})"))
    run_notebook(notebook, tmp_path)
    [saving] = [cell for cell in notebook.cells if 'save_program("my_game.py"' in cell.source]
    assert "It never asked the players" in said_by(saving)
    assert said_by(notebook.cells[-1]) == "0 1 2 3 4 5 6\n"
