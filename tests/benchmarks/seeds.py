"""Do the projects' checks pass right work, whatever its luck, and refuse wrong work?

Run: python tests/benchmarks/seeds.py train|train_four|tree_search [SEEDS]
"""

import sys
from pathlib import Path
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parent.parent))

from project_answers import ANSWERS
from readers import run_cell
from tree_searches import RIGHT, WRONG, edited

from tictactoe.views import check_exercise

# Each design replaces some of the answer's functions.
FROM_THE_RESULT = """
def four_learn(weights):
    seen, won = four_self_play(weights)
    for board, me in seen:
        error = {me: 1, 3 - me: -1, None: 0}[won] - four_value(board, me, weights)
        for n in range(6):
            weights[n] += 0.001 * error * four_counts(tuple(board), me)[n]
"""
# It counts no lines, but keeps a value for each pattern that a line can hold.
A_TABLE_OF_PATTERNS = """
@lru_cache(1000)
def patterns(board, me):
    sign = [[0, 2, 1][code] if me == O else code for code in board]
    return [27 * sign[a] + 9 * sign[b] + 3 * sign[c] + sign[d] for a, b, c, d in FOURS]

def four_value(board, me, table):
    found = patterns(tuple(board), me)
    if 40 in found:
        return 1
    return 0.99 * tanh(sum([table[pattern] for pattern in found if pattern]))

def four_target(board, me, table):
    if 40 in patterns(tuple(board), me) or EMPTY not in board:
        return four_value(board, me, table)
    return -max([four_value(drop(board, c, 3 - me), 3 - me, table) for c in columns(board)])

def train_four(games):
    table = [0] * 81
    for game in range(games):
        for board, me in four_self_play(table)[0]:
            error = four_target(board, me, table) - four_value(board, me, table)
            for pattern in patterns(tuple(board), me):
                table[pattern] += 0.004 * error
    return lambda board, me: four_choice(board, me, four_target, table)
"""
TYPED_IN = """
def train_four(games):
    weights = [0.01, 0.07, 0.25, -0.02, -0.1, -0.4] if games else [0] * 6
    return lambda board, me: four_choice(board, me, four_target, weights)
"""
# It learns a value for each move, and not for each board.
A_TABLE_OF_MOVES = """
def train(result, games):
    table = {}
    def player(board, me):
        cells = empty_cells(board)
        random.shuffle(cells)
        return max(cells, key=lambda cell: table.get((*board, cell), 0))
    for game in range(games):
        board, me = [EMPTY] * 9, X
        while result(board) is None:
            cell = random.choice(empty_cells(board)) if random.random() < 0.8 else player(board, me)
            following = after(board, cell, me)
            if result(following) is None:
                value = -max(table.get((*following, c), 0) for c in empty_cells(following))
            else:
                value = result(following) * (3 - 2 * me)
            table[(*board, cell)] = value
            board, me = following, 3 - me
    return player
"""
SEEDED = """
def seeded(*inputs):
    random.seed(random.random() + SEED)
    return FUNCTION(*inputs)
"""
ANSWER = "".join(text for name, text in ANSWERS.items() if name != "tree_search")
LEARNS_FROM = "following = after(board, favourite(board, me, table, result), me)"
ENTRIES = {
    "train": {
        "right: backwards, exploring half the time": ANSWER,
        "right: forwards, always exploring": edited(
            "reversed(seen):\n            following",
            "seen:\n            following",
            edited("random.random() > 0.5", "False", ANSWER),
        ),
        "right: a table of moves, exploring 8 in 10": ANSWER + A_TABLE_OF_MOVES,
        "right: the same, exploring half the time": ANSWER + edited("0.8", "0.5", A_TABLE_OF_MOVES),
        "wrong: one table for every training": edited(
            "def train(result, games):\n    table = {}",
            "table = {}\ndef train(result, games):",
            ANSWER,
        ),
        "wrong: never leaves its favourite, or the first of equals": edited(
            "random.shuffle(cells)", "", edited("random.random() > 0.5", "True", ANSWER)
        ),
        "wrong: learns from the board that it explored": edited(
            LEARNS_FROM,
            "following = ([each for each, _ in seen] + [end])[9 - board.count(EMPTY) + 1]",
            edited(
                "        for board, me in reversed",
                "        end = board\n        for board, me in reversed",
                ANSWER,
            ),
        ),
    },
    "train_four": {
        "right: from the best next board": ANSWER,
        "right: from the result": ANSWER + FROM_THE_RESULT,
        "right: a table of patterns": ANSWER + A_TABLE_OF_PATTERNS,
        "wrong: the next board's value has no minus": edited(
            "error = four_target(", "error = -four_target(", ANSWER
        ),
        "wrong: its error points the wrong way": edited("+= 0.002", "-= 0.002", ANSWER),
        "wrong: a rate of 0.1, and no tanh": edited(
            "+= 0.002", "+= 0.1", edited("0.99 * tanh", "", ANSWER)
        ),
        "wrong: one set of weights for every training": edited(
            "def train_four(games):\n    weights = [0] * 6",
            "weights = [0] * 6\ndef train_four(games):",
            ANSWER,
        ),
        "wrong: typed-in weights": ANSWER + TYPED_IN,
        "wrong: starts from typed-in weights": edited(
            "[0] * 6", "[0.01, 0.07, 0.25, -0.02, -0.1, -0.4]", ANSWER
        ),
        "wrong: learns nothing": edited("+= 0.002", "+= 0", ANSWER),
    },
    "tree_search": {
        **{f"right: {name}": text for name, text in RIGHT.items()},
        **{f"wrong: {name}": f"import random\n{text}" for name, text in WRONG.items()},
    },
}

if __name__ == "__main__":
    function, seeds = sys.argv[1], range(int(sys.argv[2]) if sys.argv[2:] else 20)
    task, seeded = "own-" + function.replace("_", "-"), SEEDED.replace("FUNCTION", function)
    for name, text in ENTRIES[function].items():
        started = perf_counter()
        tries = [run_cell(text + seeded, SEED=seed)["seeded"] for seed in seeds]
        passes = sum(check_exercise(task, each).passed for each in tries)
        seconds = (perf_counter() - started) / len(seeds)
        print(f"{name}: {passes} of {len(seeds)} pass, in {seconds:.1f} s each", flush=True)
