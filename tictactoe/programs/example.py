"""The course's own programs, which earn no mark: the report's default, and lesson 2's."""

import ast
import json
import re
from functools import cache
from pathlib import Path

from tictactoe.calls.source import parsed
from tictactoe.files import read_text, shipped_notebooks
from tictactoe.programs.finding import Language, Program

OUR_PROGRAM = Path(__file__).with_name("top_row_program.py")


def is_the_example(program: Program) -> bool:
    if program.language is not Language.PYTHON:
        return False
    functions = _functions_in(read_text(program.files[0]))
    return len(functions) > 2 and functions <= _our_functions()


def _functions_in(text: str) -> set[str]:
    return {_shape_of(node) for node in parsed(text).body if isinstance(node, ast.FunctionDef)}


def _shape_of(function: ast.FunctionDef) -> str:
    """Its code, with each name replaced by the order in which it first comes."""
    numbers: dict[str, int] = {}
    return re.sub(
        r"\b(?:id|arg|name)='(\w+)'",
        lambda name: str(numbers.setdefault(name[1], len(numbers))),
        ast.dump(function),
    )


@cache
def _our_functions() -> set[str]:
    lessons = [path for path in shipped_notebooks() if path.name == "02_if_else.ipynb"]  # if kept
    # This is json, because nbformat takes longer to load than a check.
    cells = [cell for path in lessons for cell in json.loads(path.read_bytes())["cells"]]
    sources = [OUR_PROGRAM.read_text(encoding="utf-8"), *("".join(c["source"]) for c in cells)]
    return {function for source in sources for function in _functions_in(source)}
