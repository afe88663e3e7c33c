"""check(), where a function and a program take their separate ways to the judge."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tictactoe.calls.notebook_cells import stale_name, watch_cells
from tictactoe.calls.reach import can_be_traced, name_in_a_cell
from tictactoe.calls.runner import Runner
from tictactoe.checking.moves import Fault
from tictactoe.checking.player_task import AsAPlayer
from tictactoe.checking.player_verdict import PlayerVerdict
from tictactoe.checking.result import Explanation, Result, not_checked
from tictactoe.checking.rules import rule_named
from tictactoe.checking.stages import explained, run_and_judge, without_our_errors
from tictactoe.diagnosis.error_words import did_not_run
from tictactoe.diagnosis.words import cautions_on_a_pass, watching_parts
from tictactoe.display.panel import Part
from tictactoe.errors import InputError, brief
from tictactoe.players.move import Function

watch_cells()  # from now on, so that check() can tell when a cell has failed


def check(function: Callable[..., object] | Path, rule: str, seconds: float = 0) -> Result:
    """Judge a player, or the program at a Path, on every position that the rule covers.

    The rules are "top-row", "full-board", "never-loses" and "perfect". A function that takes
    `me` is checked on both sides. Any other, and a program, is checked as X. A slow one can be
    given more `seconds` for each position.
    """
    chosen = rule_named(rule)
    if not isinstance(seconds, int | float) or not seconds >= 0:
        raise InputError(f"seconds must be a number, like 30, not {brief(seconds)}.")
    if isinstance(function, Path):
        from tictactoe.programs.checking import check_program  # a function needs none of that

        return without_our_errors(partial(check_program, function, chosen, seconds))
    return without_our_errors(partial(_check_function, function, rule, seconds))


def _check_function(function: Function, rule: str, seconds: float) -> Result:
    if name := stale_name(function):
        return not_checked(did_not_run(name))
    task = AsAPlayer(rule, is_an_exercise=False)
    runner = Runner(function, seconds, counts_every_failure=True)
    with runner.ready():
        verdict = run_and_judge(task.plan(runner), partial(task.run, runner))
        player = task.sorted_out(runner, verdict)
        return player.added_to(explained(verdict, partial(_explain, task, runner, player)))


def _explain(task: AsAPlayer, runner: Runner, player: PlayerVerdict) -> Explanation:
    said = task.explain_misses(runner, player)
    if player.verdict.passed:
        return replace(said, parts=(*cautions_on_a_pass(runner), *said.parts))
    advice: list[Part] = []
    if any(miss.kind is Fault.DID_NOT_END for miss in player.misses):
        advice.append("With `seconds=30` as its last input, check gives each position 30 more.")
    if (name := name_in_a_cell(runner.function)) and can_be_traced(runner.function):
        more_time = f", {runner.seconds}" if runner.seconds else ""
        imports = "from tictactoe import check\nfrom tictactoe.views import trace"
        advice += watching_parts(imports, f'check({name}, "{task.rule}"{more_time})')
    return replace(said, parts=(*said.parts, *advice))
