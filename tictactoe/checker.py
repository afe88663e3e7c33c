"""check(), where a function and a program take their separate ways to the judge."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tictactoe.calls.asking.examiner import Examiner
from tictactoe.calls.notebook_cells import stale_name, watch_cells
from tictactoe.calls.reach import name_of, own_functions
from tictactoe.checking.answers import Fault
from tictactoe.checking.functions import Interview
from tictactoe.checking.review import review_function
from tictactoe.checking.rules import rule_named
from tictactoe.checking.verdict import Verdict, verdict_of
from tictactoe.checking.verdict_words import verdict_panel
from tictactoe.diagnosis.error_words import did_not_run
from tictactoe.diagnosis.words import watching_parts
from tictactoe.display.panel import WAITING, Panel, Part
from tictactoe.errors import InputError, brief

watch_cells()  # from now on, so that check() can tell when a cell has failed


def check(function: Callable[..., object] | Path, rule: str, seconds: float = 0) -> Verdict:
    """Judge a player, or the program at a Path, on every position that the rule covers.

    The rules are "top-row", "full-board", "never-loses" and "perfect". A function that takes
    `me` is checked on both sides. Any other, and a program, is checked as X. A slow one can be
    given more `seconds` for each position.
    """
    standard = rule_named(rule)
    if not isinstance(seconds, int | float) or not seconds >= 0:
        raise InputError(f"seconds must be a number, like 30, not {brief(seconds)}.")
    if isinstance(function, Path):
        from tictactoe.programs.review import program_verdict  # a function needs none of that

        return program_verdict(function, standard, seconds)
    if name := stale_name(function):
        return Verdict(0, 0, _panel=Panel(WAITING, "Not checked.", (did_not_run(name),)))
    review = review_function(Interview(Examiner(function, seconds=seconds), standard))
    panel, name = verdict_panel(review), name_of(function) or "your_player"
    advice: list[Part] = []
    if any(miss.kind is Fault.DID_NOT_END for miss in review.findings.misses):
        advice.append(f'If it only needs more time, use check({name}, "{rule}", seconds=30).')
    if review.failure and own_functions(function):
        advice += watching_parts(f'check({name}, "{rule}")')
    return verdict_of(review, replace(panel, details=(*panel.details, *advice)))
