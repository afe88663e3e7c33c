"""The workbook and the projects as work that can be set: their tasks, and which are begun."""

from dataclasses import dataclass
from pathlib import Path

from tictactoe.calls.notebook_cells import names_set_in
from tictactoe.calls.source import names_set_by, parsed
from tictactoe.exercises.lessons.projects import PROJECTS
from tictactoe.exercises.lessons.workbook import STEPS
from tictactoe.exercises.marking.own_work import function_for
from tictactoe.exercises.marking.unfinished import is_only_dots
from tictactoe.programs.containers import as_python, code_cells, exercises_in

TABLES = {"steps": STEPS, "projects": PROJECTS}  # under the flags of `grade` that choose from them


@dataclass(frozen=True)
class Notebook:
    path: Path
    flag: str
    begun: dict[str, str]  # each task's function that is more than its three dots, and its cell


def functions_by_task(flag: str) -> dict[str, str]:
    """Return the name of each task's exercise, with the name of its function."""
    return {task: function_for(task) for tasks in TABLES[flag].values() for task in tasks}


def functions_by_number(flag: str) -> dict[int, list[str]]:
    return {number: [*map(function_for, tasks)] for number, tasks in TABLES[flag].items()}


def notebook_at(path: Path) -> Notebook | None:
    """Read a notebook as the workbook or the projects, or return None if it is neither.

    It is taken for the one whose tasks it checks more of.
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
