"""Choose which of a submission's kinds of work to mark: its program, workbook or projects."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tictactoe.errors import InputError
from tictactoe.exercises.assigned_notebooks import TABLES, Notebook, notebook_at
from tictactoe.notation.cells import listed
from tictactoe.programs.embedded_sources import NoProgram
from tictactoe.programs.find_program import SeveralPrograms, files_in, find_program, reads_input
from tictactoe.programs.likeness import is_the_example

CALLED = {"steps": "a workbook", "projects": "the projects", "": "a program"}
SAVED_BESIDE = re.compile(r"my_(game|connect_four|self_taught_four|\w+_old).*\.py")


def handed_in_notebooks(folder: Path) -> list[Notebook]:
    """Return a submission's workbook.ipynb and projects.ipynb, and delete their by-products.

    Those are .py exports, and the scripts that the notebooks save, which would otherwise be marked
    as programs. `folder` must be our own copy of the submission.
    """
    notebooks: list[Notebook] = []
    for file in files_in(folder):
        with suppress(NoProgram):
            notebooks += filter(None, [notebook_at(file)])
    is_begun = any(notebook.begun for notebook in notebooks)
    for file in files_in(folder) if notebooks else ():
        is_an_export = file.suffix == ".py" and b"check_exercise(" in file.read_bytes()
        if is_an_export or (is_begun and SAVED_BESIDE.fullmatch(file.name)):
            file.unlink()
    return notebooks


def notebook_that_counts(
    notebooks: list[Notebook], flags: Sequence[str], folder: Path, scratch: Path
) -> Notebook | None:
    """Return the notebook to mark, or None if the submission's program should be marked.

    The notebook that the latest flag asks for comes first, then a program, then any begun notebook.
    """
    begun = [notebook for notebook in notebooks if notebook.begun]
    if not any(notebook.flag in flags for notebook in begun):
        if not notebooks or _holds_a_program(folder, scratch):
            return None
        flags = list(TABLES)
    for flag in reversed(flags):
        if found := [notebook for notebook in begun if notebook.flag == flag]:
            if any(other.begun != found[0].begun for other in found):
                names = listed([notebook.path.name for notebook in found[:6]], "and")
                raise InputError(f"It holds versions that differ, {names}: give just one.")
            return found[0]
    raise InputError(f"No task is begun in {notebooks[0].path.name}, and I found no other work.")


def _holds_a_program(folder: Path, scratch: Path) -> bool:
    try:
        program = find_program([folder], scratch)
    except NoProgram:
        return False
    except SeveralPrograms:
        return True
    return reads_input(program) and not is_the_example(program.files[0])
