"""The subprocess that runs a student's notebook and then our checks, and prints the results."""

import ast
import json
import linecache
import re
import sys
from functools import partial
from pathlib import Path
from typing import Any

from tictactoe.calls.guard.limits import TimeLimit
from tictactoe.calls.reachable import outside_names, own_functions
from tictactoe.calls.replies import Case, reply_to
from tictactoe.calls.source import names_in, parsed
from tictactoe.calls.stale_definitions import names_set_in
from tictactoe.exercises.assigned_notebooks import functions_by_task
from tictactoe.exercises.catalogue import exercise_verdict
from tictactoe.exercises.tasks.code_requirements import function_for
from tictactoe.grading.one_submission.reference_solutions import REFERENCE_SOLUTIONS
from tictactoe.grading.one_submission.workbooks import RESULT_TAG
from tictactoe.notation.cells import listed
from tictactoe.programs.embedded_sources import as_python, code_cells

# Statements that use these only show things or check them, which we do ourselves.
FOR_SHOW = re.compile(
    r"check|check_exercise|\w+_check|display|trace|save_page|save_program|make_report"
    r"|play|play_any|play_bigger|play_connect_four|draw_ladder|draw_tournament"
)


def main(notebook: str, flag: str) -> None:
    """Run a notebook's code, check each task, and print each result as a line of JSON."""
    names = vars(sys.modules["__main__"])
    cells = [as_python(cell) for cell in code_cells(Path(notebook))]
    names.update(_ih=cells, display=print)
    for number, cell in enumerate(cells, start=1):
        filename = f"<cell {number}>"
        linecache.cache[filename] = (len(cell), None, cell.splitlines(keepends=True), filename)
        for statement in filter(_is_their_work, parsed(cell).body):
            reply_to(partial(_run, statement, filename, names), Case(), TimeLimit(0, 20))
    solutions: dict[str, object] = {}
    for task, function in functions_by_task(flag).items():
        passed, said = (
            _checked(task, names) if function in names else (False, _why_not(function, cells))
        )
        if not passed and function in names:
            # With our minimax, fast would have no search left to speed up.
            fitting = {n: s for n, s in solutions.items() if (function, n) != ("fast", "minimax")}
            used = [name for name in fitting if name in _names_used(names[function])]
            theirs = {name: names.get(name) for name in used}
            names.update({name: fitting[name] for name in used})
            if used and _checked(task, names)[0]:
                passed, said = True, f"Right, once it is given a right {listed(used, 'and')}."
            names.update(theirs)
        if not passed and function in REFERENCE_SOLUTIONS:
            solutions[function] = REFERENCE_SOLUTIONS[function]
        line = json.dumps([function, passed, said], ensure_ascii=False)
        print(f"\n{RESULT_TAG}{line}", flush=True)


def _checked(task: str, names: dict[str, Any]) -> tuple[bool, str]:
    verdict = exercise_verdict(task, names[function_for(task)])
    if (
        verdict.explanation.is_our_fault
    ):  # so this task and the rest are left for the teacher to see
        sys.exit(repr(verdict))
    return verdict.passed, repr(verdict)[:1100]


def _names_used(function: object) -> set[str]:
    return {name for own in own_functions(function) for name in outside_names(own)}


def _why_not(function: str, cells: list[str]) -> str:
    for cell in cells:
        try:
            ast.parse(cell if function in names_set_in(cell) else "")
        except SyntaxError as error:
            return (
                f"The cell with {function} does not run. {type(error).__name__}: {error.msg}\n"
                f"    Line {error.lineno}: {(error.text or '').strip()[:200]}"
            )
    return f"There is no {function}. Does its cell run without an error?"


def _is_their_work(statement: ast.stmt) -> bool:
    is_a_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
    return is_a_definition or not any(map(FOR_SHOW.fullmatch, names_in(statement)))


def _run(statement: ast.stmt, filename: str, names: dict[str, Any]) -> None:
    exec(compile(ast.Module([statement], []), filename, "exec"), names)
