"""The two usual kinds of exercise: a function tried on all its cases, and a player.

`is_hunt` marks one whose task is to find a slip. `names` labels the empty cells in its pictures,
the way that its inputs and results name them.
"""

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from tictactoe.board import winning_line
from tictactoe.calls.asking.examiner import SMALL, Examiner, Question, Reply
from tictactoe.calls.reach import definitions, name_of, own_functions
from tictactoe.calls.source import Piece, has_dots, parsed
from tictactoe.checking.functions import Interview
from tictactoe.checking.miss_words import printed_parts
from tictactoe.checking.review import review_function
from tictactoe.checking.rules import RULES
from tictactoe.checking.verdict_words import headline, verdict_panel
from tictactoe.diagnosis.evidence import Failure, gather, in_its_own_cell, trial_of
from tictactoe.diagnosis.words import answer_parts, call_text, cause_parts, chance_in, error_parts
from tictactoe.display.board_html import board_exhibit, grid_exhibit
from tictactoe.display.panel import Part, code
from tictactoe.errors import brief
from tictactoe.exercises.marking.cases import RIGHT_RESULT, Attempt, Case, Standard
from tictactoe.exercises.marking.game_loop import GameWentOn
from tictactoe.exercises.marking.result import Result, not_right, right, waiting_for, with_dots_left
from tictactoe.notation.cells import EMPTY, LETTERS
from tictactoe.players.adapter import inputs_wanted
from tictactoe.players.move import Function


@dataclass(frozen=True)
class AsAPlayer:
    rule: str
    is_hunt: bool = False
    wants_an_index: bool = False

    def __call__(self, function: Any) -> Result:
        if inputs_wanted(function) != 2:
            return not_right("Keep both inputs, (board, me), so that it can play either side.")
        review = review_function(self._interview(function))
        if not review.findings.misses:
            return right(headline(review.findings), review.chance)
        if (gap := gap_in(function)) is not None:
            return gap
        panel = verdict_panel(review, self.is_hunt)
        return not_right(panel.headline, *panel.details, failure=review.failure)

    def fails_a_small_case(self, function: Function) -> bool:
        interview = self._interview(function)
        boards = [board for board in interview.rule.positions() if board.count(EMPTY) <= SMALL]
        return not all(map(interview.rule.accepts, interview.ask(boards)))

    def _interview(self, function: Function) -> Interview:
        return Interview(Examiner(function, is_hurried=True), RULES[self.rule], self.wants_an_index)


@dataclass(frozen=True)
class OnCases:
    make_cases: Callable[[], Iterable[Case]]  # the simplest first
    standard: Standard = RIGHT_RESULT
    names: str = LETTERS
    is_hunt: bool = False
    is_search: bool = False  # its time grows fast with the empty cells
    is_a_sample: bool = False  # so that an edit which passes them all proves little
    is_in_a_lesson: bool = False  # where the code in the other cells is ours, and right

    def __call__(self, function: Any) -> Result:
        if not callable(function):
            return not_right(f"The check needs your function's name, not {brief(function)}.")
        examiner = Examiner(function, is_hurried=True)
        cases = [self.question(case) for case in self.make_cases()]
        replies = examiner.ask(cases, self.is_search)
        if all(reply.is_right for reply in replies):
            return right(f"It passes all {len(cases):,} cases.", chance_in(examiner))
        return self.failed(examiner, cases, replies)

    def fails_a_small_case(self, function: Function) -> bool:
        questions = [
            q
            for q in map(self.question, self.make_cases())
            if q.size <= SMALL or not self.is_search
        ]
        return not all(
            reply.is_right for reply in Examiner(function, is_hurried=True).ask(questions)
        )

    def question(self, case: Case) -> Question:
        size = case.board.count(EMPTY) if case.board else 0
        if self.is_search and case.board and winning_line(case.board):
            size = 0
        return Question(case.inputs, self._is_right, case, size)

    def _is_right(self, case: Case, reply: Reply) -> bool:
        if reply.outcome.error is not None or _changed_its_inputs(reply):
            return False
        return self.standard.is_met(_attempt(case, reply))

    def failed(self, examiner: Examiner, cases: list[Question], replies: list[Reply]) -> Result:
        function, standard = examiner.function, self.standard
        if (gap := gap_in(function)) is not None:
            return gap
        wrong = [reply for reply in replies if not reply.is_right]
        shown = min(wrong, key=lambda reply: reply.question.size) if self.is_search else wrong[0]
        if shown.outcome.result is ...:
            return with_dots_left()
        failure, asked = Failure(examiner, shown, cases), {r.question for r in replies}
        rest = [trial_of(q) for q in cases if q not in asked and replies[-1].outcome.ends_the_check]
        evidence = gather(
            failure, replies, None if self.is_a_sample else rest, standard.wants_a_result
        )
        if self.is_in_a_lesson:
            evidence = in_its_own_cell(evidence, function)
        name = name_of(function)
        parts: list[Part] = [
            _count(len({reply.question for reply in wrong}), len(asked), len(cases))
        ]
        parts += self._parts(name, shown)
        if standard.blames_the_return and not _changed_its_inputs(shown):
            parts += answer_parts(evidence)
        if wrong[-1].outcome.ends_the_check and wrong[-1] is not shown:
            parts.append("The check stopped early, at this one:")
            parts += self._parts(name, wrong[-1])
        game = standard.game_to_replay(_attempt(shown.question.subject, shown))
        return not_right(*parts, *cause_parts(evidence, self.is_hunt), failure=failure, game=game)

    def _parts(self, name: str, reply: Reply) -> list[Part]:
        case, outcome = reply.question.subject, reply.outcome
        parts: list[Part] = [code(call_text(name, case.inputs)), case.caption]
        if case.board:
            is_3x3 = len(case.board) == 9
            parts.append(
                board_exhibit(case.board, names=self.names)
                if is_3x3
                else grid_exhibit(case.board, case.cols)
            )
        if outcome.error is not None and not isinstance(outcome.error, GameWentOn):
            parts += error_parts(outcome)
        elif _changed_its_inputs(reply):
            pairs = zip(case.inputs, reply.inputs, strict=True)
            left = next(after for before, after in pairs if repr(before) != repr(after))
            how = f", and left it as {brief(left)}" if brief(left) == repr(left) else ""
            parts.append(
                f"It changed the list that it was given{how}. "
                "Take each change back, or work on a copy."
            )
        else:
            parts += self.standard.explain(_attempt(case, reply))
        return parts + (printed_parts(outcome.printed) if self.standard.wants_a_result else [])


def gap_in(function: object) -> Result | None:
    """A result that names the function whose dots are still there, if there is one."""
    pieces = definitions(function)
    with_dots = [piece for piece in pieces if has_dots(piece)]
    if not with_dots:
        return None
    if with_dots[0] is not pieces[0]:
        return waiting_for(with_dots[0].name)
    return with_dots_left(*_near_misses(pieces[0], own_functions(function)[0]))


def _near_misses(piece: Piece, function: FunctionType) -> Iterator[str]:
    """What the reader has written that did not become this function."""
    for name, thing in list(function.__globals__.items()):
        if name != piece.name and name.lower() == piece.name.lower() and callable(thing):
            yield f"There is a {name} too, but the check uses {piece.name}: capitals count."
    below = [n for n in parsed("\n".join(piece.lines)).body if n.lineno > piece.numbers[-1]]
    if below and not isinstance(below[0], ast.FunctionDef | ast.ClassDef):
        yield f"Line {below[0].lineno} is not indented, so it is no part of {piece.name}."


def _attempt(case: Case, reply: Reply) -> Attempt:
    return Attempt(case, reply.inputs, reply.outcome.result, reply.outcome.printed)


def _changed_its_inputs(reply: Reply) -> bool:
    return repr(reply.inputs) != repr(reply.question.inputs)


def _count(wrong: int, tried: int, cases: int) -> str:
    if tried == 1 or tried < cases:
        return "It fails this case:"
    if wrong == tried:
        return f"It fails all {tried:,} cases. Here is one:"
    return f"It fails {wrong:,} of the {tried:,} cases. Here is one:"
