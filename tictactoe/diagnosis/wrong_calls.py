"""In the reader's own search, the smallest board on which a call went wrong."""

import ast
from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from tictactoe.board import empty_cells, other, winning_line
from tictactoe.calls.call_tree import Branch, movers
from tictactoe.calls.source import definition
from tictactoe.calls.tracer import Invocation
from tictactoe.notation.cells import EMPTY, O, X
from tictactoe.players.adapter import NAMES_FOR_ME
from tictactoe.search.minimax import value

SIDE_NAMES = {*NAMES_FOR_ME, "colour", "color", "top", "root"}


class View(Enum):
    """Whom a high value favours. The player at the top is X or O."""

    X = auto()
    O = auto()
    MOVER = auto()
    LAST_MOVER = auto()


@dataclass(frozen=True)
class WrongCall:
    call: Invocation
    mover: int
    value: int  # the true one: 1 if X wins, 0 for a draw, -1 if O wins
    view: View | None  # None if its finished games leave that open
    moves_twice: bool = False  # that is the fault, and not its value


@dataclass(frozen=True)
class _Claim:
    branch: Branch
    number: float
    mover: int
    value: int

    @property
    def is_finished(self) -> bool:
        return _is_over(self.branch)

    def truth(self, view: View) -> int:
        sides = {View.X: X, View.O: O, View.MOVER: self.mover, View.LAST_MOVER: other(self.mover)}
        return self.value if sides[view] == X else -self.value


def wrong_call(tree: Branch) -> WrongCall | None:
    """None unless the record shows it beyond doubt."""
    to_move = movers(tree)
    if to_move is None or not _chooses(tree):
        return None
    twice = [c for b in tree.walk() for c in b.below if c.below and to_move[c] == to_move[b]]
    if twice:
        smallest = min(twice, key=_size)
        return WrongCall(smallest.call, to_move[smallest], 0, None, moves_twice=True)

    # A search may return a value and a move together, in either order.
    readings = [_claims(tree, to_move, place) for place in (0, -1)]
    options = [(claims, view) for claims in readings for view in View if claims]
    if not options or any(_in_order(claims, view) for claims, view in options):
        return None

    # The finished games show which view was meant. Where they leave several, all must agree.
    faults = [(_faults(claims, view), view) for claims, view in options]
    fewest = min(sum(claim.is_finished for claim in wrong) for wrong, _ in faults)
    likely = [pair for pair in faults if sum(claim.is_finished for claim in pair[0]) == fewest]
    wrong, view = min(likely, key=lambda pair: len(pair[0]))
    agreed = set.intersection(*({claim.branch for claim in each} for each, _ in likely))
    certain = [claim for claim in wrong if claim.branch in agreed]
    if not certain:
        return None
    claim = min(certain, key=lambda claim: _size(claim.branch))
    is_plain = {each for _, each in likely} == {view}
    return WrongCall(claim.branch.call, claim.mover, claim.value, view if is_plain else None)


def _size(branch: Branch) -> int:
    return (branch.call.board or ()).count(EMPTY)


def _is_over(branch: Branch) -> bool:
    return _size(branch) == 0 or bool(winning_line(branch.call.board or ()))


def _chooses(tree: Branch) -> bool:
    """Does it pick the best of its results? One that adds them up is counting something."""
    searches = {branch.call.code for branch in tree.walk() if branch.is_search}
    pieces = [piece for piece in map(definition, searches) if piece]
    nodes = [node for piece in pieces for node in ast.walk(piece.node)]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    compares = any(isinstance(node, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for node in nodes)
    picks = compares or bool({"max", "min", "BEST"} & names)
    return picks and not any(map(_adds_up, tree.walk()))


def _adds_up(branch: Branch) -> bool:
    own, below = _number(branch, 0), [_number(child, 0) for child in branch.below]
    known = [number for number in below if number is not None]
    if own is None or not known or not branch.is_search or len(known) < len(below):
        return False
    return min(known) > 0 and len(known) > 1 and own == sum(known) and abs(own) != float("inf")


def _number(branch: Branch, place: int) -> float | None:
    result = branch.call.result.plain if branch.call.result else None
    if isinstance(result, tuple) and len(result) == 2:
        result = result[place]
    return result if isinstance(result, int | float) and not isinstance(result, bool) else None


def _claims(tree: Branch, to_move: dict[Branch, int], place: int) -> list[_Claim]:
    """The results that are meant as the true values of their boards."""
    limits = _limiting_inputs(tree)
    claims = []

    def visit(branch: Branch) -> bool:
        are_exact = [visit(child) for child in branch.below]
        number, board = _number(branch, place), branch.call.board
        if number is None or board is None or not branch.is_search:
            return False
        if limits:  # a depth or a window: it may have stopped short, or given only a bound
            given = [
                branch.call.inputs[name].plain for name in limits if name in branch.call.inputs
            ]
            saw_all = len(are_exact) == _size(branch) and all(are_exact)
            may_be_a_bound = len(limits) > 1 and (number in given or -number in given)
            if may_be_a_bound or not (_is_over(branch) or saw_all):
                return False
            if branch is tree and number in empty_cells(board):
                return False  # at depth 0 it may return the move
        claims.append(_Claim(branch, number, to_move[branch], value(board, to_move[branch])))
        return True

    visit(tree)
    return claims


def _limiting_inputs(tree: Branch) -> list[str]:
    """The inputs that may be a depth, an alpha or a beta: numbers that do not name a side."""
    seen: dict[str, set[object]] = defaultdict(set)
    for branch in tree.walk():
        for name, given in branch.call.inputs.items():
            if branch.is_search and type(given.plain) in (int, float, tuple):
                seen[name].add(given.plain)
    limits = []
    for name, values in seen.items():
        is_named_as_a_limit = name in ("alpha", "beta", "a", "b") or "depth" in name
        is_a_side = name in SIDE_NAMES or (values <= {X, O} and not is_named_as_a_limit)
        if not is_a_side:
            limits.append(name)
    return limits


def _in_order(claims: list[_Claim], view: View) -> bool:
    """At any scale, a search is right if losses come below draws, and draws below wins."""
    results = sorted(claims, key=lambda claim: (claim.number, -claim.truth(view)))
    return all(low.truth(view) <= high.truth(view) for low, high in pairwise(results))


def _faults(claims: list[_Claim], view: View) -> list[_Claim]:
    finished = [claim for claim in claims if claim.is_finished]
    draws = {claim.number for claim in finished if claim.value == 0}
    zero = draws.pop() if len(draws) == 1 and _in_order(finished, view) else 0
    return [c for c in claims if (c.number > zero) - (c.number < zero) != c.truth(view)]
