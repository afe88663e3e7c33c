"""Every exercise and question, by the name that the notebooks use for it."""

from dataclasses import replace
from functools import partial
from typing import Any

from tictactoe.calls.notebook_cells import stale_name
from tictactoe.calls.reach import can_be_traced, name_in_a_cell
from tictactoe.calls.runner import Runner
from tictactoe.checking.judge import NOTHING_JUDGED
from tictactoe.checking.result import Explanation, Result, not_checked, result_of
from tictactoe.checking.stages import without_our_errors
from tictactoe.diagnosis.error_words import did_not_run
from tictactoe.diagnosis.words import cell_to_paste, watching_parts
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
from tictactoe.exercises.marking.exercise import Exercise, refused, run_in_turn, tasks_of
from tictactoe.exercises.marking.on_cases import OnCases
from tictactoe.exercises.marking.own_work import NOT_BORROWED
from tictactoe.exercises.marking.questions import Question
from tictactoe.exercises.marking.unfinished import is_untouched, with_dots_left
from tictactoe.host import how_to_get_a_fresh_lesson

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


def check_exercise(name: str, answer: object) -> Result:
    """Say whether an exercise is unfinished, not right yet, or right."""
    if not isinstance(name, str) or name not in EXERCISES:
        raise unknown_name("exercise", name)
    return marked(name, answer, is_in_a_notebook=True)


def unknown_name(kind: str, name: object) -> InputError:
    """Return the error for a name that was changed, or that only an older lesson has."""
    return InputError(
        f"There is no {kind} {brief(name)}: restore the name in quotes or, if this lesson is from "
        f"an older version, {how_to_get_a_fresh_lesson()}."
    )


def marked(name: str, answer: object, is_in_a_notebook: bool = False) -> Result:
    """Check an exercise. In a notebook, add the advice that only a reader there can follow."""
    try:
        return without_our_errors(partial(_check, name, answer, is_in_a_notebook))
    except InputError as error:
        return refused(str(error))


def _check(name: str, answer: Any, is_in_a_notebook: bool) -> Result:
    if stale := stale_name(answer):
        return not_checked(did_not_run(stale))
    if answer is ... or is_untouched(answer):
        return result_of(NOTHING_JUDGED, with_dots_left())
    tasks = tasks_of(EXERCISES[name])
    if name in OWN_WORK:
        tasks = (NOT_BORROWED, *tasks)

    def with_advice(said: Explanation) -> Explanation:
        last = _cells_to_run(name, answer, said) if is_in_a_notebook else []
        return replace(said, parts=(*said.parts, *last))

    runner = Runner(answer)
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
