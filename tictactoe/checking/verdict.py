"""check(), and the verdict that it gives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from tictactoe.board import Board
from tictactoe.checking.judge import Findings, chief_miss, judge, neighbour_passed
from tictactoe.checking.rules import Rule, Sides, rule_named
from tictactoe.checking.words.verdicts import verdict_panel
from tictactoe.display.panel import Panel
from tictactoe.notation.cells import O, X
from tictactoe.players.adapter import as_player, inputs_wanted
from tictactoe.running.answers import Ask
from tictactoe.running.functions import ask_function
from tictactoe.running.programs import started


@dataclass(frozen=True, repr=False)
class Verdict:
    checked: int
    failed: int
    counterexample: Board | None
    game: str  # for "never-loses", the letters of the shortest lost game
    _findings: Findings = field(compare=False)
    _also_passes: str = field(compare=False)

    @property
    def passed(self) -> bool:
        return self.failed == 0

    def __bool__(self) -> bool:
        return self.passed

    def _panel(self) -> Panel:
        return verdict_panel(self._findings, self._also_passes)

    def __repr__(self) -> str:
        return repr(self._panel())

    def _repr_html_(self) -> str:
        return self._panel()._repr_html_()


def check(function: Callable[..., object] | Path, rule: str) -> Verdict:
    """Judge a player, or the program at a Path, on every position that the rule covers.

    The rules are "top-row", "full-board", "never-loses" and "perfect". A function that takes
    `me` is checked on both sides. Any other, and a program, is checked as X.
    """
    standard = rule_named(rule)
    if isinstance(function, Path):
        with started(function, standard.extra_seconds) as ask:
            return _verdict(standard, (X,), ask)
    sides = (X, O) if inputs_wanted(function) == 2 else (X,)
    return _verdict(standard, sides, partial(ask_function, as_player(function)))


def _verdict(rule: Rule, sides: Sides, ask: Ask) -> Verdict:
    findings = judge(rule, tuple(side for side in sides if side in rule.sides), ask)
    miss = chief_miss(findings)
    also_passes = neighbour_passed(findings, sides, ask) if miss else ""
    counts = len(findings.answers), len(findings.misses)
    return Verdict(*counts, miss.board if miss else None, findings.lost_game, findings, also_passes)
