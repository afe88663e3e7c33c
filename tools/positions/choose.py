"""Choose test positions for 5×5 and Connect Four, by how many wrong players they expose.

Run `python tools/positions/choose.py`, or name some of connect_four, five_by_five and four_winner
after it. It takes about ten minutes, and writes into tictactoe/exercises/bigger_games.
"""

import ast
import sys
import tomllib
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from pools import Kinds, boards_for_a_winner, kinds_of, some_of_each_kind, stages

from tictactoe.calls.guard.guarded_calls import guarding
from tictactoe.calls.guard.limits import TimeLimit
from tictactoe.calls.replies import Case, reply_to
from tictactoe.diagnosis.edits import Edit, Vocabulary, edited, edits_of
from tictactoe.exercises import bigger_games
from tictactoe.exercises.bigger_games import connect_four, five_by_five, four_winner
from tictactoe.exercises.bigger_games.matches import FIRST_FEW
from tictactoe.exercises.bigger_games.moves import Duties
from tictactoe.notation.cells import EMPTY, O, X
from tictactoe.players.move import Function

DESIGNS = tomllib.loads(Path(__file__).with_name("right_players.toml").read_text("utf-8"))
NAMES = {"EMPTY": EMPTY, "X": X, "O": O}
EDITS = 400  # of each design
HITS_WANTED = 4  # for each wrong player, so that another like it is caught too
ENOUGH_HITS = 30  # to choose those from
QUICKLY = TimeLimit(0, -2.7)  # a right answer takes a hundredth of this


def wrong_players(task: str) -> Iterator[Function]:
    """Yield mutants of a task's right players, each with one small edit.

    Some are still right, and no position exposes those.
    """
    for text in DESIGNS[task]:
        tree, edits = ast.parse(text), list[Edit]()
        for number, function in enumerate(tree.body):
            if isinstance(function, ast.FunctionDef):
                inputs = [each.arg for each in function.args.args]
                names = [n for n in ast.walk(function) if isinstance(n, ast.Name)]
                variables = {*inputs, *(n.id for n in names if isinstance(n.ctx, ast.Store))}
                words = Vocabulary(inputs, sorted(variables), NAMES, {}, [])
                edits += edits_of(function, words, ("body", number))
        dice = Random(0)
        for edit in sorted(edits, key=lambda edit: (edit.rank + 1) * dice.random())[:EDITS]:
            code = compile(edited(tree, edit.path, edit.new), "<edited>", "exec")
            defined: dict[str, Any] = dict(NAMES)
            if not reply_to(partial(exec, code, defined), Case(), QUICKLY).error:
                yield defined[task]


def exposing(player: Function, cases: Mapping[str, Case]) -> list[str]:
    """Return the positions on which a player is wrong, or none if it has to be stopped."""
    hits = []
    for text, case in cases.items():
        reply = reply_to(player, case, QUICKLY)
        if reply.error or reply.result not in case.right:
            hits.append(text)
        if reply.was_stopped or len(hits) == ENOUGH_HITS:
            return [] if reply.was_stopped else hits
    return hits


def chosen(task: str, pool: Mapping[str, Kinds], case_of: Callable[[str], Case]) -> list[str]:
    """Pick a small set of test positions from the pool, on which every buggy player fails.

    Each buggy player must fail on several, and each tag in the pool must be covered at least once.
    """
    cases = {text: case_of(text) for text in Random(0).sample(sorted(pool), len(pool))}
    covers = {text: set(kinds) for text, kinds in pool.items()}
    wanted: Counter[Hashable] = Counter({kind: 1 for kinds in pool.values() for kind in kinds})
    with guarding():
        for number, player in enumerate(wrong_players(task)):
            for text in exposing(player, cases):
                covers[text].add(number)
                wanted[number] = min(wanted[number] + 1, HITS_WANTED)
    exposed = sum(isinstance(each, int) for each in wanted)
    found: list[str] = []
    while wanted := +wanted:
        found.append(max(covers, key=lambda text: (len(covers[text] & wanted.keys()), -len(text))))
        wanted.subtract(covers.pop(found[-1]))
    print(f"{task}: {len(found)} of {len(pool)} positions expose {exposed} wrong players")
    return found


def games_for(task: str, duties: Duties) -> list[str]:
    """Return the test positions for a player of a bigger game, each as the moves that reach it."""

    def as_text(moves: Sequence[int]) -> str:
        return " ".join(map(str, moves))

    every = [stage for seed in range(900) for stage in stages(duties.tactics, seed)]
    with_kinds = ((as_text(moves), kinds_of(duties, cells, me)) for moves, cells, me in every)
    found = chosen(
        task, some_of_each_kind(with_kinds, 12), lambda text: duties.case(duties.game_of(text))
    )
    # With no duty, the first few can only show an error or a move that is not legal.
    calm = {len(moves): moves for moves, cells, me in every if not duties.duty_on(cells, me)[0]}
    first = [as_text(calm[length]) for length in [0, 1, *sorted(calm)[2 - FIRST_FEW :]]]
    return first + sorted(found, key=len)


def boards() -> list[str]:
    """Return the boards that will test four_winner, each as a string of 42 codes."""
    with_kinds = (("".join(map(str, cells)), kinds) for cells, kinds in boards_for_a_winner(900))
    pool = some_of_each_kind(with_kinds, 6)
    found = chosen("four_winner", pool, lambda text: four_winner.case_of(tuple(map(int, text))))
    return sorted(found, key=lambda text: -text.count("0"))


CHOOSERS: dict[str, Callable[[], list[str]]] = {
    "connect_four": partial(games_for, "connect_four", connect_four.DUTIES),
    "five_by_five": partial(games_for, "bigger", five_by_five.DUTIES),
    "four_winner": boards,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or CHOOSERS:
        path = Path(bigger_games.__file__).with_name(f"{name}.txt")
        path.write_text("".join(f"{line}\n" for line in CHOOSERS[name]()), "utf-8", newline="\n")
