"""Find the slip: a line is a suspect if one small edit there makes a copy of the code right.

The effort is counted in steps and not in seconds, so that every machine names the same lines.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from random import Random
from typing import Any

from tictactoe.calls.asking.examiner import SMALL
from tictactoe.calls.copies import OutOfSteps
from tictactoe.calls.own_code import CodeLine

MOST_SUSPECTS = 3
MOST_WORK = 4_000_000  # steps, which is under two seconds
SIFTING = 0.75  # of the effort; the rest is kept for the edits that get through
FIRST_SIEVE = 8  # failed trials, and as many others, that every edit meets first
FEWEST_TRIALS = 60  # that an edit must pass, if there is no time for all


@dataclass(frozen=True, eq=False)
class Trial:
    """One question that can be put to a copy."""

    passes: Callable[[Any], bool]
    size: int = 0  # a bigger one may take far longer


@dataclass(frozen=True)
class Candidate:
    line: CodeLine
    make: Callable[[], Any]  # a copy with one edit on that line


def hunt(
    candidates: list[Candidate], failed: list[Trial], others: list[Trial], work: Callable[[], float]
) -> list[CodeLine]:
    """`work` gives the steps taken so far. The likeliest candidates must come first."""
    failed, others = cheapest_first(failed), cheapest_first(others)

    def passes(candidate: Candidate, trials: list[Trial], most_work: float) -> int:
        """How many trials it passes before the work is spent; 0 if it fails one."""
        passed = 0
        with suppress(Exception, OutOfSteps, SystemExit):
            copy = candidate.make()
            for trial in trials:
                if work() > most_work:
                    return passed
                if not trial.passes(copy):
                    break
                passed += 1
        if passed < len(trials):
            trials.insert(0, trials.pop(passed))  # what stopped one edit often stops the next
            return 0
        return passed

    sieve = failed[:FIRST_SIEVE] + others[:FIRST_SIEVE]
    in_time = takewhile(lambda _: work() < SIFTING * MOST_WORK, candidates)
    survivors = [each for each in in_time if passes(each, sieve, MOST_WORK) == len(sieve)]

    # Failed trials may be few, so a share of them goes before the mixture of all.
    share = FEWEST_TRIALS // 2
    trials = failed[:share] + cheapest_first(failed[share:] + others)
    lines: list[CodeLine] = []
    for number, survivor in enumerate(survivors):
        if survivor.line not in lines and len(lines) < MOST_SUSPECTS:
            allowance = (MOST_WORK - work()) / min(len(survivors) - number, 4)
            if passes(survivor, trials, work() + allowance) >= min(FEWEST_TRIALS, len(trials)):
                lines.append(survivor.line)
    return lines


def cheapest_first(trials: list[Trial]) -> list[Trial]:
    """The small ones are all quick, so those come well mixed."""
    dice = Random(0)
    return sorted(trials, key=lambda trial: (max(trial.size, SMALL), dice.random()))
