"""Draw the top of a Monte Carlo search tree, from the reader's visits and totals."""

from collections.abc import Mapping, Sequence
from math import isfinite
from numbers import Real
from typing import Any

from tictactoe.board import Board, empty_cells
from tictactoe.errors import InputError, brief
from tictactoe.notation.cells import LETTERS
from tictactoe.notation.text import as_marks
from tictactoe.views.figures.picture import Picture
from tictactoe.views.figures.trees import MOST_LEAVES, Node, tree_picture

MOST_MOVES_DEEP = 3


def visits_picture(
    root: Board,
    visits: Mapping[Any, int],
    totals: Mapping[Any, float],
    latest: Sequence[Board] = (),
) -> Picture:
    """Draw the boards that a search has visited most, and mark the path of its latest round."""
    if not isinstance(visits, Mapping) or not isinstance(totals, Mapping):
        raise InputError("draw_visits needs a board and two dictionaries: the visits and totals.")
    for key in visits:
        if not isinstance(key, tuple | Board) or len(key) != 9:
            raise InputError(f"Each key has to be a tuple of nine codes, and one is {brief(key)}.")
    known = _known_below(root, visits)
    if not known:
        raise InputError(f"Neither {as_marks(root)} nor any board after it has been visited yet.")
    for each in known:
        if not all(_is_a_number(numbers.get(tuple(each))) for numbers in (visits, totals)):
            raise InputError(f"{as_marks(each)} needs a number in both visits and totals.")
    tries = {each: visits[tuple(each)] for each in known}
    drawn = _most_visited(root, tries, latest)
    line = _most_visited_line(drawn, tries)
    nodes = {}
    for path, each in sorted(drawn.items()):
        count = tries.get(each, 0)
        average = f"{totals[tuple(each)] / count:+.2f}".replace("-", "−") if count else ""
        label = f"{count:,}" if count else ""
        nodes[path] = Node(
            each,
            each.turn,
            label,
            is_bold=line.startswith(path),
            is_current=each in latest,
            note=average,
        )
    footer = "Under each board: its average, and its visits in bold.\n"
    if hidden := len(known - set(drawn.values())):
        footer += f"Less visited or deeper boards that are not drawn: {hidden:,}."
    return tree_picture(nodes, footer.strip())


def _is_a_number(thing: object) -> bool:
    return isinstance(thing, Real) and isfinite(thing)


def _following(board: Board) -> dict[str, Board]:
    return {} if board.is_over else {LETTERS[at]: board.play(at) for at in empty_cells(board)}


def _known_below(root: Board, visits: Mapping[Any, int]) -> set[Board]:
    known = {root} if visits.get(tuple(root)) else set()
    level = {root}
    while level:
        following = {after for board in level for after in _following(board).values()}
        level = {board for board in following if visits.get(tuple(board))}
        known |= level
    return known


def _most_visited(
    root: Board, tries: Mapping[Board, int], latest: Sequence[Board]
) -> dict[str, Board]:
    """Choose the boards to draw, until the picture is full.

    Every first move comes first, then the latest round's path, then the most visited boards.
    """
    drawn = {"": root}
    while True:
        waiting = {
            path + letter: after
            for path, board in drawn.items()
            for letter, after in _following(board).items()
            if after in tries and after not in drawn.values() and len(path) < MOST_MOVES_DEEP
        }
        if not waiting:
            return drawn
        path = max(
            waiting,
            key=lambda path: (len(path) == 1, waiting[path] in latest, tries[waiting[path]]),
        )
        paths = {*drawn, path}
        if len(paths - {each[:-1] for each in paths}) > MOST_LEAVES:
            return drawn
        drawn[path] = waiting[path]


def _most_visited_line(drawn: Mapping[str, Board], tries: Mapping[Board, int]) -> str:
    """Return the letters of the path that follows the most visited move at each level.

    It ends where no one move has the most visits, or that move is not drawn.
    """
    line = ""
    while True:
        counts = {move: tries.get(after, 0) for move, after in _following(drawn[line]).items()}
        most = [move for move in counts if counts[move] == max(counts.values())]
        if len(most) != 1 or line + most[0] not in drawn:
            return line
        line += most[0]
