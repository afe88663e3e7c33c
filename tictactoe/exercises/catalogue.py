"""Look up every exercise and question by its name, and check an answer with check_exercise()."""

from dataclasses import replace
from functools import partial
from typing import Any

from tictactoe.calls.reachable import can_be_traced, name_in_a_cell
from tictactoe.calls.runner import FunctionRunner
from tictactoe.calls.stale_definitions import stale_name
from tictactoe.diagnosis.error_words import did_not_run
from tictactoe.diagnosis.finding_words import cell_to_paste, watching_parts
from tictactoe.display.panel import Part
from tictactoe.errors import InputError, brief
from tictactoe.exercises.lessons import (
    lesson_1,
    lesson_2,
    lesson_3,
    lesson_4,
    lesson_5,
    lesson_6,
    lesson_7,
    lesson_8,
    lesson_9,
    lesson_10,
    lesson_11,
    lesson_12,
    projects,
    workbook,
)
from tictactoe.exercises.tasks.code_requirements import NOT_BORROWED
from tictactoe.exercises.tasks.exercise import Exercise, refused, run_in_turn, tasks_of
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import Question
from tictactoe.exercises.tasks.unfinished import is_untouched, with_dots_left
from tictactoe.host import how_to_get_a_fresh_lesson
from tictactoe.judging.judge import NOTHING_JUDGED
from tictactoe.judging.stages import without_our_errors
from tictactoe.judging.verdict import Explanation, Verdict, not_checked, verdict_of

COURSE = (lesson_1, lesson_2, lesson_3, lesson_4, lesson_5, lesson_6)
GOING_FURTHER = (lesson_7, lesson_8, lesson_9, lesson_10, lesson_11, lesson_12)
OWN_WORK = workbook.EXERCISES | projects.EXERCISES
EXERCISES: dict[str, Exercise] = dict(OWN_WORK)
QUESTIONS: dict[str, Question] = {}
for module in COURSE + GOING_FURTHER:
    EXERCISES |= {
        name: replace(exercise, is_in_a_lesson=True) if isinstance(exercise, OnCases) else exercise
        for name, exercise in module.EXERCISES.items()
    }
    QUESTIONS |= module.QUESTIONS


def check_exercise(name: str, answer: object) -> Verdict:
    """Check the answer to an exercise, and say whether it is unfinished, wrong or right."""
    if not isinstance(name, str) or name not in EXERCISES:
        raise unknown_name("exercise", name)
    return exercise_verdict(name, answer, is_in_a_notebook=True)


def unknown_name(kind: str, name: object) -> InputError:
    """Return the error for an exercise or question whose name is not in the catalogue.

    The reader may have changed the name, or have an older lesson.
    """
    return InputError(
        f"There is no {kind} {brief(name)}: restore the name in quotes or, if this lesson is from "
        f"an older version, {how_to_get_a_fresh_lesson()}."
    )


def exercise_verdict(name: str, answer: object, is_in_a_notebook: bool = False) -> Verdict:
    """Check the answer to an exercise. In a notebook, add advice on cells to run next."""
    try:
        return without_our_errors(partial(_check, name, answer, is_in_a_notebook))
    except InputError as error:
        return refused(str(error))


def _check(name: str, answer: Any, is_in_a_notebook: bool) -> Verdict:
    if stale := stale_name(answer):
        return not_checked(did_not_run(stale))
    if answer is ... or is_untouched(answer):
        return verdict_of(NOTHING_JUDGED, with_dots_left())
    tasks = tasks_of(EXERCISES[name])
    if name in OWN_WORK:
        tasks = (NOT_BORROWED, *tasks)

    def with_advice(said: Explanation) -> Explanation:
        last = _cells_to_run(name, answer, said) if is_in_a_notebook else []
        return replace(said, parts=(*said.parts, *last))

    runner = FunctionRunner(answer)
    with runner.ready():
        return run_in_turn(tasks, runner, with_advice)


def _cells_to_run(name: str, answer: object, said: Explanation) -> list[Part]:
    if not (function := name_in_a_cell(answer)):
        return []
    again, imports = f'check_exercise("{name}", {function})', "from tictactoe.views import"
    parts: list[Part] = []
    if said.game and said.game.moves:
        purpose = "To step through a game that shows it"
        parts += cell_to_paste(purpose, f"{imports} check_exercise, replay", f"replay({again})")
    if said.failed_call and can_be_traced(answer):
        parts += watching_parts(f"{imports} check_exercise, trace", again)
    return parts
