"""Mark a workbook or the projects by running our checks on it, and not by its saved outputs."""

import json
import sys
from contextlib import suppress
from pathlib import Path

from tictactoe.display.panel import code, parts_html
from tictactoe.exercises.assigned_notebooks import Notebook, functions_by_task
from tictactoe.grading.mark import Mark
from tictactoe.programs.likeness import very_close_to
from tictactoe.programs.running.runs import Launch, Limits
from tictactoe.programs.running.sandbox import Sandbox
from tictactoe.programs.running.subprocess_runner import SubprocessRunner

SECONDS = {"steps": 300, "projects": 900}
RESULT_TAG = "task result: "


def mark_workbook(notebook: Notebook, is_sandboxed: bool) -> Mark:
    functions = functions_by_task(notebook.flag).values()
    package = Path(__file__).parents[2]
    libraries = [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    sandbox = Sandbox((notebook.path, package, *libraries)) if is_sandboxed else None
    start = (
        f"import sys; sys.path += {[str(path) for path in (*libraries, package.parent)]!r}\n"
        "from tictactoe.grading.one_submission.workbook_run import main; main(*sys.argv[1:])"
    )
    command = sys.executable, "-X", "utf8", "-B", "-c", start, str(notebook.path), notebook.flag
    with SubprocessRunner(sandbox, Limits(memory=2_000_000_000)) as runner:
        run = runner.run(Launch(command), "", SECONDS[notebook.flag])
    results: dict[str, tuple[bool, str]] = {}
    for line in run.output.split("\n"):
        if line.startswith(RESULT_TAG):
            with suppress(ValueError, TypeError):
                name, passed, said = json.loads(line.removeprefix(RESULT_TAG))
                results[name] = passed is True, str(said)
    unchecked = False, "It was not reached: the notebook was stopped before this check."
    tasks = {task: results.get(task, unchecked) for task in functions}
    was_cut_short = unchecked in tasks.values()
    return Mark(
        {task: float(passed) for task, (passed, _) in tasks.items()},
        {task: parts_html([code(said)]) for task, (_, said) in tasks.items()},
        "It was stopped before every task was checked." if was_cut_short else "",
        was_cut_short,
        close_to=very_close_to(notebook.begun.values()),
        flag=notebook.flag,
    )
