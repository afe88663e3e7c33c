"""How long does a reader wait to be told that their function is wrong?

Run: python tests/benchmarks/failing.py [NAME ...]

Each check has a new process. Its time is also given in plain searches of the empty board, which
takes the machine's speed out of it. Three of those is the most that a failing check should take.
"""

import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from readers import run_cell, slipped
from workbook_answers import ANSWERS

from tictactoe import check
from tictactoe.views import check_exercise

TRIES = 3  # the quickest counts, as other work on the machine only ever adds
RIGHT = "".join(ANSWERS.values())


def ending_in(task, body):
    return f"{RIGHT}\ndef {task}(board, me=0):\n    {body}"


def with_slip(right, wrong):
    return slipped(RIGHT, right, wrong)[0]


LOOP = "while 0 in board:\n        me += 1"
GROWS = "kept = []\n    while 0 in board:\n        kept.append(board[0])"
GROWS_AS_IT_IS_READ = "kept = [0]\n    for n in kept:\n        kept.append(n + 1)"
# The function's name, its code, and for check() a rule.
FAILING = {
    "a wrong grid": ("print_board", with_slip("print_row(g, h, i)", "print_row(g, i, h)")),
    "a slip in the chain": ("find_move", with_slip("c == 0 and f == 1", "c == 0 and f == 2")),
    "a slip under the dialogue": ("respond", with_slip("c == 0 and f == 1", "c == 0 and f == 2")),
    "a wrong line": ("win_or_block", with_slip("[2, 4, 6]", "[2, 4, 7]")),
    "the same, by check": ("win_or_block", with_slip("[2, 4, 6]", "[2, 4, 7]"), "full-board"),
    "an error on every board": ("winner", ending_in("winner", "return board[9]")),
    "a game that goes on": ("play_game", with_slip("winner(board) is None and ", "")),
    "too many forks": ("forks", with_slip("mark)) > 1]", "mark)) > 0]")),
    "a game lost": ("never_loses", with_slip("len(dangers) > 1", "len(dangers) > 9")),
    "max for min": ("minimax", with_slip("return min(values)", "return max(values)")),
    "the worst move": ("unbeatable", with_slip("index(min(values))", "index(max(values))")),
    "a missed block on 5×5": ("bigger", with_slip("100 ** codes.count(3 - me)", "0")),
    "a random move": (
        "win_or_block",
        "import random" + ending_in("win_or_block", "return random.choice(empty_cells(board))"),
        "full-board",
    ),
    "a Connect Four player that crashes": ("connect_four", ending_in("connect_four", "board[42]")),
    "endless recursion": ("minimax", ending_in("minimax", "return minimax(board, 3 - me)")),
    "an endless loop": ("winner", ending_in("winner", LOOP)),
    "a list that grows": ("winner", ending_in("winner", GROWS)),
    "a list that grows, by check": ("winner", ending_in("winner", GROWS), "perfect"),
    "a list that grows as it is read": ("winner", ending_in("winner", GROWS_AS_IT_IS_READ)),
}


def seconds_for(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def fail(task, text, rule=""):
    function = run_cell(text)[task]
    exercise = "own-" + task.replace("_", "-")
    assert not (check(function, rule) if rule else check_exercise(exercise, function))


if __name__ == "__main__" and sys.argv[1:2] == ["--alone"]:
    print(seconds_for(lambda: fail(*FAILING[sys.argv[2]])))
elif __name__ == "__main__":
    minimax = run_cell(RIGHT)["minimax"]
    search = min(seconds_for(lambda: minimax([0] * 9, 1)) for _ in range(TRIES))
    print(f"A plain search takes {search:.2f} s.")
    print("\n| mistake | seconds | searches |\n|---|---|---|")
    for name in sys.argv[1:] or FAILING:
        command = [sys.executable, __file__, "--alone", name]
        seconds = min(float(subprocess.check_output(command)) for _ in range(TRIES))
        print(f"| {name} | {seconds:.1f} | {seconds / search:.1f} |", flush=True)
