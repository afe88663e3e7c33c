"""All that a check finds out: the judge's findings, and what else there is to say about them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from tictactoe.board import Board
from tictactoe.calls.asking.examiner import Reply
from tictactoe.calls.copies import OutOfSteps, Workshop
from tictactoe.calls.guard import Call, Outcome, attempt
from tictactoe.checking.answers import Answer
from tictactoe.checking.functions import Interview
from tictactoe.checking.judge import (
    Findings,
    chief_miss,
    findings_from,
    judge,
    neighbour_passed,
    unasked,
)
from tictactoe.diagnosis.evidence import Evidence, Failure, gather, trial_of
from tictactoe.diagnosis.suspects import MOST_WORK, Trial
from tictactoe.diagnosis.words import chance_in
from tictactoe.notation.cells import O, X
from tictactoe.players.move import Function


@dataclass(frozen=True)
class Review:
    findings: Findings
    also_passes: str = ""  # the name of another rule
    evidence: Evidence = field(default_factory=Evidence)
    failure: Failure | None = None  # a function's
    untried_side: bool = False  # the rule covers O, but this player cannot be told its side
    chance: str = ""  # how its random numbers were covered


def findings_of(interview: Interview) -> Findings:
    rule = interview.rule
    return judge(rule, rule.sides if interview.wanted == 2 else (X,), interview.ask)


def review_function(interview: Interview) -> Review:
    examiner, rule, findings = interview.examiner, interview.rule, findings_of(interview)
    if findings.stopped_early and not (rule.plays_on or examiner.is_hurried):
        findings = findings_from(
            rule, findings.sides, [*findings.answers, *_the_rest(interview, findings)]
        )
    miss = chief_miss(findings)
    if miss is None:
        return Review(
            findings, untried_side=findings.sides != rule.sides, chance=chance_in(examiner)
        )
    assert miss.answer.reply
    failure = Failure(examiner, miss.answer.reply)
    sides = (X, O) if interview.wanted == 2 else (X,)
    # An exercise sets its rule, so there it is no help to hear of another.
    if not examiner.is_hurried and (neighbour := neighbour_passed(findings, sides, interview.ask)):
        return Review(findings, neighbour, failure=failure)

    more_trials = []
    if rule.plays_on:  # an edited player may be led to boards that this one never met
        more_trials = [Trial(partial(_passes_the_rule, interview, findings), size=10)]
    elif findings.stopped_early:
        more_trials = [
            trial_of(interview.question(board))
            for board in unasked(rule, findings.sides, findings.answers)
        ]
    replies = [answer.reply for answer in findings.answers if answer.reply]
    return Review(findings, evidence=gather(failure, replies, more_trials), failure=failure)


def _answer_of(copy: Function, interview: Interview, board: Board) -> Answer:
    question = interview.question(board)
    inputs = question.fresh_inputs()
    return interview.answer(board, Reply(question, inputs, Outcome(copy(*inputs))))


def _passes_the_rule(interview: Interview, findings: Findings, copy: Function) -> bool:
    def ask(boards: Sequence[Board]) -> list[Answer]:
        return [_answer_of(copy, interview, board) for board in boards]

    return not judge(findings.rule, findings.sides, ask).misses


def _the_rest(interview: Interview, findings: Findings) -> list[Answer]:
    """After a hang, put the other boards to a copy, which can be stopped without a long wait."""
    workshop, answers = Workshop(interview.examiner.function), []

    def answer_them() -> None:
        copy = workshop.copy()
        for board in unasked(findings.rule, findings.sides, findings.answers):
            with suppress(Exception, OutOfSteps):
                if workshop.work < MOST_WORK // 4:
                    answers.append(
                        _answer_of(
                            lambda *inputs: workshop.call(copy, inputs, 2_000), interview, board
                        )
                    )

    if not interview.examiner.dice.plain:  # its luck could not be made again
        attempt([Call(answer_them, 0)])
    return answers
