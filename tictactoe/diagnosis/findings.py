"""What the reader's own code and its runs show about a failure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.reach import definitions, own_functions
from tictactoe.calls.replies import Case, Reply
from tictactoe.diagnosis.budget import found_by
from tictactoe.diagnosis.edited_functions import suspects_in_function
from tictactoe.diagnosis.failed_call import FailedCall
from tictactoe.diagnosis.misreadings import Misreading, misreadings_in
from tictactoe.diagnosis.never_true import NeverTrueTest, never_true
from tictactoe.diagnosis.origins import answered_by
from tictactoe.diagnosis.suspects import MOST_SUSPECTS
from tictactoe.players.move import Function

FEWEST_CASES = 20  # fewer prove too little


@dataclass(frozen=True)
class Findings:
    answered_by: Sequence[CodeLine] = ()
    edited: Sequence[CodeLine] = ()  # the lines where one small edit made a copy right
    misreadings: Sequence[Misreading] = ()
    changed: Sequence[str] = ()  # the data outside the function that its calls change
    depends_on_earlier_calls: bool = False
    never_true: Sequence[NeverTrueTest] = ()
    cases: int = 0  # on which those were never true

    @property
    def suspects(self) -> tuple[CodeLine, ...]:
        lines = [found.line for found in self.misreadings] + list(self.edited)
        return tuple(dict.fromkeys(lines))[:MOST_SUSPECTS]


def findings_from_one_call(failed: FailedCall, wants_a_result: bool = True) -> Findings:
    function, reply = failed.runner.function, failed.reply
    if not own_functions(function):
        return Findings()
    misreadings = found_by(partial(misreadings_in, function, reply.case.inputs, wants_a_result))
    findings = Findings(misreadings=misreadings or ())
    if reply.was_stopped:
        return findings
    return found_by(partial(_again, failed, findings)) or findings


def _again(failed: FailedCall, findings: Findings) -> Findings:
    """Record the call. A copy is better for that, as it can be stopped half way without harm."""
    run = failed.recorded_afresh(200_000, most_calls=2_000)
    differs = run is not None and not (run.reply.was_stopped or failed.is_repeated_in(run))
    if run is None or differs:
        run = failed.recorded(failed.runner.function, most_calls=2_000)
    return replace(
        findings,
        answered_by=answered_by(run) if failed.is_repeated_in(run) else (),
        changed=failed.changed if differs or not failed.copier else (),  # a copy may clear them
        depends_on_earlier_calls=differs and bool(failed.changed),
    )


def with_findings_from_copies(
    findings: Findings, failed: FailedCall, replies: Sequence[Reply], unanswered: Sequence[Case]
) -> Findings:
    """Only for a task whose cases cover it, because an edit can pass a mere sample by luck."""
    runner, copier = failed.runner, failed.copier
    if not (copier and own_functions(runner.function)) or findings.depends_on_earlier_calls:
        return findings  # a copy, which starts afresh, would not show the slip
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
            findings = replace(findings, edited=found_by(hunt) or ())
        if len(results) < FEWEST_CASES or failed.reply.error:
            return findings
        idle = found_by(partial(never_true, copier, failed.reply.case, results)) or []
    if findings.suspects:  # with those, any other is likelier a harmless guard
        idle = [test for test in idle if test.line in findings.suspects]
    return replace(findings, never_true=idle, cases=len(results))


def in_its_own_cell(findings: Findings, function: Function) -> Findings:
    """Without the suspicions that fall on any other."""
    cell = [line.strip() for written in definitions(function)[:1] for line in written.lines]

    def is_there(line: CodeLine) -> bool:
        return cell[line.number - 1 : line.number] == [line.text]

    return replace(
        findings,
        edited=[line for line in findings.edited if is_there(line)],
        never_true=[test for test in findings.never_true if is_there(test.line)],
    )
