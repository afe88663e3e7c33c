"""Every exercise and question by its name. Readers' notebooks use these names: keep them."""

from tictactoe.calls.notebook_cells import stale_name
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
    workbook,
)
from tictactoe.exercises.marking.questions import Question
from tictactoe.exercises.marking.result import Exercise, Result, not_right, not_run, with_dots_left

LESSONS = (lesson_1, lesson_2, lesson_3, lesson_4, lesson_5, lesson_6, lesson_7, lesson_8)
EXERCISES: dict[str, Exercise] = dict(workbook.EXERCISES)
QUESTIONS: dict[str, Question] = {}
for module in LESSONS:
    EXERCISES |= module.EXERCISES
    QUESTIONS |= module.QUESTIONS


def check_exercise(name: str, answer: object) -> Result:
    """Say whether an exercise is unfinished, not right yet, or right."""
    if not isinstance(name, str) or name not in EXERCISES:
        raise InputError(f"There is no exercise {brief(name)}: restore the name in quotes.")
    if stale := stale_name(answer):
        return not_run(stale)
    if answer is ...:
        return with_dots_left()
    try:
        return EXERCISES[name](answer)
    except InputError as error:
        return not_right(str(error))
