"""List the tasks of the workbook and the projects, and find which a student's copy has begun."""

from dataclasses import dataclass
from pathlib import Path

from tictactoe.calls.source import names_set_by, parsed
from tictactoe.calls.stale_definitions import names_set_in
from tictactoe.exercises.lessons.projects import PROJECTS
from tictactoe.exercises.lessons.workbook import STEPS
from tictactoe.exercises.tasks.code_requirements import function_for
from tictactoe.exercises.tasks.unfinished import is_only_dots
from tictactoe.programs.embedded_sources import as_python, code_cells, exercises_in

TABLES = {"steps": STEPS, "projects": PROJECTS}  # under the flags of `grade` that choose from them


@dataclass(frozen=True)
class Notebook:
    """A student's workbook or projects notebook, with the tasks that are begun in it."""

    path: Path
    flag: str
    begun: dict[str, str]  # each task's function that is more than its three dots, and its cell


def functions_by_task(flag: str) -> dict[str, str]:
    """Return the function's name for each exercise of the workbook ("steps") or the "projects"."""
    return {task: function_for(task) for tasks in TABLES[flag].values() for task in tasks}


def functions_by_number(flag: str) -> dict[int, list[str]]:
    """Return the names of the functions in each step of the workbook, or in each project."""
    return {number: [*map(function_for, tasks)] for number, tasks in TABLES[flag].items()}


def notebook_at(path: Path) -> Notebook | None:
    """Read a student's workbook or projects notebook, or return None for any other file.

    Its calls of check_exercise tell which it is, whatever its name. If it has both kinds, the
    commoner wins.
    """
    checked = exercises_in(path)
    flag = max(TABLES, key=lambda flag: len(checked & functions_by_task(flag).keys()))
    if checked.isdisjoint(functions_by_task(flag)):
        return None
    begun: dict[str, str] = {}
    for cell in map(as_python, code_cells(path)):
        untouched = [names_set_by(node) for node in parsed(cell).body if is_only_dots(node)]
        names = [name for name in names_set_in(cell) if [name] not in untouched]
        begun |= {name: cell for name in names if name in functions_by_task(flag).values()}
    return Notebook(path, flag, begun)
