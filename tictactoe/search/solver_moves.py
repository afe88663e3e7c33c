"""The m×n solver's bitboard form of a position, and its choice of moves to try.

A set of cells is a bitboard: a number in which bit n is 1 if cell n is in the set. So `a & b` is
the cells in both, `a | b` the cells in either, and `a & ~b` those in a but not in b.

A side's needs are one bitboard for each line that it can still complete: the cells that it lacks.
Dead lines, and cells that lie only in dead lines, are simply not there.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from tictactoe.board import Line, other
from tictactoe.notation.cells import EMPTY, Cells

Needs = list[int]


def needs_of(cells: Cells, lines: tuple[Line, ...], side: int) -> Needs:
    """Return a bitboard of the empty cells in each line that this side can still complete."""
    alive = [line for line in lines if other(side) not in [cells[cell] for cell in line]]
    return [sum(1 << cell for cell in line if cells[cell] == EMPTY) for line in alive]


@lru_cache(maxsize=50_000)
def cells_in(bitboard: int) -> tuple[int, ...]:
    return tuple(cell for cell in range(bitboard.bit_length()) if bitboard >> cell & 1)


def gaps(needs: Needs) -> int:
    """Return a bitboard of the cells that win at once."""
    return sum({need for need in needs if need.bit_count() == 1})


def forks(needs: Needs) -> int:
    """Return a bitboard of the cells that make two threats at once."""
    once = twice = 0
    for need in {need for need in needs if need.bit_count() == 2}:
        twice |= once & need
        once |= need
    return twice


def worth_trying(mine: Needs, theirs: Needs) -> Iterator[int]:
    """Yield the moves that are worth searching, the most promising first.

    If any move works, one of these does.
    """
    if threats := gaps(theirs):
        if threats.bit_count() == 1:  # against two, nothing helps
            yield from cells_in(threats)
        return

    promise: dict[int, float] = defaultdict(float)
    companions: dict[int, int] = {}  # the cells that are in every live line through this one
    for need in mine + theirs:
        cells = cells_in(need)
        weight = 0.5 ** len(cells)
        for cell in cells:
            promise[cell] += weight
            companions[cell] = companions.get(cell, need) & need

    allowed, offered = _fork_defences(mine, theirs), 0
    for cell in sorted(promise, key=promise.__getitem__, reverse=True):
        # A companion does all that this cell does, so there is no need to try both.
        if allowed >> cell & 1 and not companions[cell] & offered:
            offered |= 1 << cell
            yield cell


def _fork_defences(mine: Needs, theirs: Needs) -> int:
    """Return a bitboard of the moves that spoil all the opponent's forks, or make a threat."""
    allowed = -1  # every bit set
    for cell in cells_in(forks(theirs)):
        prongs = list({need for need in theirs if need.bit_count() == 2 and need >> cell & 1})
        allowed &= prongs[0] | prongs[1] if len(prongs) == 2 else 1 << cell
    if allowed != -1:
        for need in mine:
            if need.bit_count() == 2:
                allowed |= need
    return allowed
