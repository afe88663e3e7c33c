"""All that a release has offered keeps working."""

import inspect
import os
import re
import shutil
import subprocess
from pathlib import Path
from pkgutil import resolve_name

import nbformat
import pytest
from support import ROOT, exercises, name_in, put_solutions_in, run_notebook, tictactoe

from tictactoe import check, players, solve
from tictactoe.report import make_report

RELEASE = "03c77c6"
NAMES = Path(__file__).with_name("released_names.txt").read_text(encoding="utf-8").splitlines()
FLAGS = {
    "move": "BOARD --player top-row full-board triple-sums rules minimax random",
    "play": "--x --o human top-row full-board triple-sums rules minimax random",
    "check": "PROGRAM --rule top-row full-board perfect",
    "report": "PROGRAM --name --title --seed --boards --chart -o --output",
    "lessons": "FOLDER --no-open",
}
EXERCISES_IN = {
    "01_board": "board-codes has-room first-free whose-turn",
    "02_if_else": "wins-at-b find-block bottom-row",
    "03_arrays": "moves-left line-table one-pass to-codes",
    "04_whole_game": "referee index-for centre-first",
    "05_forks": "is-fork opposite patched both-fork",
    "06_minimax": "orders best-for count-draws",
    "07_faster_search": "upside-down different-moves root-tie",
    "08_bigger_boards": "cell-at lines-through safe-k",
    "playground": "",
    "report": "",
}


@pytest.mark.parametrize("released", NAMES)
def test_a_name_keeps_its_path_and_takes_what_it_took(released):
    name, _, inputs = released.partition("(")
    found = resolve_name(name.replace(".", ":", 1) if ".players." in name else name)
    if inputs:
        signature = inspect.signature(found)
        now = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
        # Inputs may be added at the end, if they have defaults.
        while now and str(inspect.Signature(now)) != f"({inputs}":
            assert now.pop().default is not inspect.Parameter.empty
        assert str(inspect.Signature(now)) == f"({inputs}"


def test_results_keep_their_parts(tmp_path):
    for result, parts in [
        (check(players.top_row, "top-row"), "passed checked failed counterexample game"),
        (solve(3, 3, 3), "value move nodes"),
        (make_report(output=tmp_path / "a.txt"), "path passed dialogues chart first_page"),
    ]:
        assert [part for part in parts.split() if not hasattr(result, part)] == []


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(command):
    offered = re.findall(r"[\w-]+", tictactoe(command, "--help").stdout)
    assert set(FLAGS[command].split()) <= set(offered)


@pytest.mark.parametrize("name", EXERCISES_IN)
def test_a_released_notebook_runs_and_its_solutions_pass(name, tmp_path):
    command = ["git", "show", f"{RELEASE}:notebooks/{name}.ipynb"]
    shown = subprocess.run(command, cwd=ROOT, capture_output=True) if shutil.which("git") else None
    if not (shown and shown.stdout):
        excuse = pytest.fail if os.environ.get("CI") else pytest.skip
        excuse("the released notebooks come from git, so this needs a whole clone")
    notebook = run_notebook(put_solutions_in(nbformat.reads(shown.stdout.decode(), 4)), tmp_path)
    results = {name_in(c): c.outputs[-1].data["text/plain"][:6] for _, c, _ in exercises(notebook)}
    assert results == dict.fromkeys(EXERCISES_IN[name].split(), "Right.")
