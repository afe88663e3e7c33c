"""The two usual kinds of exercise: a function tried on all its cases, and a player.

`is_hunt` marks one whose task is to find a slip. `names` labels the empty cells in its pictures,
the way that its inputs and results name them.
"""

from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from tictactoe.calls.guard import Call, Outcome, attempt
from tictactoe.calls.reach import definitions
from tictactoe.calls.source import has_dots
from tictactoe.calls.stand_ins import FirstWords
from tictactoe.calls.stops import TooSlow
from tictactoe.checking.miss_words import printed_parts
from tictactoe.checking.review import review_function
from tictactoe.checking.rules import RULES
from tictactoe.checking.verdict_words import headline, verdict_panel
from tictactoe.diagnosis.error_words import explain_error
from tictactoe.diagnosis.evidence import Evidence, Failure, gather
from tictactoe.diagnosis.misreadings import Misreading
from tictactoe.diagnosis.suspects import Trial
from tictactoe.diagnosis.words import answer_parts, call_text, cause_parts, lines_exhibit
from tictactoe.display.board_html import board_exhibit
from tictactoe.display.panel import Part, code
from tictactoe.display.progress import progress_bar
from tictactoe.errors import brief
from tictactoe.exercises.marking.cases import RIGHT_RESULT, Attempt, Case, Standard
from tictactoe.exercises.marking.result import (
    Exercise,
    Result,
    not_right,
    right,
    waiting_for,
    with_dots_left,
)
from tictactoe.notation.cells import EMPTY, LETTERS
from tictactoe.players.adapter import inputs_wanted
from tictactoe.players.move import Function


def as_a_player(rule: str, is_hunt: bool = False) -> Exercise:
    def mark(function: Any) -> Result:
        if inputs_wanted(function) != 2:
            return not_right("Keep both inputs, (board, me), so that it can play either side.")
        review = review_function(function, RULES[rule])
        if not review.findings.misses:
            return right(headline(review.findings))
        if (gap := gap_in(function)) is not None:
            return gap
        # The exercise sets the rule, so it is no help to hear of another.
        panel = verdict_panel(replace(review, also_passes=""), is_hunt)
        return not_right(panel.headline, *panel.details)

    return mark


def on_cases(
    make_cases: Callable[[], Iterable[Case]],
    standard: Standard = RIGHT_RESULT,
    names: str = LETTERS,
    is_hunt: bool = False,
) -> Exercise:
    """Mark a function on every case. The simplest cases must come first."""

    def mark(function: Any) -> Result:
        if not callable(function):
            return not_right(f"The check needs your function's name, not {brief(function)}.")
        cases = list(make_cases())
        attempts, outcomes = _try_all(function, cases)
        wrong = [
            n
            for n, tried in enumerate(attempts)
            if outcomes[n].error or not _is_right(tried, standard)
        ]
        if not wrong:
            return right(f"It passes all {len(cases):,} cases.")
        if (gap := gap_in(function)) is not None:
            return gap
        if any(outcome.result is ... for outcome in outcomes):
            return with_dots_left()

        evidence = _evidence(function, standard, cases, {n: outcomes[n] for n in wrong})
        name = evidence.name or getattr(function, "__name__", "")
        parts: list[Part] = [_count(len(wrong), len(outcomes), len(cases))]
        parts += _case_parts(name, attempts[wrong[0]], outcomes[wrong[0]], standard, names)
        if standard.blames_the_return and not _changed_its_inputs(attempts[wrong[0]]):
            parts += answer_parts(evidence)
        if outcomes[-1].ends_the_check and len(wrong) > 1:
            parts.append("The check stopped early, at this one:")
            parts += _case_parts(name, attempts[-1], outcomes[-1], standard, names)
        return not_right(*parts, *cause_parts(evidence, is_hunt))

    return mark


def gap_in(function: object) -> Result | None:
    """A result that names the function whose dots are still there, if there is one."""
    pieces = definitions(function)
    with_dots = [piece for piece in pieces if has_dots(piece)]
    if not with_dots:
        return None
    return with_dots_left() if with_dots[0] is pieces[0] else waiting_for(with_dots[0].name)


def _try_all(function: Function, cases: list[Case]) -> tuple[list[Attempt], list[Outcome]]:
    copies = [deepcopy(case.inputs) for case in cases]
    with progress_bar(len(cases)) as show:
        outcomes = attempt([Call(partial(function, *inputs), 9) for inputs in copies], show)
    attempts = [
        Attempt(case, inputs, outcome.result, outcome.printed)
        for case, inputs, outcome in zip(cases, copies, outcomes, strict=False)
    ]
    return attempts, outcomes


def _is_right(tried: Attempt, standard: Standard) -> bool:
    try:
        return not _changed_its_inputs(tried) and bool(standard.is_met(tried))
    except Exception:  # a result that cannot even be compared
        return False


def _changed_its_inputs(tried: Attempt) -> bool:
    return repr(tried.inputs) != repr(tried.case.inputs)


def _evidence(
    function: Function, standard: Standard, cases: list[Case], wrong: dict[int, Outcome]
) -> Evidence:
    def trial(case: Case) -> Trial:
        def passes(copy: Function) -> bool:
            inputs = deepcopy(case.inputs)
            with redirect_stdout(FirstWords()) as screen:
                result = copy(*inputs)
            return _is_right(Attempt(case, inputs, result, screen.text), standard)

        return Trial(passes, case.board.count(EMPTY) if case.board else 0)

    def failure(case: Case, first: Outcome) -> Failure:
        def is_repeated(again: Outcome) -> bool:
            return (brief(again.result), again.line) == (brief(first.result), first.line)

        return Failure(case.inputs, trial(case), is_repeated)

    failures = [
        failure(cases[n], outcome)
        for n, outcome in wrong.items()
        if not isinstance(outcome.error, TooSlow)
    ]
    if not failures:
        return Evidence()
    others = [trial(case) for n, case in enumerate(cases) if n not in wrong]
    evidence = gather(function, failures[0], failures, others)
    if standard.wants_a_result:
        return evidence
    about_results = (Misreading.PRINTS_ITS_ANSWER, Misreading.RETURNS_PRINT)
    kept = [sighting for sighting in evidence.misreadings if sighting.kind not in about_results]
    return replace(evidence, misreadings=tuple(kept))


def _count(wrong: int, tried: int, cases: int) -> str:
    if tried == 1:
        return "It fails the first case:"
    if tried < cases:
        return (
            f"The check had to stop after {tried:,} of its {cases:,} cases. Here is a failed one:"
        )
    if wrong == tried:
        return f"It fails all {tried:,} cases tried. Here is one:"
    return f"It fails {wrong:,} of the {tried:,} cases tried. Here is one:"


def _case_parts(
    name: str, tried: Attempt, outcome: Outcome, standard: Standard, names: str
) -> list[Part]:
    parts: list[Part] = [code(call_text(name, tried.case.inputs))]
    if tried.case.caption:
        parts.append(tried.case.caption)
    if tried.case.board:
        parts.append(board_exhibit(tried.case.board, names=names))
    if outcome.error:
        parts.append(explain_error(outcome.error))
        parts += [lines_exhibit([outcome.line])] if outcome.line else []
    elif _changed_its_inputs(tried):
        parts.append("The board was changed. Take a trial move back, or try it on a copy.")
    else:
        parts += standard.explain(tried)
    return parts + (printed_parts(tried.printed) if standard.wants_a_result else [])
