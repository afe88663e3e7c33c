"""Gather all the findings that may explain a failure, from the reader's code and its runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tictactoe.calls.best_effort import best_effort
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.reachable import own_functions, reachable_definitions
from tictactoe.calls.replies import SMALL, Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.diagnosis.common_slips import CommonSlip, common_slips_that_matter
from tictactoe.diagnosis.earlier_calls import LeftBehind, left_behind
from tictactoe.diagnosis.edited_functions import suspects_in_function
from tictactoe.diagnosis.failed_call import FailedCall
from tictactoe.diagnosis.never_true import NeverTrueTest, never_true
from tictactoe.diagnosis.recordings.origins import Origin, origin_of
from tictactoe.diagnosis.recordings.small_tree import SmallTree, small_tree
from tictactoe.diagnosis.recordings.values import NamedValue, values_at
from tictactoe.diagnosis.suspects import MOST_SUSPECTS
from tictactoe.players.move import Function

FEWEST_CASES = 20  # fewer prove too little


@dataclass(frozen=True)
class Findings:
    """Everything that we saw which helps to explain one failure."""

    origin: Origin | None = None
    values: Sequence[NamedValue] = ()  # the function's own, at the origin
    tree: SmallTree | None = None
    edited: Sequence[CodeLine] = ()  # the lines where one small edit made a copy right
    common_slips: Sequence[CommonSlip] = ()
    left_behind: LeftBehind | None = None
    never_true: Sequence[NeverTrueTest] = ()
    cases: int = 0  # on which those were never true

    @property
    def suspects(self) -> tuple[CodeLine, ...]:
        lines = [found.line for found in self.common_slips] + list(self.edited)
        return tuple(dict.fromkeys(lines))[:MOST_SUSPECTS]


def findings_from_one_call(
    failed: FailedCall,
    wrong: Sequence[Reply],
    passes: Callable[[FunctionRunner], bool],
    misprinted_at: int | None = None,
) -> Findings:
    """Return what one failing call shows: where it went wrong, its values and common slips.

    `passes` runs the whole task on a copy. `misprinted_at` counts the characters that it printed
    before the first wrong line, where printing is the task.
    """
    if not own_functions(failed.runner.function):
        return Findings()
    findings = Findings()
    if not failed.reply.was_stopped:
        findings = best_effort(partial(_from_its_record, failed, misprinted_at)) or findings
        findings = replace(findings, left_behind=best_effort(partial(left_behind, failed, passes)))
    if findings.left_behind:
        return findings
    quickest = min([failed.reply, *wrong], key=lambda reply: max(reply.case.size, SMALL))
    is_short = findings.origin and failed.again and failed.again.has_all_moments
    to_mend = failed.reply if is_short else quickest
    common_slips = best_effort(partial(common_slips_that_matter, failed, to_mend))
    return replace(findings, common_slips=common_slips or ())


def _from_its_record(failed: FailedCall, misprinted_at: int | None) -> Findings:
    run = failed.again
    origin = origin_of(run, misprinted_at) if run and run.calls else None
    if not (run and origin):
        return Findings()
    return Findings(origin, values_at(run, origin), small_tree(run, failed.wrong_calls(run)))


def with_findings_from_copies(
    findings: Findings, failed: FailedCall, replies: Sequence[Reply], unanswered: Sequence[Case]
) -> Findings:
    """Add the suspect lines and the never-true conditions that edited copies reveal.

    Use it only for a task whose cases cover all inputs, since an edit can pass a sample by luck.
    """
    runner = failed.runner
    if findings.left_behind or not own_functions(runner.function) or not (copier := failed.copier):
        return findings
    results = dict.fromkeys([reply.case for reply in replies], True)
    results |= dict.fromkeys([reply.case for reply in replies if not reply.is_right], False)
    wrong = [case for case, is_right in results.items() if not is_right]
    others = [case for case, is_right in results.items() if is_right]
    if was_stopped := replies[-1].was_stopped:  # so the reader has had a wait, and few cases ran
        others += unanswered
    with runner.ready():
        runner.generators.seed(0)
        if len(wrong) >= FEWEST_CASES or failed.reply.seed is None:
            effort = (1 if runner.counts_every_failure else 0.5) / (3 if was_stopped else 1)
            hunt = partial(suspects_in_function, copier, wrong, others, effort)
            findings = replace(findings, edited=best_effort(hunt) or ())
        if len(results) < FEWEST_CASES or failed.reply.error or failed.reply.seed is not None:
            return findings
        idle = best_effort(partial(never_true, copier, failed.reply.case, results)) or []
    if findings.suspects:  # with those, any other is likelier a harmless guard
        idle = [test for test in idle if test.line in findings.suspects]
    return replace(findings, never_true=idle, cases=len(results))


def in_its_own_cell(findings: Findings, function: Function) -> Findings:
    """Drop the findings that point at a line outside the cell that defines the function."""
    cell = [
        line.strip() for written in reachable_definitions(function)[:1] for line in written.lines
    ]

    def is_there(line: CodeLine) -> bool:
        return cell[line.number - 1 : line.number] == [line.text]

    return replace(
        findings,
        edited=[line for line in findings.edited if is_there(line)],
        never_true=[test for test in findings.never_true if is_there(test.line)],
    )
