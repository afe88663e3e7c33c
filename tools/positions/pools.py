"""Generate candidate test positions for the bigger games, each tagged with its kinds."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import product
from random import Random
from typing import TypeVar

from tictactoe.board import other, place, winning_line
from tictactoe.exercises.bigger_games.moves import Duties
from tictactoe.exercises.bigger_games.required_moves import FOUR, WIN, Tactics
from tictactoe.notation.cells import EMPTY, Cells, O, X
from tictactoe.search.connect_four import COLUMNS, LINES_OF_FOUR, ROWS, landings

SIZE = ROWS * COLUMNS
Kinds = set[Hashable]
Position = TypeVar("Position")


def stages(tactics: Tactics, seed: int) -> Iterator[tuple[Cells, Cells, int]]:
    """Play one game, and yield the moves so far, the board and the side to move at each turn.

    The seed picks the style of play. Players who move at random end it early. Those who block but
    never win leave many threats standing, and those who give nothing away fill the board.
    """
    dice, moves, cells, me = Random(seed), Cells(), tactics.start.cells, X
    while EMPTY in cells:
        yield moves, cells, me
        free, wins = [*tactics.free(cells)], tactics.wins(cells, me)
        quiet = [cell for cell in free if cell not in wins]
        safe = [at for at in quiet if not tactics.wins(place(cells, at, me), other(me))]
        cell = dice.choice([free, quiet, safe or quiet][seed % 3] or free)
        if cell in wins:
            return
        moves, cells, me = (*moves, cell), place(cells, cell, me), other(me)


def kinds_of(duties: Duties, cells: Cells, me: int) -> Kinds:
    """Return tags for the situations that this position shows, such as a block on one line."""
    tactics, you = duties.tactics, other(me)
    duty, right = duties.duty_on(cells, me)
    free = [*tactics.free(cells)]
    if not duty or len(right) == len(free):
        return set()
    threats, side = tactics.wins(cells, you), me if duty == WIN else you
    lines = [line for line in tactics.partners[right[0]] if all(cells[at] == side for at in line)]
    kinds: Kinds = {(duty, me, "stage", cells.count(EMPTY) // 6), (duty, "threats", len(threats))}
    kinds.add((duty, "gaps", min(cells.count(EMPTY), 6)))
    if len(right) == 1:
        kinds.add((duty, "cell", right[0]))
        kinds.add((duty, "lines at once", len(lines), len({at for line in lines for at in line})))
        if len(lines) == 1:
            kinds.add((duty == WIN, frozenset({right[0], *lines[0]})))
    if duty != WIN and tactics.is_lost(cells, me, 2):
        kinds.add((duty, "lost anyway", me, len(threats), right[0] % tactics.start.cols))
    if duty == WIN:
        others = [place(cells, cell, me) for cell in free if cell not in right]
        later = sum(tactics.is_lost(after, you, 1) for after in others)
        blocks = [
            sum(all(cells[at] == you for at in each) for each in tactics.partners[cell])
            for cell in threats
            if cell not in right
        ]
        kinds |= {
            ("wins later", min(later, 3), me),
            ("lines in one block", max(blocks, default=0), me),
        }
    return kinds


def some_of_each_kind(
    positions: Iterable[tuple[Position, Kinds]], most: int
) -> dict[Position, Kinds]:
    counts: Counter[Hashable] = Counter()
    pool = {}
    for position, kinds in positions:
        if any(counts[kind] < most for kind in kinds):
            pool[position] = kinds
            counts.update(kinds)
    return pool


def boards_for_a_winner(games: int) -> Iterator[tuple[Cells, Kinds]]:
    """Yield Connect Four boards that are won, nearly won or open, each with its tags."""
    dice = Random(0)
    for four, mark in product([*LINES_OF_FOUR, *_false_lines()], (X, O)):
        winner = mark if four in LINES_OF_FOUR else EMPTY
        for fewest in (8, 30):
            yield _board_with(four, mark, dice, fewest), {(four, winner)}
    for _ in range(10):
        yield _board_with((), O, dice, SIZE), {"full"}
        yield _board_with((0, 1, 2, 3), O, dice, SIZE), {"full and won"}
    for seed in range(games):
        for _, cells, me in stages(FOUR, seed):
            yield cells, {("open", cells.count(EMPTY)), *_broken_runs(cells)}
            for cell in FOUR.wins(cells, me):
                won = place(cells, cell, me)
                lines = [line for line in LINES_OF_FOUR if winning_line(won, (line,))]
                yield won, {("won", me, tuple(b - a for a, b, *_ in lines))}


def _broken_runs(cells: Cells) -> Kinds:
    """Return the near misses on a board: four marks of one side in five cells, but not in a row."""
    fives = [
        (*one, two[-1]) for one in LINES_OF_FOUR for two in LINES_OF_FOUR if one[1:] == two[:3]
    ]
    runs = [(five[1] - five[0], [cells[at] for at in five]) for five in fives]
    return {(step, *run) for step, run in runs if run[0] and run.count(run[0]) == 4}


def _board_with(four: Cells, mark: int, dice: Random, fewest: int) -> Cells:
    """Return a random Connect Four board on which `mark` holds these cells and has just moved.

    No other line is complete.
    """
    while True:
        held = {at for cell in four for at in range(cell, SIZE, COLUMNS)}
        size = min(SIZE, max(len(held), fewest) + dice.randrange(4))
        while len(held) < size or len(held) % 2 != mark % 2:
            gaps = landings(tuple(int(at in held) for at in range(SIZE)))
            held.add(dice.choice([*gaps.values()]))
        others = dice.sample(sorted(held - {*four}), len(held) - len(four))
        theirs = others[: len(held) // 2]
        codes = dict.fromkeys(held, mark) | dict.fromkeys(theirs, other(mark))
        cells = tuple(codes.get(at, EMPTY) for at in range(SIZE))
        if not winning_line(cells, tuple(line for line in LINES_OF_FOUR if line != four)):
            return cells


def _false_lines() -> list[Cells]:
    """Return the sets of four cells that form a line only by wrapping round the board's edge."""
    found = set()
    for cell, (down, across) in product(range(SIZE), ((0, 1), (1, 0), (1, 1), (1, -1))):
        row, col = divmod(cell, COLUMNS)
        steps = [(row + n * down, col + n * across) for n in range(4)]
        found.add(tuple((r * COLUMNS + c) % SIZE for r, c in steps))
        found.add(tuple(r % ROWS * COLUMNS + c % COLUMNS for r, c in steps))
    return sorted(found - set(LINES_OF_FOUR))
