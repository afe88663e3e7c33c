"""The task that checks a reader's function as a tic-tac-toe player, under one of the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from tictactoe.calls.best_effort import best_effort
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.diagnosis.failed_call import FailedCall
from tictactoe.diagnosis.finding_words import chance_parts, cold_copy_parts
from tictactoe.diagnosis.findings import Findings, findings_from_one_call, with_findings_from_copies
from tictactoe.diagnosis.suspects import MOST_WORK
from tictactoe.errors import InputError
from tictactoe.judging.judge import JudgedReplies
from tictactoe.judging.judged_moves import JudgedMoves, judged_moves
from tictactoe.judging.miss_words import miss_in_words
from tictactoe.judging.misses import Miss, miss_of
from tictactoe.judging.moves import MissKind
from tictactoe.judging.player_words import failure_parts, headline, remarks_on_a_pass
from tictactoe.judging.rule_cases import RuleCases, other_rule_passed
from tictactoe.judging.rules import RULES
from tictactoe.judging.stages import passes
from tictactoe.judging.verdict import Explanation
from tictactoe.players.adapter import inputs_wanted

UNTRIED_SIDE = "O was not tried. To be checked on both sides, a player takes (board, me)."


@dataclass(frozen=True)
class AsAPlayer:
    """A task that passes if the function's move is right on every position that a rule covers."""

    rule: str
    folds_suspects: bool = False  # the task is to find a slip, so the suspect line is folded away
    wants_an_index: bool = False
    is_an_exercise: bool = True  # and not check(), where the reader chooses the rule and the form

    def plan(self, runner: FunctionRunner) -> Sequence[Case]:
        if self.is_an_exercise and inputs_wanted(runner.function) != 2:
            raise InputError("Keep both inputs, (board, me), so that it can play either side.")
        return self._cases(runner).planned()

    def run(self, runner: FunctionRunner, cases: Sequence[Case]) -> Sequence[Reply]:
        rule = RULES[self.rule]
        return runner.run(cases, is_search=rule.search_seconds > 0 and not rule.plays_on)

    def judged_moves_of(self, runner: FunctionRunner, judged: JudgedReplies) -> JudgedMoves:
        return judged_moves(self._cases(runner), judged)

    def explain(self, runner: FunctionRunner, judged: JudgedReplies) -> Explanation:
        return self.explain_misses(runner, self.judged_moves_of(runner, judged))

    def explain_misses(self, runner: FunctionRunner, player: JudgedMoves) -> Explanation:
        judged, chief = player.judged, player.chief_miss
        if chief is None:
            remarks = [UNTRIED_SIDE] if player.sides != player.rule.sides else []
            remarks_too = [] if self.is_an_exercise else remarks_on_a_pass(player)
            return Explanation((*remarks, *remarks_too), headline(player))
        cases, is_the_result = self._cases(runner), chief.kind is not MissKind.CHANGED_BOARD
        failed = FailedCall(runner, chief.reply, miss_in_words(chief), is_the_result)
        said = Explanation((), headline(player), failed_call=failed)
        if not (self.is_an_exercise or player.stopped_early or runner.failed_copy):
            other = other_rule_passed(cases, player.moves, partial(self.run, runner))
            if other:
                hint = f'It passes the rule "{other}". Is that the one that you meant?'
                return replace(said, parts=(hint, *failure_parts(player, Findings())))
        unreached = None
        if judged.wrong[-1].was_stopped and not self.is_an_exercise:
            unreached = best_effort(partial(_miss_of_a_copy, cases, failed, judged.unanswered))
        findings = findings_from_one_call(failed, judged.wrong, partial(passes, self))
        findings = with_findings_from_copies(findings, failed, judged.replies, judged.unanswered)
        parts = failure_parts(player, findings, self.folds_suspects, unreached=unreached)
        parts = [*cold_copy_parts(runner), *parts, *chance_parts(failed)]
        return replace(said, parts=tuple(parts), suspects=findings.suspects)

    def _cases(self, runner: FunctionRunner) -> RuleCases:
        return RuleCases(RULES[self.rule], inputs_wanted(runner.function), self.wants_an_index)


def _miss_of_a_copy(cases: RuleCases, failed: FailedCall, rest: Sequence[Case]) -> Miss | None:
    """After a timeout, try the remaining cases on a copy, and return its first miss or None.

    A copy counts its steps, so it can be stopped without a long wait.
    """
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
