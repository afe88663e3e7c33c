"""Arrange the recursive calls of a recording as a tree, which for a search is a game tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType

from tictactoe.calls.own_code import recursive
from tictactoe.calls.tracer import RecordedCall, Recording
from tictactoe.notation.cells import EMPTY


@dataclass(frozen=True, eq=False)
class Branch:
    """A node of a call tree: one recorded call, with the recursive calls that it made."""

    call: RecordedCall
    below: list["Branch"]
    is_search: bool  # False for a player at the top, which only starts the search

    def walk(self) -> Iterator["Branch"]:
        yield self
        for branch in self.below:
            yield from branch.walk()


def call_tree(recording: Recording) -> Branch | None:
    """Return the tree of a recording's recursive calls, or None if there was no recursion."""
    searches = recursive((call.caller.code, call.code) for call in recording.calls if call.caller)
    if not searches:
        return None
    top = recording.calls[0]
    tree = Branch(top, _branches(top, searches), top.code in searches)
    if not tree.is_search and len(tree.below) == 1 and tree.below[0].call.board == top.board:
        return tree.below[0]  # the top only handed its board on
    return tree


def _branches(parent: RecordedCall, searches: set[CodeType]) -> list[Branch]:
    found = []
    for call in parent.calls:
        below = _branches(call, searches)
        is_a_helper = call.board and call.board == parent.board and call.code is not parent.code
        if call.code not in searches or (is_a_helper and parent.code in searches):
            found += below
        else:
            found.append(Branch(call, below, is_search=True))
    return found


def move_between(parent: Branch, child: Branch) -> tuple[int, int] | None:
    """Return the cell and the mark that the child's board adds to its parent's.

    Return None unless the two boards differ by exactly one new mark.
    """
    before, after = parent.call.board, child.call.board
    if not (before and after):
        return None
    changed = [cell for cell in range(9) if before[cell] != after[cell]]
    if len(changed) != 1 or before[changed[0]] != EMPTY:
        return None
    return changed[0], after[changed[0]]


def is_a_game_tree(tree: Branch) -> bool:
    """Tell whether the calls under each node are different single moves by one side."""
    for branch in tree.walk():
        moves = [move_between(branch, child) for child in branch.below]
        marks = dict(move for move in moves if move)
        if not branch.call.board or len(marks) < len(moves) or len(set(marks.values())) > 1:
            return False
    return True
