"""Find suspect lines: those where one small edit makes a copy of the reader's code pass.

The effort is counted in steps and not in seconds, so that a slow machine names the same lines.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from random import Random

from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.replies import SMALL, Case

MOST_SUSPECTS = 3
MOST_WORK = 4_000_000  # steps, which is under two seconds
SIFTING = 0.75  # of the effort; the rest is kept for the edits that get through
FIRST_SIEVE = 8  # failed cases, and as many others, that every edit meets first
FEWEST_PASSED = 60  # cases that an edit must pass, if there is no time for all


@dataclass(frozen=True)
class Candidate:
    """One edit to try: its line, and a function that makes and tests the edited copy."""

    line: CodeLine
    make: Callable[
        [], Callable[[Case], bool]
    ]  # edits a copy there, and gives: does it pass a case?


def hunt(
    candidates: list[Candidate], failed: list[Case], others: list[Case], work: Callable[[], float]
) -> list[CodeLine]:
    """Try the candidate edits within a budget, and return the lines of those that pass.

    `work` returns the steps taken so far. The likeliest candidates must come first.
    """
    failed, others = cheapest_first(failed), cheapest_first(others)

    def passes(candidate: Candidate, cases: list[Case], most_work: float) -> int:
        """Return how many cases an edit passes before the budget runs out, or 0 if it fails one."""
        passed = 0
        with suppress(Exception):
            is_right_on = candidate.make()
            for case in cases:
                if work() > most_work:
                    return passed
                if not is_right_on(case):
                    break
                passed += 1
        if passed < len(cases):
            cases.insert(0, cases.pop(passed))  # what stopped one edit often stops the next
            return 0
        return passed

    sieve = failed[:FIRST_SIEVE] + others[:FIRST_SIEVE]
    in_time = takewhile(lambda _: work() < SIFTING * MOST_WORK, candidates)
    survivors = [each for each in in_time if passes(each, sieve, MOST_WORK) == len(sieve)]

    # Failed cases may be few, so a share of them goes before the mixture of all.
    share = FEWEST_PASSED // 2
    cases = failed[:share] + cheapest_first(failed[share:] + others)
    lines: list[CodeLine] = []
    for number, survivor in enumerate(survivors):
        if survivor.line not in lines and len(lines) < MOST_SUSPECTS:
            allowance = (MOST_WORK - work()) / min(len(survivors) - number, 4)
            if passes(survivor, cases, work() + allowance) >= min(FEWEST_PASSED, len(cases)):
                lines.append(survivor.line)
    return lines


def cheapest_first(cases: Iterable[Case]) -> list[Case]:
    """Sort cases by size, the smallest first, and shuffle those that are equally quick."""
    dice = Random(0)
    return sorted(cases, key=lambda case: (max(case.size, SMALL), dice.random()))
