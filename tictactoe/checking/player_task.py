"""The task of being a player, under one of the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from tictactoe.calls.budget import found_by
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import Runner
from tictactoe.checking.judge import Verdict
from tictactoe.checking.miss_words import miss_in_words
from tictactoe.checking.misses import Miss, miss_of
from tictactoe.checking.moves import Fault
from tictactoe.checking.player_verdict import PlayerVerdict, player_verdict
from tictactoe.checking.result import Explanation
from tictactoe.checking.rule_cases import RuleCases, other_rule_passed
from tictactoe.checking.rules import RULES
from tictactoe.checking.stages import passes
from tictactoe.checking.verdict_words import failure_parts, headline, remarks_on_a_pass
from tictactoe.diagnosis.failed_call import FailedCall
from tictactoe.diagnosis.findings import Findings, findings_from_one_call, with_findings_from_copies
from tictactoe.diagnosis.suspects import MOST_WORK
from tictactoe.diagnosis.words import chance_parts, cold_copy_parts
from tictactoe.errors import InputError
from tictactoe.players.adapter import inputs_wanted

UNTRIED_SIDE = "O was not tried. To be checked on both sides, a player takes (board, me)."


@dataclass(frozen=True)
class AsAPlayer:
    rule: str
    folds_suspects: bool = False  # the task is to find a slip, so the suspect line is folded away
    wants_an_index: bool = False
    is_an_exercise: bool = True  # and not check(), where the reader chooses the rule and the form

    def plan(self, runner: Runner) -> Sequence[Case]:
        if self.is_an_exercise and inputs_wanted(runner.function) != 2:
            raise InputError("Keep both inputs, (board, me), so that it can play either side.")
        return self._cases(runner).planned()

    def run(self, runner: Runner, cases: Sequence[Case]) -> Sequence[Reply]:
        rule = RULES[self.rule]
        return runner.run(cases, is_search=rule.search_seconds > 0 and not rule.plays_on)

    def sorted_out(self, runner: Runner, verdict: Verdict) -> PlayerVerdict:
        return player_verdict(self._cases(runner), verdict)

    def explain(self, runner: Runner, verdict: Verdict) -> Explanation:
        return self.explain_misses(runner, self.sorted_out(runner, verdict))

    def explain_misses(self, runner: Runner, player: PlayerVerdict) -> Explanation:
        verdict, chief = player.verdict, player.chief_miss
        if chief is None:
            remarks = [UNTRIED_SIDE] * (player.sides != player.rule.sides)
            remarks_too = [] if self.is_an_exercise else remarks_on_a_pass(player)
            return Explanation((*remarks, *remarks_too), headline(player))
        cases, is_the_result = self._cases(runner), chief.kind is not Fault.CHANGED_BOARD
        failed = FailedCall(runner, chief.reply, miss_in_words(chief), is_the_result)
        said = Explanation((), headline(player), failed_call=failed)
        if not (self.is_an_exercise or player.stopped_early or runner.failed_copy):
            other = other_rule_passed(cases, player.moves, partial(self.run, runner))
            if other:
                hint = f'It passes the rule "{other}". Is that the one that you meant?'
                return replace(said, parts=(hint, *failure_parts(player, Findings())))
        unreached = None
        if verdict.wrong[-1].was_stopped and not self.is_an_exercise:
            unreached = found_by(partial(_miss_of_a_copy, cases, failed, verdict.unanswered))
        findings = findings_from_one_call(failed, verdict.wrong, partial(passes, self))
        findings = with_findings_from_copies(findings, failed, verdict.replies, verdict.unanswered)
        parts = failure_parts(player, findings, self.folds_suspects, unreached=unreached)
        parts = [*cold_copy_parts(runner), *parts, *chance_parts(failed)]
        return replace(said, parts=tuple(parts), suspects=findings.suspects)

    def _cases(self, runner: Runner) -> RuleCases:
        return RuleCases(RULES[self.rule], inputs_wanted(runner.function), self.wants_an_index)


def _miss_of_a_copy(cases: RuleCases, failed: FailedCall, rest: Sequence[Case]) -> Miss | None:
    """After a hang, a copy can go on, because it can be stopped without a long wait."""
    copier = failed.copier
    if copier is None or failed.runner.has_drawn:
        return None
    copy, most_work = copier.copy(), copier.work + MOST_WORK // 16
    for case in rest:
        reply = copier.reply(copy, case, 2_000)
        if not (reply.error or reply.is_right):
            return miss_of(cases.rule, *cases.as_moves([reply]))
        if copier.work > most_work:
            break
    return None
