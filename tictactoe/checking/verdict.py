"""check(), and the verdict that it gives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tictactoe.board import Board
from tictactoe.checking.judge import chief_miss
from tictactoe.checking.review import Review, review_function, review_program
from tictactoe.checking.rules import rule_named
from tictactoe.checking.words.errors import did_not_run
from tictactoe.checking.words.verdicts import verdict_panel
from tictactoe.display.panel import WAITING, Panel
from tictactoe.notation.errors import InputError, brief
from tictactoe.running.notebook_cells import stale_name, watch_cells

watch_cells()  # from now on, so that check() can tell when a cell has failed


@dataclass(frozen=True, repr=False)
class Verdict:
    checked: int
    failed: int
    counterexample: Board | None = None
    game: str = ""  # for "never-loses", the letters of the shortest lost game
    suspects: tuple[tuple[str, int], ...] = ()  # function names and line numbers
    _review: Review | str = field(default="", compare=False)  # or a name whose cell did not run

    @property
    def passed(self) -> bool:
        return self.failed == 0 and self.checked > 0

    def __bool__(self) -> bool:
        return self.passed

    def _panel(self) -> Panel:
        if isinstance(self._review, str):
            return Panel(WAITING, "Not checked.", (did_not_run(self._review),))
        return verdict_panel(self._review)

    def __repr__(self) -> str:
        return repr(self._panel())

    def _repr_html_(self) -> str:
        return self._panel()._repr_html_()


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
        return verdict_of(review_program(function, standard, seconds))
    if name := stale_name(function):
        return Verdict(0, 0, _review=name)
    return verdict_of(review_function(function, standard, seconds))


def verdict_of(review: Review) -> Verdict:
    findings, miss = review.findings, chief_miss(review.findings)
    return Verdict(
        len(findings.answers),
        len(findings.misses),
        miss.board if miss else None,
        findings.lost_game,
        tuple((line.function, line.number) for line in review.evidence.suspects),
        review,
    )
