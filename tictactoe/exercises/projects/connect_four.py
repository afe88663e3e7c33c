"""Connect Four's three tasks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

from tictactoe.board import other, place, winning_line
from tictactoe.display.board_html import grid_exhibit
from tictactoe.display.panel import Part
from tictactoe.errors import brief
from tictactoe.exercises.marking.cases import Attempt, Case, Standard
from tictactoe.exercises.marking.kinds import OnCases
from tictactoe.exercises.marking.matches import Match, any_of, random_game, wins_for
from tictactoe.game import CONNECT_FOUR, Game
from tictactoe.notation.cells import MARKS, Cells, O, X, is_whole_number, listed
from tictactoe.players.move import Move
from tictactoe.search.connect_four import COLUMNS, LINES_OF_FOUR, ROWS, landings

SIZE = ROWS * COLUMNS
WINS, FORCES = "can win now", "can force a win in two moves"
DEFENDS = "can keep the other side from winning at once"


def _drops() -> Iterator[Case]:
    for seed in range(12):
        for game in random_game(CONNECT_FOUR, seed):
            for (column, cell), mark in product(game.choices.items(), (X, O)):
                wanted = list(place(game.cells, cell, mark))
                caption = f"The mark should come to rest at index {cell}."
                yield Case((list(game.cells), column, mark), [wanted], game.cells, caption, COLUMNS)


def _explain_drop(attempt: Attempt) -> list[Part]:
    result = attempt.result
    if isinstance(result, list | tuple) and len(result) != SIZE:
        return [f"It returned a list of {len(result)}, and a board has {SIZE} codes."]
    if isinstance(result, list) and all(is_whole_number(c) and 0 <= c <= 2 for c in result):
        return ["It returned this board:", grid_exhibit(tuple(result), COLUMNS)]
    return [f"It returned {brief(result)}, and should return a new list of {SIZE} codes."]


def _is_the_new_list(attempt: Attempt) -> bool:
    return attempt.result in attempt.case.right


def _board_with(four: Cells, mark: int, dice: Random, fewest: int = 8) -> Cells:
    """The mark's side has just moved. It holds these cells, and no other line is made."""
    while True:
        held = {at for cell in four for at in range(cell, SIZE, COLUMNS)}
        size = min(SIZE, max(len(held), fewest) + dice.randrange(4))
        while len(held) < size or len(held) % 2 != mark % 2:
            gaps = landings(tuple(int(at in held) for at in range(SIZE)))
            held.add(any_of([*gaps.values()], dice))
        others = dice.sample(sorted(held - {*four}), len(held) - len(four))
        theirs = others[: len(held) // 2]
        cells = tuple(other(mark) if at in theirs else mark * (at in held) for at in range(SIZE))
        if not winning_line(cells, tuple(line for line in LINES_OF_FOUR if line != four)):
            return cells


def _false_lines() -> list[Cells]:
    """Four cells that are in line only if you run off one edge, and come back at another."""
    found = set()
    for cell, (down, across) in product(range(SIZE), ((0, 1), (1, 0), (1, 1), (1, -1))):
        row, col = divmod(cell, COLUMNS)
        steps = [(row + n * down, col + n * across) for n in range(4)]
        found.add(tuple((r * COLUMNS + c) % SIZE for r, c in steps))
        found.add(tuple(r % ROWS * COLUMNS + c % COLUMNS for r, c in steps))
    return sorted(found - set(LINES_OF_FOUR))


@cache
def _winners() -> list[Case]:
    dice = Random(0)

    def case(cells: Cells, winner: int | None, caption: str = "") -> Case:
        return Case((list(cells),), [winner], cells, caption, COLUMNS)

    def holding(four: Cells, mark: int, fewest: int = 8) -> Case:
        cells = _board_with(four, mark, dice, fewest)
        said = f"{MARKS[mark]} holds {listed(map(str, four), 'and')}"
        if four in LINES_OF_FOUR:
            return case(cells, mark, f"{said}.")
        return case(cells, None, f"{said}, which run off an edge, and so are no line.")

    return [
        case(CONNECT_FOUR.cells, None),
        *(holding(four, mark) for four in LINES_OF_FOUR[::-1] for mark in (X, O)),
        *(holding(four, any_of((X, O), dice)) for four in _false_lines()),
        *(case(game.cells, None) for seed in range(8) for game in random_game(CONNECT_FOUR, seed)),
        case(_board_with((), O, dice, SIZE), None),
        holding((0, 1, 2, 3), O, SIZE),
    ]


def _duty(game: Game) -> tuple[str, list[int]]:
    """What the side to move has to do, if anything, and the cells that do it."""
    me, cells = game.turn, list(game.choices.values())
    if wins := wins_for(game, me):
        return WINS, wins
    after = {cell: game.after(Move(cell)) for cell in cells}
    safe = [cell for cell in cells if not wins_for(after[cell], other(me))]

    def is_a_trap(trap: Game) -> bool:
        replies = trap.choices.values()
        return bool(replies) and all(wins_for(trap.after(Move(at)), me) for at in replies)

    if traps := [cell for cell in safe if is_a_trap(after[cell])]:
        return FORCES, traps
    return (DEFENDS, safe) if 0 < len(safe) < len(cells) else ("", cells)


def _case(game: Game) -> Case:
    duty, cells = _duty(game)
    caption = f"{MARKS[game.turn]} is to move{f', and {duty}' if duty else ''}."
    columns = [cell % COLUMNS for cell in cells]
    return Case((list(game.cells), game.turn), columns, game.cells, caption, COLUMNS, game)


@cache
def _tests() -> list[Game]:
    """From random games, thirty positions for each duty and with a full column. Then endings."""
    found: dict[object, list[Game]] = {kind: [] for kind in (WINS, DEFENDS, FORCES, "full")}
    for seed in range(100):
        firsts: dict[object, Game] = {}
        for game in random_game(CONNECT_FOUR, seed):
            firsts.setdefault(_duty(game)[0] or ("full" * (len(game.choices) < COLUMNS)), game)
        for kind in found.keys() & firsts.keys():
            found[kind].append(firsts[kind])
    dice = Random(0)
    crowded = [(_board_with((), mark, dice, SIZE - 4), other(mark)) for mark in (X, O) * 15]
    endings = [replace(CONNECT_FOUR, start=cells, first=me) for cells, me in crowded]
    tests = [game for games in found.values() for game in games[:30]] + endings
    return [game for game in tests if not game.is_over]


drop = OnCases(_drops, Standard(_is_the_new_list, _explain_drop))
four_winner = OnCases(_winners)
player = Match(CONNECT_FOUR, _case, _tests)
