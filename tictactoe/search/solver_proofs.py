"""Prove without searching that a side can no longer win, by counting or by pairing cells."""

from itertools import combinations

from tictactoe.search.solver_moves import Needs, cells_in

ONE = 1 << 100  # danger is counted in whole numbers, so that nothing is rounded


def cannot_win(needs: Needs, its_turn: bool) -> bool:
    """Tell whether a quick proof shows that this side cannot win. False means only "unknown"."""
    # Erdős and Selfridge's count, from lesson 8: a line that lacks n cells weighs 1 / 2**n.
    danger = sum([ONE >> need.bit_count() for need in needs])
    if not its_turn:
        return danger < ONE
    return danger < ONE // 2 or _can_be_paired(needs)


def _can_be_paired(needs: Needs) -> bool:
    """Tell whether there are disjoint pairs of cells, with a whole pair in every live line.

    The defender then answers each cell with its partner, and so gets a mark in every line. The
    choice is greedy: it may miss a pairing, but one that it finds is real.
    """
    while needs:
        tightest = min(needs, key=int.bit_count)
        cells = cells_in(tightest)[:6]  # in a long line, a few are choice enough
        if len(cells) < 2:
            return False
        crossing = [need for need in needs if need & tightest]
        best_gain, best_pair = -len(needs), 0
        for one, two in combinations(cells, 2):
            pair, gain = 1 << one | 1 << two, 0
            for need in crossing:
                # A line that holds the pair is settled, and one with half of it has less room.
                if need & pair:
                    gain += 2 if need & pair == pair else -1
            if gain > best_gain:
                best_gain, best_pair = gain, pair
        needs = [need & ~best_pair for need in needs if need & best_pair != best_pair]
    return True
