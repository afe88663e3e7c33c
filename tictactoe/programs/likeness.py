"""Detect code that was copied from the course, by comparing it with fingerprints.json.

The fingerprints are stored, because a learner edits the lessons, and are hashes, because the
answers are not shipped. tools/fingerprints.py writes them.
"""

import ast
import json
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from tictactoe.calls.source import parsed
from tictactoe.files import runnable_bytes

OUR_PROGRAM = Path(__file__).with_name("top_row_program.py")
FINGERPRINTS = Path(__file__).with_name("fingerprints.json")
PHRASE_LENGTH = 24  # in nodes of the syntax tree, which is two or three lines
FEWEST_PHRASES = 60  # a small function can be like ours because there is little choice
VERY_CLOSE = 0.8  # docs/benchmark.md has the figures for independent work, and for copies


def is_the_example(source: Path) -> bool:
    """Tell whether this file is our own program for the assignment, but for names and layout."""
    is_python = source.suffix.lower() == ".py"
    return is_python and digest_of(runnable_bytes(source)) in _ours()["examples"]


def very_close_to(sources: Iterable[str | bytes]) -> str:
    """Return the name of the course's code that these sources closely resemble, or ""."""
    name, share = max(closeness_of(sources).items(), key=lambda pair: pair[1])
    return name if share >= VERY_CLOSE else ""


def closeness_of(sources: Iterable[str | bytes]) -> dict[str, float]:
    """Return how similar these sources are to each piece of the course's code, from 0 to 1.

    That is the share of the shorter one's phrases that the longer has too.
    """
    theirs, shares = phrases_in(sources), {}
    for name, text in _ours()["phrases"].items():
        ours = set(text.split())
        shares[name] = len(ours & theirs) / max(FEWEST_PHRASES, min(len(ours), len(theirs)))
    return shares


def digest_of(source: bytes) -> str:
    """Return a hash of a source's functions that ignores their names, order and layout."""
    functions = [node for node in parsed(source).body if isinstance(node, ast.FunctionDef)]
    shapes = [_shape(list(_nodes_in(function))) for function in functions]
    texts = [n.value for f in functions for n in _nodes_in(f) if isinstance(n, ast.Constant)]
    return _digest(" ".join(sorted([*shapes, *map(repr, texts)])))


def phrases_in(sources: Iterable[str | bytes]) -> set[str]:
    """Return a hash of each phrase in the sources: a short run of syntax nodes, without names."""
    phrases = set()
    for nodes in [
        list(_nodes_in(statement)) for text in sources for statement in parsed(text).body
    ]:
        for start in range(len(nodes) - PHRASE_LENGTH + 1):
            phrases.add(_digest(_shape(nodes[start : start + PHRASE_LENGTH])))
    return phrases


def _nodes_in(statement: ast.stmt) -> Iterator[ast.AST]:
    """Yield a statement's nodes in the order written, without docstrings or annotations."""
    waiting: list[ast.AST] = [statement]  # no recursion: each elif is one level deeper
    while waiting:
        match node := waiting.pop():
            case ast.expr_context() | ast.Expr(value=ast.Constant(str())):
                continue
        yield node
        notes = getattr(node, "annotation", None), getattr(node, "returns", None)
        waiting += [inner for inner in ast.iter_child_nodes(node) if inner not in notes][::-1]


def _shape(nodes: list[ast.AST]) -> str:
    """Describe syntax nodes as text, with each name replaced by a number in order of first use."""
    numbers: dict[str, int] = {}
    words = []
    for node in nodes:
        match node:
            case ast.Name(id=name) | ast.arg(arg=name):
                words.append(f"name{numbers.setdefault(name, len(numbers))}")
            case ast.Constant(int(value)):
                words.append(hex(value))
            case _:
                words.append(type(node).__name__)
    return " ".join(words)


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8')):08x}"


@cache
def _ours() -> Any:
    return json.loads(FINGERPRINTS.read_bytes())
