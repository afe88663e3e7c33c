"""The course's own programs, which earn no mark: the report's default, and lesson 2's."""

import ast
import json
from functools import cache
from pathlib import Path

from tictactoe.calls.source import parsed
from tictactoe.files import read_text, shipped_notebooks
from tictactoe.programs.finding import Language, Program, gist_of

OUR_PROGRAM = Path(__file__).with_name("top_row_program.py")


def is_the_example(program: Program) -> bool:
    if program.language is not Language.PYTHON:
        return False
    functions = _functions_in(read_text(program.files[0]))
    is_lesson_2s = len(functions) > 2 and functions <= _lesson_2s_functions()
    return is_lesson_2s or gist_of(program.files[0]) == gist_of(OUR_PROGRAM)


def _functions_in(text: str) -> set[str]:
    return {ast.dump(node) for node in parsed(text).body if isinstance(node, ast.FunctionDef)}


@cache
def _lesson_2s_functions() -> set[str]:
    [lesson] = [path for path in shipped_notebooks() if path.name == "02_if_else.ipynb"]
    cells = json.loads(lesson.read_bytes())["cells"]  # nbformat takes longer to load than a check
    return {function for cell in cells for function in _functions_in("".join(cell["source"]))}
