"""The verdict that a check returns to the reader: whether it passed, and the explanation."""

from dataclasses import dataclass, field

from tictactoe.board import Board
from tictactoe.calls.own_code import CodeLine
from tictactoe.diagnosis.failed_call import FailedCall
from tictactoe.display.panel import FAILED, PASSED, WAITING, Panel, Part
from tictactoe.game import Game
from tictactoe.judging.judge import NOTHING_JUDGED, JudgedReplies


@dataclass(frozen=True)
class Explanation:
    """The feedback on a check, with the call and the game that trace() and replay() can show.

    Nothing in here can change whether the check passed.
    """

    parts: tuple[Part, ...] = ()
    headline: str = ""
    suspects: tuple[CodeLine, ...] = ()
    failed_call: FailedCall | None = None  # for trace()
    game: Game | None = None  # for replay()
    is_waiting: bool = False  # for the reader to finish something, so it is not shown as wrong
    is_our_fault: bool = False


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check returns: whether it passed, and why. A notebook shows it as a panel."""

    passed: bool
    explanation: Explanation = field(compare=False)
    # These are for a player under a rule, and stay empty for an exercise.
    checked: int = 0  # positions
    failed: int = 0
    counterexample: Board | None = None
    game: str = ""  # for "never-loses", the letters of the shortest lost game

    @property
    def suspects(self) -> tuple[tuple[str, int], ...]:
        """Return the lines where the slip may be, as function names and line numbers."""
        return tuple((line.function, line.number) for line in self.explanation.suspects)

    @property
    def panel(self) -> Panel:
        said = self.explanation
        colour = PASSED if self.passed else WAITING if said.is_waiting else FAILED
        return Panel(colour, said.headline, tuple(part for part in said.parts if part))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return repr(self.panel)

    def _repr_html_(self) -> str:
        return self.panel._repr_html_()


def verdict_of(judged: JudgedReplies, explanation: Explanation) -> Verdict:
    return Verdict(judged.passed, explanation)


def not_checked(reason: str, is_our_fault: bool = False) -> Verdict:
    """Return a verdict that does not pass, for an answer that could not be checked."""
    said = Explanation((reason,), "Not checked.", is_waiting=True, is_our_fault=is_our_fault)
    return verdict_of(NOTHING_JUDGED, said)
