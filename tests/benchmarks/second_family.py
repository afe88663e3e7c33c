"""How many wrong players do the bigger games' positions catch?

Run: python tests/benchmarks/second_family.py [TASK ...]

The players in second_family.toml are model-written, and took no part in choosing the positions.
Each right one is changed at every token that slips.py can change. Whatever the check passes is
then tried on a large sample from other games, against an oracle that is written here.
"""

import sys
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parent.parent))

from readers import run_cell
from slips import slips_in

from tictactoe.calls.guard.guarded_calls import guarding
from tictactoe.calls.guard.limits import TimeLimit
from tictactoe.calls.replies import Case, reply_to
from tictactoe.judging.verdict import Explanation, verdict_of
from tictactoe.views import check_exercise

PLAYERS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["player"]
SAMPLE = 10_000


@cache
def lines(rows, cols):
    return [
        [(row + n * down) * cols + col + n * across for n in range(4)]
        for row in range(rows)
        for col in range(cols)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        if row + 3 * down < rows and 0 <= col + 3 * across < cols
    ]


@cache
def through(size, cell):
    return [line for line in (lines(6, 7) if size == 42 else lines(5, 5)) if cell in line]


def free(board):
    gaps = [at for at, code in enumerate(board) if not code]
    return [at for at in gaps if len(board) == 25 or at >= 35 or board[at + 7]]


def put(board, cell, me):
    return [*board[:cell], me, *board[cell + 1 :]]


def wins(board, me):
    return [
        cell
        for cell in free(board)
        if any([board[at] for at in line].count(me) == 3 for line in through(len(board), cell))
    ]


def right_columns(board, me):
    def forces(after):
        replies = free(after)
        return replies and all(wins(put(after, reply, 3 - me), me) for reply in replies)

    safe = [cell for cell in free(board) if not wins(put(board, cell, me), 3 - me)]
    cells = wins(board, me) or [cell for cell in safe if forces(put(board, cell, me))]
    return [cell % 7 for cell in cells or safe or free(board)]


def positions(size):
    """From games in which each move is, by chance, careful or random. The last is finished."""
    dice = Random(2026)
    while True:
        board, me, care = [0] * size, 1, dice.random()
        while free(board):
            yield board, me, None
            cell = dice.choice((dice.random() < care and wins(board, 3 - me)) or free(board))
            has_won, board = cell in wins(board, me), put(board, cell, me)
            if has_won:
                yield board, 3 - me, me
                break
            me = 3 - me


@cache
def sample(task):
    cases = []
    for board, me, winner in positions(25 if task == "bigger" else 42):
        if task == "four_winner":
            cases.append(Case((board,), [winner]))
        elif task == "connect_four" and not winner:
            cases.append(Case((board, me), right_columns(board, me)))
        elif not winner:
            right = wins(board, me) or wins(board, 3 - me) or free(board)
            cases.append(Case((board, me, lines(5, 5)), right))
        if len(cases) == SAMPLE:
            return cases


def faults(task, function):
    with guarding():
        replies = (reply_to(function, case, TimeLimit()) for case in sample(task))
        return sum(bool(reply.error) or reply.result not in reply.case.right for reply in replies)


def outcome(task, text):
    defined = reply_to(lambda: bool(run_cell(text)), Case(), TimeLimit())
    if defined.error:
        return "the cell fails"
    function, verdicts = run_cell(text)[task], []

    def unexplained(verdict, explain):
        verdicts.append(verdict)
        return verdict_of(verdict, Explanation())

    with patch("tictactoe.exercises.tasks.exercise.explained", unexplained):
        result = check_exercise("own-" + task.replace("_", "-"), function)
    if not result.passed and any(reply.case.board for reply in verdicts[0].wrong):
        return "caught"
    if count := faults(task, function):
        print(f"  {'passed' if result else 'lost the match'}, with {count} faults", file=sys.stderr)
        return "missed" if result.passed else "caught"
    return "no fault" if result.passed else "only weak"


if __name__ == "__main__":
    print("| task | right, and passed | break a duty | refused |\n|---|---|---|---|")
    for task in sys.argv[1:] or ["four_winner", "connect_four", "bigger"]:
        dice, mine = Random(0), [each for each in PLAYERS if each["task"] == task]
        right = [each["code"] for each in mine if each["right"]]
        wrong = [each["code"] for each in mine if not each["right"]]
        wrong += [dice.choice(texts) for text in right for _, texts in slips_in(text)]
        passed = sum(outcome(task, text) == "no fault" for text in right)
        tally = Counter(outcome(task, text) for text in wrong)
        broken = tally["caught"] + tally["missed"]
        refused = f"{tally['caught']} ({tally['caught'] / broken:.1%})"
        print(f"| `{task}` | {passed} of {len(right)} | {broken} | {refused} |", flush=True)
