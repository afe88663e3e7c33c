"""Try what lessons 9 to 12 say is better, or a cause, against the obvious alternative.

Run: python tests/benchmarks/claims.py LESSON [SEEDS]

It runs the lessons' own code, and prints a figure for each seed.
"""

import contextlib
import io
import random
import sys
from collections import Counter
from functools import cache, lru_cache, partial
from math import log, sqrt, tanh
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).parent.parent))

from readers import from_lesson, run_cell
from tree_searches import edited

from tictactoe.views import count_misses

SEEDS = range(1, 1 + (int(sys.argv[2]) if sys.argv[2:] else 5))
TOOLS = {each.__name__: each for each in (random, cache, lru_cache, log, sqrt, tanh, count_misses)}
PUZZLE, C, D, E = (2, 0, 0, 0, 0, 1, 0, 0, 0), 2, 3, 4
NAMES = {
    8: "cell_at line_from DIRECTIONS make_lines WIN score after empty_cells best look_ahead choose",
    9: "LINES VALUE_OF_WIN empty_cells after result TIC_TAC_TOE best playout estimate by_playouts",
    10: "LINES VALUE_OF_WIN empty_cells after result best value_of choose player_with self_play "
    "from_the_result history_of from_the_best_next",
    11: "LINES VALUE_OF_WIN turn empty_cells after next_boards result playout record pick share "
    "least_tried looks_best bonus balanced descend report new_tree grow by_tree by_flat",
    12: "make_lines SMALL LINES turn empty_cells after next_boards end_value tally value_of choose "
    "self_play target table_judge table_after counts weights_judge learn history_of pick search "
    "ask_the_judge open_leaf outcome",
}


def lesson(number, *edits):
    """Return the lesson's functions, without their own seeds, and with these edits."""
    text = from_lesson(number, NAMES[number]).replace("random.seed(1)", "pass")
    for right, wrong in edits:
        text = edited(right, wrong, text)
    return SimpleNamespace(**run_cell(text, **TOOLS))


def show(name, trial):
    figures = []
    for seed in SEEDS:
        random.seed(seed)
        with contextlib.redirect_stdout(io.StringIO()):
            figures.append(trial())
    print(f"{name}:", *figures, flush=True)


def misses_of(player):
    """`count_misses` seeds a player's chance in the same way each time, so this adds to that."""
    salt = random.random()

    def salted(board, me):
        random.seed(f"{salt} {board}")
        return player(board, me)

    return count_misses(salted)


def lesson_9():
    its = lesson(9)
    rules = its.TIC_TAC_TOE

    def average(*cells, board=PUZZLE):
        for number, cell in enumerate(cells):
            board = its.after(board, cell, 1 + number % 2)
        return round(its.estimate(board, 1 + len(cells) % 2, rules, 2000), 2)

    for name, cell in (("a side", 1), ("a corner", 0), ("the centre", 4)):
        show(f"average after {name}", partial(average, cell, board=[0] * 9))
    for name, cells in (("C", [C]), ("E", [E]), ("E, if O blocks", [E, D])):
        show(f"average on the puzzle after {name}", partial(average, *cells))
    for playouts in (1, 10, 100):
        player = partial(its.by_playouts, rules=rules, playouts=playouts)
        show(f"misses with {playouts} playouts", partial(misses_of, player))


def lesson_10():
    def trial(name, *edits, rate=None, exploring=0.5):
        its = lesson(10, *edits)
        learn = its.from_the_result(rate) if rate else its.from_the_best_next

        def misses():
            history = its.history_of(learn, exploring, 16_000)
            return "/".join(str(misses_of(its.player_with(history[n]))) for n in (4000, 16_000))

        show(f"misses after 4,000 and 16,000 games, {name}", misses)

    for rate in (0.02, 0.2, 0.5, 0.9):
        trial(f"from the result at {rate}", rate=rate)
    trial("from the best next")
    trial("the same, forwards", ("reversed(boards[:-1])", "boards[:-1]"))
    small_steps = "= 0.8 * value_of(board, table) + 0.2 * best(values, me)"
    trial("the same, at 0.2", ("] = best(values, me)", f"] {small_steps}"))
    trial("never exploring", exploring=0)
    trial("nor shuffling", ("random.shuffle(cells)", "pass"), exploring=0)
    trial("always exploring", exploring=1)
    unseen = (
        "random.choice([cell for cell in empty_cells(board) if result(b := after(board, cell, me)) "
        "is None and tuple(b) not in table] or empty_cells(board))"
    )
    trial("exploring unseen boards", ("random.choice(empty_cells(board))", unseen))


def lesson_11():
    its = lesson(11)

    def finds_the_favourite(appeal):
        def favourite():
            visits, totals = its.share(PUZZLE, appeal, 200)
            return max(its.next_boards(PUZZLE), key=lambda board: totals[board] / visits[board])

        return sum(favourite() == its.after(PUZZLE, E) for _ in range(500))

    for appeal in (its.least_tried, its.looks_best, its.balanced):
        name = f"E looks best in so many of 500 tries with 200 playouts, by {appeal.__name__}"
        show(name, partial(finds_the_favourite, appeal))
    for by in (its.by_flat, its.by_tree):
        name = f"{by.__name__} plays C in so many of 20 tries with 1,000"
        show(name, lambda by=by: sum(by(PUZZLE, 1000) == C for _ in range(20)))
    average = "totals.get(after(board, cell), -9) / visits.get(after(board, cell), 1)"
    by_average = lesson(11, ("visits.get(after(board, cell), 0)", average)).by_tree
    for rounds in (30, 100):
        for name, by in (("flat", its.by_flat), ("tree", its.by_tree), ("average", by_average)):
            player = partial(lambda by, n, board, me: by(tuple(board), n), by, rounds)
            show(f"misses with {rounds}, {name}", partial(misses_of, player))


def lesson_12():
    its, eighth = lesson(12), lesson(8)

    def judge_after(start, rate, games):
        return its.weights_judge(its.history_of(start, rate, games)[games])

    def misses(move):
        return misses_of(lambda board, me: move(tuple(board)))

    def on_3x3(games):
        judge, table = judge_after(its.SMALL, 0.02, games), its.table_after(its.SMALL, games)
        players = [partial(its.choose, judge=each) for each in (its.table_judge(table), judge)]
        players.append(lambda board: its.search(board, judge, its.ask_the_judge, 50, 1.4))
        return "/".join(str(misses(player)) for player in players)

    def seen_before(games):
        table = its.table_after(its.BIG, games)
        met = [b for _ in range(100) for b in its.self_play(its.BIG, its.table_judge(table))]
        return f"{sum(board in table for board in met) / len(met):.0%}"

    def threes():
        weights = its.history_of(its.BIG, 0.01, 300)[300]
        return f"{weights['my 3']:.2f}/{weights['your 3']:.2f}"

    for games in (300, 3000):
        show(f"misses of table, weights and search after {games}", partial(on_3x3, games))
        show(f"5×5 boards seen before, after {games}", partial(seen_before, games))
    found = its.weights_judge({"my 1": 0.01, "my 2": 0.06, "your 1": -0.02, "your 2": -0.5})
    show("misses of the weights found by trial", lambda: misses(partial(its.choose, judge=found)))
    show("my 3 and your 3", threes)
    lines = eighth.make_lines(5, 5, 4)

    def matches(player):
        judge, results = judge_after(its.BIG, 0.01, 300), []
        mine = partial(player, judge)
        for rival in (
            partial(its.choose, judge=judge),
            lambda board: eighth.choose(list(board), its.turn(board), lines),
        ):
            outcomes, spent = Counter(), {mine: [], rival: []}
            for _ in range(50):
                opening = random.choice(its.next_boards(random.choice(its.next_boards(its.BIG))))
                outcomes.update(its.outcome(opening, mine, rival, side, spent) for side in (1, 2))
            results.append("{won}-{drawn}-{lost}".format_map(outcomes))
        return "/".join(results)

    def two_ahead(judge, board):
        return its.choose(board, partial(its.target, judge=judge))

    print("Won-drawn-lost against the judge alone / against lesson 8's own code")
    show("the judge, two moves ahead", partial(matches, two_ahead))
    for at_leaf, rounds, curiosity in (
        (its.open_leaf, 30, 0.2),
        (its.open_leaf, 30, 1.4),
        (its.ask_the_judge, 100, 1.4),
        (its.ask_the_judge, 100, 0.2),
        (its.ask_the_judge, 330, 0.2),
    ):
        search = partial(its.search, at_leaf=at_leaf, rounds=rounds, curiosity=curiosity)
        name = f"{at_leaf.__name__}, {rounds} rounds, {curiosity}"
        show(name, partial(matches, lambda judge, board, search=search: search(board, judge)))


if __name__ == "__main__":
    {"9": lesson_9, "10": lesson_10, "11": lesson_11, "12": lesson_12}[sys.argv[1]]()
