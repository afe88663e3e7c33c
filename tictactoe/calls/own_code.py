"""Tell a reader's own code from ours and from libraries', by the file that holds it.

Their code is in their notebook's cells, in the folder that they work in, or beside the function
that they gave us. That function's file is called `home` here.
"""

import linecache
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import dropwhile
from pathlib import Path
from types import CodeType, FrameType

Place = tuple[FrameType, int]  # a call that is under way, and the line that it has reached


@dataclass(frozen=True)
class CodeLine:
    """One line of the reader's source, with its number and the function that it is in."""

    function: str
    number: int  # as in a traceback
    text: str


@cache
def _top_of(file: str) -> Path:
    """Return the folder of the outermost package that holds a file, or else the file itself."""
    path = _working_folder() / file
    while (path.parent / "__init__.py").exists() and path.parent != path:
        path = path.parent
    return path


def _working_folder() -> Path:
    with suppress(OSError):  # it may have been deleted
        return Path.cwd()
    return Path()


@cache
def is_ours(file: str) -> bool:
    """Tell whether this file is part of the tictactoe package."""
    return not file.startswith("<") and _top_of(file) == _top_of(__file__)


@cache
def is_own(file: str, home: str) -> bool:
    """Tell whether this file or cell holds the reader's own code."""
    if is_ours(file) or file == home:
        return not is_ours(file)
    if file.startswith("<"):  # a cell has lines to show, and code that Python has made has none
        return bool(linecache.getlines(file))
    return _top_of(file).parent in (_top_of(home).parent, _working_folder())


def own_places(outermost_first: Iterable[Place]) -> list[Place]:
    """Keep the frames of a stack that are in the reader's code, below the first frame of ours."""
    from_ours = dropwhile(lambda place: not is_ours(_file(place)), outermost_first)
    places = [place for place in from_ours if place[1] and not is_ours(_file(place))]
    return [place for place in places if is_own(_file(place), _file(places[0]))]


def _file(place: Place) -> str:
    return place[0].f_code.co_filename


def line_of(code: CodeType, number: int) -> CodeLine:
    return CodeLine(code.co_name, number, linecache.getline(code.co_filename, number).strip())


def recursive(calls: Iterable[tuple[CodeType, CodeType]]) -> set[CodeType]:
    """Return the functions that recurse, even indirectly, given pairs of caller and callee."""
    callees: dict[CodeType, set[CodeType]] = defaultdict(set)
    for caller, callee in calls:
        callees[caller].add(callee)
    found = set()
    for function in list(callees):
        reached = list(callees[function])
        for callee in reached:  # it grows as we go
            reached += callees[callee].difference(reached)
        if function in reached:
            found.add(function)
    return found
