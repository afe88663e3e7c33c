"""Work out the horizontal positions of a tree's nodes, for game trees and structure charts."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

Path = TypeVar("Path", bound=Sequence[Hashable])


def places(paths: Iterable[Path]) -> dict[Path, float]:
    """Return each node's horizontal position: leaves at 0, 1, 2, …, and parents midway above.

    A node is the path that leads to it. The paths must come in depth-first order.
    """
    order = list(paths)
    below = {path: [p for p in order if p and p[:-1] == path] for path in order}
    found = {path: float(at) for at, path in enumerate(p for p in order if not below[p])}
    for path in reversed(order):
        if below[path]:
            found[path] = (found[below[path][0]] + found[below[path][-1]]) / 2
    return found
