"""Run a handed-in workbook's code, and then our checks. This is a process of its own."""

import ast
import json
import linecache
import re
import sys
from functools import partial
from pathlib import Path
from typing import Any

from tictactoe.calls.guard import Call, attempt
from tictactoe.calls.source import names_in, parsed
from tictactoe.exercises.catalogue import check_exercise
from tictactoe.exercises.lessons.workbook import TASK_FUNCTIONS
from tictactoe.grading.workbooks import RESULT_TAG
from tictactoe.programs.containers import as_python, code_cells

# Statements that use these only show things or check them, which we do ourselves.
FOR_SHOW = re.compile(
    r"check|check_exercise|\w+_check|display|play|play_bigger|trace|save_program|make_report"
)


def main(notebook: str) -> None:
    names = vars(sys.modules["__main__"])
    cells = [as_python(cell) for cell in code_cells(Path(notebook))]
    names.update(_ih=cells, display=print)
    for number, cell in enumerate(cells, start=1):
        filename = f"<cell {number}>"
        linecache.cache[filename] = (len(cell), None, cell.splitlines(keepends=True), filename)
        for statement in filter(_is_their_work, parsed(cell).body):
            attempt([Call(partial(_run, statement, filename, names), 0, 20)])
    for task, function in TASK_FUNCTIONS.items():
        if function in names:
            result = check_exercise(task, names[function])
            passed, said = result.passed, repr(result)
        else:
            passed, said = False, f"There is no {function}. Does its cell run without an error?"
        said = said.split("\nTo watch that call")[0].split("\nTo step through")[0][:1100]
        print(
            f"\n{RESULT_TAG}{json.dumps([function, passed, said], ensure_ascii=False)}", flush=True
        )


def _is_their_work(statement: ast.stmt) -> bool:
    is_a_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
    return is_a_definition or not any(map(FOR_SHOW.fullmatch, names_in(statement)))


def _run(statement: ast.stmt, filename: str, names: dict[str, Any]) -> None:
    exec(compile(ast.Module([statement], []), filename, "exec"), names)
