"""Does the last project's check pass right learners, whatever their luck, and refuse wrong ones?

Run: python tests/benchmarks/learners.py [SEEDS]
"""

import sys
from pathlib import Path
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parent.parent))

from project_answers import ANSWERS
from readers import run_cell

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
SEEDED = """
def seeded(games):
    random.seed(SEED)
    return train_four(games)
"""
ANSWER = "".join(ANSWERS.values())
LEARNERS = {
    "right: from the best next board": ANSWER,
    "right: from the result": ANSWER + FROM_THE_RESULT,
    "right: a table of patterns": ANSWER + A_TABLE_OF_PATTERNS,
    "wrong: typed-in weights": ANSWER + TYPED_IN,
    "wrong: starts from typed-in weights": ANSWER.replace(
        "[0] * 6", "[0.01, 0.07, 0.25, -0.02, -0.1, -0.4]"
    ),
    "wrong: its error points the wrong way": ANSWER.replace("+= 0.002", "-= 0.002"),
    "wrong: learns nothing": ANSWER.replace("+= 0.002", "+= 0"),
}

if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 20)
    for name, text in LEARNERS.items():
        started = perf_counter()
        learners = [run_cell(text + SEEDED, SEED=seed)["seeded"] for seed in seeds]
        passes = sum(check_exercise("own-train-four", each).passed for each in learners)
        seconds = (perf_counter() - started) / len(seeds)
        print(f"{name}: {passes} of {len(seeds)} pass, in {seconds:.1f} s each", flush=True)
