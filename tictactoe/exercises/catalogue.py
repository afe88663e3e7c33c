"""Every exercise and question by its name. Readers' notebooks use these names: keep them."""

from dataclasses import replace
from functools import partial
from typing import Any

from tictactoe.calls.guard import guarding
from tictactoe.calls.notebook_cells import stale_name
from tictactoe.calls.reach import can_be_traced, name_of
from tictactoe.calls.runner import Runner
from tictactoe.checking.judge import NOTHING_JUDGED
from tictactoe.checking.result import Explanation, Result, not_checked, result_of
from tictactoe.checking.stages import without_our_errors
from tictactoe.diagnosis.error_words import did_not_run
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
    lesson_11,
    lesson_12,
    projects,
    workbook,
)
from tictactoe.exercises.marking.exercise import Exercise, refused, run_in_turn, tasks_of
from tictactoe.exercises.marking.on_cases import OnCases
from tictactoe.exercises.marking.own_work import NOT_BORROWED, broken_helper
from tictactoe.exercises.marking.questions import Question
from tictactoe.exercises.marking.unfinished import gap_in, is_untouched, with_dots_left

COURSE = (lesson_1, lesson_2, lesson_3, lesson_4, lesson_5, lesson_6)
GOING_FURTHER = (lesson_7, lesson_8, lesson_9, lesson_10, lesson_11, lesson_12)
OWN_WORK = workbook.EXERCISES | projects.EXERCISES  # each may build on those before it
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
        raise InputError(f"There is no exercise {brief(name)}: restore the name in quotes.")
    return marked(name, answer, is_in_a_notebook=True)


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
        return result_of(NOTHING_JUDGED, gap_in(answer) or with_dots_left())
    tasks = tasks_of(EXERCISES[name])
    if name in OWN_WORK:
        tasks = (NOT_BORROWED, *tasks)

    def with_advice(said: Explanation) -> Explanation:
        last = _cells_to_run(name, answer, said) if is_in_a_notebook else []
        return replace(said, parts=(_about_a_broken_helper(name, answer), *said.parts, *last))

    with guarding():
        return run_in_turn(tasks, Runner(answer), with_advice)


def _about_a_broken_helper(name: str, answer: Any) -> str:
    """This runs the quick cases of the earlier exercises whose functions it uses."""
    names = list(OWN_WORK)
    before = names[: names.index(name)] if name in names else []
    helper = broken_helper(answer, {task: OWN_WORK[task] for task in before})
    return helper and f"It uses {helper}, which does not pass its own check. Mend that first."


def _cells_to_run(name: str, answer: object, said: Explanation) -> list[Part]:
    again = f'check_exercise("{name}", {name_of(answer) or "your_function"})'
    parts: list[Part] = []
    if said.game and said.game.moves:
        parts += ["To step through a game that shows it, run this in a new cell:"]
        parts += [code(f"from tictactoe.views import replay\nreplay({again})")]
    if said.failed_call and can_be_traced(answer):
        parts += watching_parts(again)
    return parts
