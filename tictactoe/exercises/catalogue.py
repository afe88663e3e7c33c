"""Every exercise and question by its name. Readers' notebooks use these names: keep them."""

from dataclasses import replace

from tictactoe.calls.notebook_cells import stale_name
from tictactoe.calls.reach import name_of, own_functions
from tictactoe.diagnosis.words import watching_parts
from tictactoe.display.panel import Part, code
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
    projects,
    workbook,
)
from tictactoe.exercises.marking.kinds import OnCases
from tictactoe.exercises.marking.questions import Question
from tictactoe.exercises.marking.result import Exercise, Result, not_right, not_run, with_dots_left

COURSE = (lesson_1, lesson_2, lesson_3, lesson_4, lesson_5, lesson_6)
GOING_FURTHER = (lesson_7, lesson_8, lesson_9, lesson_10)
EXERCISES: dict[str, Exercise] = workbook.EXERCISES | projects.EXERCISES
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
        raise InputError(f"There is no exercise {brief(name)}: restore the name in quotes.")
    if stale := stale_name(answer):
        return not_run(stale)
    result = marked(name, answer)
    again = f'check_exercise("{name}", {name_of(answer) or "your_function"})'
    advice: list[Part] = []
    if result._game and result._game.moves:
        advice += ["To step through a game that shows it, run this in a new cell:"]
        advice += [code(f"from tictactoe.views import replay\nreplay({again})")]
    if result._failure and own_functions(answer):
        advice += watching_parts(again)
    return replace(result, _details=(*result._details, *advice))


def marked(name: str, answer: object) -> Result:
    """Without the advice that only a reader in a notebook can follow."""
    if answer is ...:
        return with_dots_left()
    try:
        return EXERCISES[name](answer)
    except InputError as error:
        return not_right(str(error))
