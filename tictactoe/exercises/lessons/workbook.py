"""The workbook's thirteen tasks."""

import ast
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any

from tictactoe.board import Board, fork_cells, positions, unfinished
from tictactoe.calls.guard import Call, attempt
from tictactoe.calls.reach import definitions, names_for, own_functions, reachable, values_used
from tictactoe.calls.source import Piece
from tictactoe.checking.rules import RULES, top_row_boards
from tictactoe.diagnosis.evidence import name_of
from tictactoe.dialogue import SAMPLES, reply
from tictactoe.errors import InputError
from tictactoe.exercises.lessons import lesson_1, lesson_2
from tictactoe.exercises.marking.bigger_games import beats_win_or_block
from tictactoe.exercises.marking.cases import SAME_CELLS, Case, without_threats
from tictactoe.exercises.marking.game_loop import PLAYED_OUT, scripted_games
from tictactoe.exercises.marking.kinds import as_a_player, on_cases
from tictactoe.exercises.marking.printed_text import RIGHT_TEXT
from tictactoe.exercises.marking.result import (
    Exercise,
    Result,
    State,
    not_right,
    right,
    with_dots_left,
)
from tictactoe.exercises.marking.search_size import right_values, right_values_quickly
from tictactoe.notation.cells import INDEXES, O, X
from tictactoe.notation.text import as_code_grid, as_codes
from tictactoe.players.move import Function, Move, NoMove

COURSE_PLAYERS = ("tictactoe.players", "tictactoe.search", "tictactoe.views", "tictactoe.report")


def _own(exercise: Exercise) -> Exercise:
    """The same exercise, for work that is the reader's own."""

    def mark(function: Any) -> Result:
        if _borrows(function):
            return not_right("It uses the course's own players or solver. Here the work is yours.")
        pieces = definitions(function)
        if pieces and _is_empty(pieces[0]):
            return with_dots_left()
        result = exercise(function)
        if result._state is State.NOT_RIGHT and (earlier := _failing_earlier_task(function)):
            advice = f"It uses {earlier}, which does not pass its own check. Mend that first."
            return not_right(advice, *result._details)
        return result

    return mark


def _failing_earlier_task(function: Function) -> str:
    used = {
        name: thing for own in own_functions(function) for name, thing in values_used(own).items()
    }
    names = list(TASK_FUNCTIONS.values())
    own_name = name_of(function)
    earlier = names[: names.index(own_name)] if own_name in names else []
    for name, task in zip(earlier, _TASKS.values(), strict=False):
        with suppress(InputError):
            if name in used and callable(used[name]) and not task(used[name]).passed:
                return name
    return ""


def _wanting_indexes(exercise: Exercise) -> Exercise:
    """A letter is a right move, but the reader's own game loop will not take one."""

    def mark(function: Any) -> Result:
        result = exercise(function)
        boards = unfinished()[-1000::10] if result.passed else []
        outcomes = attempt([Call(partial(function, list(board), board.turn)) for board in boards])
        if any(isinstance(outcome.result, str) for outcome in outcomes):
            return right(*result._details, "But it returns letters, and later steps need an index.")
        return result

    return mark


def _is_empty(piece: Piece) -> bool:
    body = piece.node.body if isinstance(piece.node, ast.FunctionDef) else []
    return [ast.unparse(statement) for statement in body] == ["..."]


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
        if (has_the_package or "tictactoe" in imported) and {"players", "solve", "views"} & {
            *taken
        }:
            return True
    return False


def _grids() -> Iterator[Case]:
    # Not the empty board first: with nine different places to fill, a busy one shows more.
    for board in (*SAMPLES, *positions()):
        yield Case(tuple(board), [as_code_grid(board)], board)


def _dialogues() -> Iterator[Case]:
    for board in sorted(top_row_boards(), key=lambda board: board not in SAMPLES):
        cells = RULES["top-row"].allowed(board, X)
        yield Case((as_codes(board),), [_reply_with(board, cell) for cell in cells], board)


def _reply_with(board: Board, cell: int) -> str:
    return reply(board, lambda board, me: Move(cell))


def _winners() -> Iterator[Case]:
    return (Case((list(board),), [board.winner], board) for board in positions())


def _forks() -> Iterator[Case]:
    for board in without_threats():
        for side in (X, O):
            yield Case((list(board), side), [fork_cells(board, side)], board)


_TASKS: dict[str, Exercise] = {
    "own-print-board": on_cases(_grids, RIGHT_TEXT),
    "own-has-won": lesson_1.EXERCISES["has-won"],
    "own-find-move": lesson_2.EXERCISES["whole-chain"],
    "own-respond": on_cases(_dialogues, RIGHT_TEXT),
    "own-win-or-block": _wanting_indexes(as_a_player("full-board")),
    "own-winner": on_cases(_winners),
    "own-play-game": on_cases(scripted_games, PLAYED_OUT, names=INDEXES),
    "own-forks": on_cases(_forks, SAME_CELLS, names=INDEXES),
    "own-never-loses": _wanting_indexes(as_a_player("never-loses")),
    "own-minimax": right_values,
    "own-unbeatable": _wanting_indexes(as_a_player("perfect")),
    "own-fast": right_values_quickly,
    "own-bigger": beats_win_or_block,
}
EXERCISES = {name: _own(task) for name, task in _TASKS.items()}


TASK_FUNCTIONS = {task: task.removeprefix("own-").replace("-", "_") for task in _TASKS}
