"""The usual task, in which a function is called on a list of cases and must get them all right."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tictactoe.board import winning_line
from tictactoe.calls.reachable import name_of
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.diagnosis.failed_call import FailedCall
from tictactoe.diagnosis.finding_words import (
    call_text,
    cause_parts,
    chance_parts,
    cold_copy_parts,
    error_parts,
    origin_parts,
    with_its_tree,
)
from tictactoe.diagnosis.findings import (
    findings_from_one_call,
    in_its_own_cell,
    with_findings_from_copies,
)
from tictactoe.diagnosis.recordings.origins import CallEnding
from tictactoe.display.board_html import board_exhibit, grid_exhibit
from tictactoe.display.panel import Part, code, parts_text
from tictactoe.errors import InputError, brief
from tictactoe.exercises.tasks.comparisons import RIGHT_RESULT, Comparison
from tictactoe.exercises.tasks.unfinished import with_dots_left
from tictactoe.judging.judge import JudgedReplies
from tictactoe.judging.miss_words import printed_parts
from tictactoe.judging.stages import passes
from tictactoe.judging.verdict import Explanation
from tictactoe.notation.cells import EMPTY, LETTERS

ABOUT_THE_RETURN = CallEnding.RETURNED, CallEnding.RAN_OFF_ITS_END


@dataclass(frozen=True)
class OnCases:
    """A task that calls the reader's function on a list of cases, and compares each reply."""

    make_cases: Callable[[], Iterable[Case]]  # the simplest first
    comparison: Comparison = RIGHT_RESULT
    names: str = LETTERS  # for the empty cells in its pictures, as its inputs and results name them
    folds_suspects: bool = False  # where the task is to find a slip
    is_search: bool = False  # its time grows fast with the empty cells
    is_a_sample: bool = False  # so that an edit which passes them all proves little
    is_in_a_lesson: bool = False  # where the code in the other cells is ours, and right

    def plan(self, runner: FunctionRunner) -> Sequence[Case]:
        if not callable(runner.function):
            raise InputError(f"The check needs your function's name, not {brief(runner.function)}.")
        return [self.prepared(case) for case in self.make_cases()]

    def prepared(self, case: Case) -> Case:
        """Return the case with its size set, and with this task's test of a right reply."""
        is_won = self.is_search and case.board and winning_line(case.board)
        size = 0 if is_won else case.board.count(EMPTY)
        return case.judged_by(self._accepts, size)

    def run(self, runner: FunctionRunner, cases: Sequence[Case]) -> Sequence[Reply]:
        return runner.run(cases, self.is_search)

    def explain(self, runner: FunctionRunner, judged: JudgedReplies) -> Explanation:
        if judged.passed:
            return Explanation((f"It passes all {len(judged.planned):,} cases.",))
        wrong, comparison = judged.wrong, self.comparison
        shown = min(wrong, key=lambda reply: reply.case.size) if self.is_search else wrong[0]
        if shown.result is ...:
            return with_dots_left()
        could_be_the_result = comparison.wants_a_result and shown.inputs == shown.case.inputs
        is_the_result = could_be_the_result and shown.result not in shown.case.right
        complaint = "" if shown.error else parts_text(self._complaint(shown)[:1])
        failed = FailedCall(runner, shown, complaint, is_the_result, judged.planned, self.names)
        misprinted_at = None if shown.error else comparison.misprinted_at(shown)
        findings = findings_from_one_call(failed, wrong, partial(passes, self), misprinted_at)
        if not self.is_a_sample:
            findings = with_findings_from_copies(
                findings, failed, judged.replies, judged.unanswered
            )
        if self.is_in_a_lesson:
            findings = in_its_own_cell(findings, runner.function)
        name = name_of(runner.function) or "your_function"
        parts = [*cold_copy_parts(runner), comparison.in_common(wrong), _count(judged)]
        parts += with_its_tree(self._parts(name, shown), findings)
        is_about_the_return = findings.origin and findings.origin.ending in ABOUT_THE_RETURN
        if could_be_the_result or not is_about_the_return:
            parts += origin_parts(findings)
        if wrong[-1].was_stopped and wrong[-1] is not shown:
            parts += ["The check stopped early, at this one:", *self._parts(name, wrong[-1])]
        parts += cause_parts(findings, self.folds_suspects) + chance_parts(failed)
        if game := comparison.game_to_replay(shown):
            game = replace(game, names=self.names)
        return Explanation(tuple(parts), suspects=findings.suspects, failed_call=failed, game=game)

    def _accepts(self, reply: Reply) -> bool:
        came_back = reply.error is None and reply.inputs == reply.case.inputs
        return came_back and self.comparison.is_right(reply)

    def _parts(self, name: str, reply: Reply) -> list[Part]:
        case = reply.case
        parts: list[Part] = [code(call_text(name, case.inputs)), case.caption]
        if len(case.board) == 9:
            parts.append(board_exhibit(case.board, names=self.names))
        elif case.board:
            parts.append(grid_exhibit(case.board, case.cols))
        printed = printed_parts(reply.printed) if self.comparison.wants_a_result else []
        return [*parts, *self._complaint(reply), *printed]

    def _complaint(self, reply: Reply) -> list[Part]:
        if reply.error:
            return error_parts(reply.error)
        if reply.inputs == reply.case.inputs:
            return self.comparison.explain(reply)
        pairs = zip(reply.case.inputs, reply.inputs, strict=True)
        given, changed = next(pair for pair in pairs if pair[0] != pair[1])
        kind, left = "dictionary" if isinstance(given, dict) else "list", brief(changed)
        how = "" if left.endswith("...") else f", and left it as {left}"
        advice = "Leave it as it was given: take each change back, or work on a copy."
        return [f"It changed the {kind} that it was given{how}. {advice}"]


def _count(judged: JudgedReplies) -> Part:
    wrong, cases = len({reply.case for reply in judged.wrong}), len(judged.planned)
    if cases == 1 or judged.unanswered:
        return "It fails this case:"
    if wrong == cases:
        return f"It fails all {cases:,} cases. Here is one:"
    return f"It fails {wrong:,} of the {cases:,} cases. Here is one:"
