"""Exercises in which all the work is the reader's, and which build on each other."""

import ast
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from types import ModuleType
from typing import Any

from tictactoe.calls.reach import definitions, names_for, own_functions, reachable, values_used
from tictactoe.errors import InputError
from tictactoe.exercises.marking.kinds import AsAPlayer, OnCases, gap_in
from tictactoe.exercises.marking.result import Exercise, Result, State, not_right
from tictactoe.players.move import Move, NoMove

COURSE_PLAYERS = ("tictactoe.players", "tictactoe.search", "tictactoe.views", "tictactoe.report")


def own_work(tasks: Mapping[str, Exercise]) -> dict[str, Exercise]:
    """The tasks come in their order, and "own-some-name" is for a function called some_name."""

    def mark(task: str, function: Any) -> Result:
        if _borrows(function):
            return not_right("It uses the course's own players or solver. Here the work is yours.")
        if _is_untouched(function) and (gap := gap_in(function)) is not None:
            return gap
        result = tasks[task](function)
        if result._state is not State.NOT_RIGHT:
            return result
        used = {n: v for own in own_functions(function) for n, v in values_used(own).items()}
        for earlier in takewhile(task.__ne__, tasks):
            if _fails(tasks[earlier], used.get(name := function_for(earlier))):
                advice = f"It uses {name}, which does not pass its own check. Mend that first."
                return replace(result, _details=(advice, *result._details))
        return result

    return {task: partial(mark, task) for task in tasks}


def by_calling_itself(exercise: Exercise) -> Exercise:
    """For a search that the lesson has shown, and that a copied line may call by mistake."""

    def mark(function: Any) -> Result:
        result, owns = exercise(function), own_functions(function)
        searches = [own for own in owns if own.__name__ in values_used(own)]
        cells = {own.__code__.co_filename for own in searches}
        if result and searches and owns[0].__code__.co_filename not in cells:
            return not_right(
                f"Its answers are right, but they come from `{searches[0].__name__}`, "
                "in another cell. This search has to call itself."
            )
        return result

    return mark


def function_for(task: str) -> str:
    return task.removeprefix("own-").replace("-", "_")


def _fails(task: Exercise, function: object) -> bool:
    with suppress(InputError):
        if callable(function) and isinstance(task, OnCases | AsAPlayer):
            return task.fails_a_small_case(function)
    return False


def _is_untouched(function: object) -> bool:
    bodies = [
        piece.node.body
        for piece in definitions(function)[:1]
        if isinstance(piece.node, ast.FunctionDef)
    ]
    return [ast.unparse(statement) for body in bodies for statement in body] == ["..."]


def _borrows(function: object) -> bool:
    for thing in reachable(function):
        if thing is Move or thing is NoMove:
            continue
        is_module = isinstance(thing, ModuleType)
        home = getattr(thing, "__name__" if is_module else "__module__", "")
        if (is_module or callable(thing)) and str(home).startswith(COURSE_PLAYERS):
            return True
    for own in own_functions(function):
        has_the_package = any(
            used is sys.modules["tictactoe"] for used in values_used(own).values()
        )
        imported = names_for(own.__code__, "IMPORT_NAME")
        taken = names_for(own.__code__, "IMPORT_FROM", "LOAD_ATTR", "LOAD_METHOD")
        if any(name.startswith(COURSE_PLAYERS) for name in imported):
            return True
        takes_a_player = any(name in ("players", "solve", "views") for name in taken)
        if takes_a_player and (has_the_package or "tictactoe" in imported):
            return True
    return False
