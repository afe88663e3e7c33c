"""Put a player's misses as trials, so that evidence can be gathered from them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tictactoe.board import Board
from tictactoe.calls.copies import OutOfSteps, Workshop
from tictactoe.calls.guard import Call, Outcome, attempt
from tictactoe.checking.answers import Answer, Fault
from tictactoe.checking.judge import Findings, findings_from, judge
from tictactoe.checking.misses import Miss
from tictactoe.checking.rules import Rule
from tictactoe.diagnosis.evidence import Evidence, Failure, gather
from tictactoe.diagnosis.suspects import MOST_WORK, Trial
from tictactoe.errors import brief
from tictactoe.notation.cells import EMPTY
from tictactoe.players.adapter import NotACell, cell_chosen, cell_in, inputs_wanted, player_inputs
from tictactoe.players.move import Function


def evidence_against(function: Function, findings: Findings, shown: Miss) -> Evidence:
    rule, wanted = findings.rule, inputs_wanted(function)
    failures = {
        miss.board: _failure(rule, wanted, miss)
        for miss in findings.misses
        if miss.kind is not Fault.TOO_SLOW  # it may well be right
    }
    if shown.board not in failures:
        return Evidence()
    boards = [answer.board for answer in findings.answers]
    if findings.stopped_early and not rule.plays_on:
        boards = [board for board in rule.positions() if board.turn in findings.sides]
    others = [_trial(rule, wanted, board) for board in boards if board not in failures]
    if rule.plays_on:  # an edited player may be led to boards that this one never met
        others.append(Trial(partial(_passes_the_rule, findings, wanted), size=10))
    return gather(function, failures[shown.board], list(failures.values()), others)


def _trial(rule: Rule, wanted: int, board: Board) -> Trial:
    def passes(copy: Function) -> bool:
        allowed = rule.allowed(board, board.turn)
        try:
            return cell_chosen(copy, wanted, board, board.turn)[0] in allowed or not allowed
        except Exception:
            return not allowed  # with no move to make, it only has to come back

    return Trial(passes, board.count(EMPTY))


def _failure(rule: Rule, wanted: int, miss: Miss) -> Failure:
    board, answer = miss.board, miss.answer

    def is_repeated(outcome: Outcome) -> bool:
        if answer.line and answer.fault is Fault.ERROR:
            return outcome.line == answer.line
        if answer.cell is None:
            return outcome.error is None and brief(outcome.result) == brief(answer.returned)
        try:
            return cell_in(outcome.result) == answer.cell
        except NotACell:
            return False

    inputs = player_inputs(wanted, board, board.turn)
    return Failure(inputs, _trial(rule, wanted, board), is_repeated)


def _passes_the_rule(findings: Findings, wanted: int, copy: Function) -> bool:
    def ask(boards: Sequence[Board]) -> list[Answer]:
        return [Answer(board, cell_chosen(copy, wanted, board, board.turn)[0]) for board in boards]

    return not judge(findings.rule, findings.sides, ask).misses


def with_the_rest_answered(function: Function, findings: Findings) -> Findings:
    """After a hang, put the other boards to a copy, which can be stopped without a long wait."""
    rule, workshop, wanted = findings.rule, Workshop(function), inputs_wanted(function)
    asked = {answer.board for answer in findings.answers}
    boards = [b for b in rule.positions() if b.turn in findings.sides and b not in asked]

    def answer_the_rest() -> list[Answer]:
        copy, answers = workshop.copy(), []

        def metered(*inputs: object) -> object:
            return workshop.call(copy, inputs, 2_000)

        for board in boards:
            with suppress(Exception, OutOfSteps):
                if workshop.work < MOST_WORK // 4:
                    answers.append(
                        Answer(board, cell_chosen(metered, wanted, board, board.turn)[0])
                    )
        return answers

    [outcome] = attempt([Call(answer_the_rest, 0)])
    rest = outcome.result if isinstance(outcome.result, list) else []
    return findings_from(rule, findings.sides, [*findings.answers, *rest])
