"""The verdict that check() gives."""

from dataclasses import dataclass, field

from tictactoe.board import Board
from tictactoe.checking.judge import chief_miss
from tictactoe.checking.review import Review
from tictactoe.diagnosis.evidence import Failure
from tictactoe.display.panel import Panel


@dataclass(frozen=True, repr=False)
class Verdict:
    checked: int
    failed: int
    counterexample: Board | None = None
    game: str = ""  # for "never-loses", the letters of the shortest lost game
    suspects: tuple[tuple[str, int], ...] = ()  # function names and line numbers
    _panel: Panel = field(kw_only=True, compare=False)
    _failure: Failure | None = field(default=None, kw_only=True, compare=False)

    @property
    def passed(self) -> bool:
        return self.failed == 0 and self.checked > 0

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return repr(self._panel)

    def _repr_html_(self) -> str:
        return self._panel._repr_html_()


def verdict_of(review: Review, panel: Panel) -> Verdict:
    findings, miss = review.findings, chief_miss(review.findings)
    return Verdict(
        findings.checked,
        len(findings.misses),
        miss.board if miss else None,
        findings.lost_game,
        tuple((line.function, line.number) for line in review.evidence.suspects),
        _panel=panel,
        _failure=review.failure,
    )
