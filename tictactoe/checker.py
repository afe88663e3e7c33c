"""The public function check(), which accepts either a player function or a program's path."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tictactoe.calls.reachable import can_be_traced, name_in_a_cell
from tictactoe.calls.runner import FunctionRunner
from tictactoe.calls.stale_definitions import stale_name, watch_cells
from tictactoe.diagnosis.error_words import did_not_run
from tictactoe.diagnosis.finding_words import cautions_on_a_pass, watching_parts
from tictactoe.display.panel import Part
from tictactoe.errors import InputError, brief
from tictactoe.judging.judged_moves import JudgedMoves
from tictactoe.judging.moves import MissKind
from tictactoe.judging.player_task import AsAPlayer
from tictactoe.judging.rules import rule_named
from tictactoe.judging.stages import explained, run_and_judge, without_our_errors
from tictactoe.judging.verdict import Explanation, Verdict, not_checked
from tictactoe.players.move import Function

watch_cells()  # from now on, so that check() can tell when a cell has failed


def check(function: Callable[..., object] | Path, rule: str, seconds: float = 0) -> Verdict:
    """Judge a player, or the program at a Path, on every position that the rule covers.

    The rules are "top-row", "full-board", "never-loses" and "perfect". A function that takes `me`
    is checked on both sides. Any other, and a program, is checked as X. A slow one can be given
    more `seconds` for each position.
    """
    chosen = rule_named(rule)
    if not isinstance(seconds, int | float) or not seconds >= 0:
        raise InputError(f"seconds must be a number, like 30, not {brief(seconds)}.")
    if isinstance(function, Path):
        from tictactoe.programs.check_program import check_program  # a function needs none of that

        return without_our_errors(partial(check_program, function, chosen, seconds))
    return without_our_errors(partial(_check_function, function, rule, seconds))


def _check_function(function: Function, rule: str, seconds: float) -> Verdict:
    if name := stale_name(function):
        return not_checked(did_not_run(name))
    task = AsAPlayer(rule, is_an_exercise=False)
    runner = FunctionRunner(function, seconds, counts_every_failure=True)
    with runner.ready():
        judged = run_and_judge(task.plan(runner), partial(task.run, runner))
        player = task.judged_moves_of(runner, judged)
        return player.added_to(explained(judged, partial(_explain, task, runner, player)))


def _explain(task: AsAPlayer, runner: FunctionRunner, player: JudgedMoves) -> Explanation:
    said = task.explain_misses(runner, player)
    if player.judged.passed:
        return replace(said, parts=(*cautions_on_a_pass(runner), *said.parts))
    advice: list[Part] = []
    if any(miss.kind is MissKind.DID_NOT_END for miss in player.misses):
        advice.append("With `seconds=30` as its last input, check gives each position 30 more.")
    if (name := name_in_a_cell(runner.function)) and can_be_traced(runner.function):
        more_time = f", {runner.seconds}" if runner.seconds else ""
        imports = "from tictactoe import check\nfrom tictactoe.views import trace"
        advice += watching_parts(imports, f'check({name}, "{task.rule}"{more_time})')
    return replace(said, parts=(*said.parts, *advice))
