"""Run lesson 7's alpha-beta search, and record each step for a reader to watch."""

from collections.abc import Mapping
from dataclasses import dataclass

from tictactoe.board import other
from tictactoe.notation.cells import MARKS, Cells, X, listed, signed
from tictactoe.search.minimax import value
from tictactoe.search.tree import Tree, children, following


@dataclass(frozen=True)
class Step:
    """One step of an alpha-beta search: its node, its window, what is known and a sentence."""

    path: str
    alpha: int
    beta: int
    values: Mapping[str, str]  # what is known so far: a value, or a bound such as "≤ 0"
    cut: frozenset[str]
    sentence: str


def record_search(tree: Tree, first: int) -> list[Step]:
    """Run alpha-beta from the tree's root, and return the steps at nodes that are in the tree."""
    steps: list[Step] = []
    values: dict[str, str] = {}
    cut: set[str] = set()

    def note(path: str, alpha: int, beta: int, sentence: str) -> None:
        if path in tree:
            known = {at: label for at, label in values.items() if at in tree}
            steps.append(Step(path, alpha, beta, known, frozenset(cut), sentence))

    def search(path: str, cells: Cells, me: int, alpha: int, beta: int) -> int:
        moves, window = following(cells, me), (alpha, beta)
        if not moves:
            values[path] = signed(value(cells, me))
            note(path, alpha, beta, f"This game is over, with the value {values[path]}.")
            return value(cells, me)
        note(path, alpha, beta, f"{MARKS[me]} is to move here, and can play {listed(moves)}.")
        is_drawn = bool(children(tree, path))
        for number, (letter, after) in enumerate(moves.items(), start=1):
            found = search(path + letter, after, other(me), alpha, beta)
            told = f"Move {letter} gave {values[path + letter]}. " if is_drawn else ""
            if me == X and found > alpha:
                alpha, values[path] = found, f"≥ {signed(found)}"
                told += f"That is X's best so far, so alpha rises to {signed(found)}."
            elif me != X and found < beta:
                beta, values[path] = found, f"≤ {signed(found)}"
                told += f"That is O's best so far, so beta falls to {signed(found)}."
            else:
                told += f"That is no better for {MARKS[me]} than what it already has."
            untried = list(moves)[number:]
            if alpha >= beta or not untried:
                break
            if is_drawn:
                note(path, alpha, beta, told)
        result = alpha if me == X else beta
        # With every move's exact value in sight, a reader can see this node's too.
        in_sight = not untried and all(values[path + move][0] not in "≤≥" for move in moves)
        is_exact = in_sight and result == value(cells, me)
        values[path] = signed(result) if is_exact else _what_is_known(result, *window)
        if not is_drawn:
            told = f"The search of the folded nodes below gave {values[path]}."
        elif untried:
            cut.update(at for at in tree if at.startswith(tuple(path + move for move in untried)))
            told += f" Cut: {_why_cut(me, result)}, so the search skips {listed(untried, 'and')}."
        note(path, alpha, beta, told)
        return result

    search("", tree[""], first, -1, 1)
    return steps


def _what_is_known(result: int, alpha: int, beta: int) -> str:
    """Return a label for a node's alpha-beta result: its value, or a bound such as "≤ 0".

    At the edge of the window a result is only a bound, unless no value lies beyond it.
    """
    if -1 < result <= alpha:
        return f"≤ {signed(result)}"
    return f"≥ {signed(result)}" if beta <= result < 1 else signed(result)


def _why_cut(me: int, result: int) -> str:
    if result == (1 if me == X else -1):
        return f"{MARKS[me]} has found a win, and nothing is better"
    return f"{MARKS[other(me)]} can already do as well elsewhere and need never come here"
