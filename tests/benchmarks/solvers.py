"""Time cold solves beside easyAI and OpenSpiel. docs/benchmark.md says how to run it."""

import platform
import subprocess
import sys
import time
from importlib.metadata import version
from statistics import median

import psutil

from tictactoe import solve
from tictactoe.search.shapes import lines_of

LIMIT = 60  # seconds for one solve
RUNS = 5
SMALL = [(3, 3, 3), (4, 3, 3), (4, 4, 3)]
YARDSTICK = (4, 4, 4)
MIDDLE = [(5, 4, 4), (5, 5, 4), (6, 5, 4), (6, 6, 5)]
LARGE = [(7, 4, 4), (7, 6, 5)]


def ours():
    return lambda rows, cols, k: solve(rows, cols, k, seconds=LIMIT).value


def easy_ai():
    from easyAI import Negamax, TranspositionTable, TwoPlayerGame

    class Game(TwoPlayerGame):
        """Bitboards, central moves first, undo in place, and a test of the last move alone."""

        def __init__(self, rows, cols, k):
            self.players, self.current_player = [None, None], 1
            self.mine = self.theirs = 0
            self.lost, self.full = False, (1 << rows * cols) - 1

            def distance(cell):
                return (2 * (cell // cols) - rows + 1) ** 2 + (2 * (cell % cols) - cols + 1) ** 2

            self.order = [1 << cell for cell in sorted(range(rows * cols), key=distance)]
            masks = [sum(1 << cell for cell in line) for line in lines_of(rows, cols, k)]
            self.through = {bit: [mask for mask in masks if mask & bit] for bit in self.order}

        def possible_moves(self):
            taken = self.mine | self.theirs
            return [bit for bit in self.order if not taken & bit]

        def make_move(self, bit):
            marks = self.mine | bit
            self.mine, self.theirs = self.theirs, marks
            for mask in self.through[bit]:
                if marks & mask == mask:
                    self.lost = True
                    break

        def unmake_move(self, bit):
            self.mine, self.theirs, self.lost = self.theirs ^ bit, self.mine, False

        def is_over(self):
            return self.lost or self.mine | self.theirs == self.full

        def scoring(self):
            return -100 if self.lost else 0

        def ttentry(self):
            return self.mine, self.theirs

    def value(rows, cols, k):
        search = Negamax(rows * cols, win_score=90, tt=TranspositionTable())
        search(Game(rows, cols, k))
        return round(search.alpha / 100)

    return value


def open_spiel():
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    def value(rows, cols, k):
        game = pyspiel.load_game("mnk", {"m": cols, "n": rows, "k": k})
        return round(alpha_beta_search(game, maximum_depth=rows * cols)[0])

    return value


SOLVERS = {"solve": ours, "easyAI": easy_ai, "OpenSpiel": open_spiel}


def timed(name, shape):
    """The value and the median time, each run in a new process. None if it takes too long."""
    times = []
    for _ in range(RUNS):
        command = [sys.executable, __file__, name, *map(str, shape)]
        try:
            output = subprocess.check_output(command, text=True, timeout=LIMIT + 2)
        except subprocess.TimeoutExpired:
            return None
        value, seconds = output.split()
        if value == "None":
            return None
        times.append(float(seconds))
    return int(value), median(times)


def compare():
    peers = f"easyAI {version('easyAI')}, OpenSpiel {version('open_spiel')}"
    print(f"Python {platform.python_version()}, {psutil.cpu_count()} cores, {peers}")
    print("| board, k | value | solve | easyAI | OpenSpiel | goal for solve | met |")
    print("|---|---|---|---|---|---|---|")
    gave_up = set()  # a peer that ran out of time on 5×4 is not tried on anything bigger
    for shape in [*SMALL, YARDSTICK, *MIDDLE, *LARGE]:
        results = {name: timed(name, shape) for name in SOLVERS if name not in gave_up}
        [value] = {result[0] for result in results.values() if result} or ["?"]  # they must agree
        times = {name: result[1] for name, result in results.items() if result}
        peer = min((times[name] for name in times if name != "solve"), default=LIMIT)
        if shape in SMALL:
            goal = peer / 2
        elif shape == YARDSTICK:
            goal, yardstick = peer / 1000, peer
        else:
            goal = yardstick * (5 if shape in LARGE else 1)
        shown = [
            readable(times[name])
            if name in times
            else f"over {LIMIT} s"
            if name in results
            else "–"
            for name in SOLVERS
        ]
        met = "yes" if times.get("solve", LIMIT) <= goal else "NO"
        row = ["{}×{}, {}".format(*shape), str(value), *shown, readable(goal), met]
        print(f"| {' | '.join(row)} |", flush=True)
        if shape == MIDDLE[0]:
            gave_up = set(SOLVERS) - {"solve", *times}


def readable(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


if __name__ == "__main__":
    if len(sys.argv) == 1:
        compare()
    else:
        solver = SOLVERS[sys.argv[1]]()  # imports are not timed
        start = time.perf_counter()
        result = solver(*map(int, sys.argv[2:]))
        print(result, time.perf_counter() - start)
