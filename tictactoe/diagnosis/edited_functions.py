"""The hunt for a slip, on copies of a reader's functions."""

import ast
import builtins
import time
from functools import partial
from types import FunctionType

import psutil

from tictactoe.calls.asking.examiner import SMALL
from tictactoe.calls.copies import OutOfSteps, Workshop
from tictactoe.calls.guard import Call, attempt
from tictactoe.calls.metering import LIST, POWER, STEP
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.reach import CACHED, is_own_function, own_functions, surroundings, values_used
from tictactoe.calls.source import Piece, definition, names_in
from tictactoe.diagnosis.edits import Edit, Words, edits_of
from tictactoe.diagnosis.suspects import (
    FEWEST_TRIALS,
    MOST_WORK,
    Candidate,
    Trial,
    cheapest_first,
    hunt,
)
from tictactoe.players.move import Function

MOST_SECONDS = 3.0  # of processor time, in case the steps are unusually long ones
MOST_BYTES = 200_000_000


def suspects_in_function(
    workshop: Workshop, failed: list[Trial], others: list[Trial], is_hurried: bool
) -> list[CodeLine]:
    kernel, started = psutil.Process(), time.process_time()
    most_memory = kernel.memory_info().rss + MOST_BYTES

    def work() -> float:
        by_the_clock = MOST_WORK * (time.process_time() - started) / MOST_SECONDS
        return max(workshop.work, by_the_clock) * (2 if is_hurried else 1)

    def keep_watch() -> None:
        # An edit can make a list double at every step, which no count of steps would stop in time.
        if work() > MOST_WORK or kernel.memory_info().rss > most_memory:
            workshop.allow(0)

    def suspects() -> list[CodeLine]:
        known = cheapest_first(failed)
        if known[0].size > SMALL:  # a check that stopped early never got to the small boards
            small = [
                trial for trial in cheapest_first(others)[:FEWEST_TRIALS] if trial.size <= SMALL
            ]
            known = [t for t in small if _steps_to_fail(workshop, t, 5_000) is not None] + known
        most_steps = MOST_WORK // 8 if known[0].size > SMALL else 50_000
        usual = _steps_to_fail(workshop, known[0], most_steps)
        return [] if usual is None else hunt(_candidates(workshop, usual), known, others, work)

    [outcome] = attempt([Call(suspects, 0, 30)], keep_watch)
    return outcome.result if isinstance(outcome.result, list) else []  # Uncopyable, for one


def _steps_to_fail(workshop: Workshop, trial: Trial, most_steps: int) -> int | None:
    """For a copy with no edit. None if it passes, and 0 if it does not come back."""
    copy, before = workshop.copy(), workshop.work
    try:
        if trial.passes(lambda *inputs: workshop.call(copy, inputs, most_steps)):
            return None
    except (OutOfSteps, RecursionError):
        return 0
    except Exception:
        pass
    return workshop.work - before


def _candidates(workshop: Workshop, usual_steps: int) -> list[Candidate]:
    functions = own_functions(workshop.function)
    owners = {definition(function.__code__): function for function in functions}
    edits = []
    for piece, tree in workshop.trees.items():
        words = _words(tree, owners.get(piece, functions[0]), functions)
        edits += [(piece, edit) for edit in edits_of(tree, words)]
    return [
        Candidate(piece.line(edit.line), partial(_edited, workshop, piece, edit, usual_steps))
        for piece, edit in sorted(edits, key=lambda pair: pair[1].rank)
    ]


def _edited(workshop: Workshop, piece: Piece, edit: Edit, dearest: int) -> Function:
    """A copy that may take a few times as many steps as its dearest call so far."""
    with edit.applied():
        copy = workshop.copy(piece)

    def metered(*inputs: object) -> object:
        nonlocal dearest
        before = workshop.work
        result = workshop.call(copy, inputs, 3_000 + 10 * dearest)
        dearest = max(dearest, workshop.work - before)
        return result

    return metered


def _words(tree: ast.AST, owner: FunctionType, functions: list[FunctionType]) -> Words:
    nodes = list(ast.walk(tree))
    inputs = [node.arg for node in nodes if isinstance(node, ast.arg)]
    is_table = not isinstance(tree, ast.FunctionDef | ast.Lambda)
    variables = [] if is_table else list(dict.fromkeys(inputs + names_in(tree, ast.Store)))
    in_use = {name for function in functions for name in values_used(function)}
    constants, callables = {}, {}
    for name, thing in list(surroundings(owner).items()):
        plain = getattr(thing, "__wrapped__", thing) if isinstance(thing, CACHED) else thing
        if is_own_function(plain, owner.__code__.co_filename):
            # Calling a lesson's right function in place of their own would only hide the slip.
            if name in in_use or plain.__code__.co_filename == owner.__code__.co_filename:
                callables[name] = plain.__code__.co_argcount - len(plain.__defaults__ or ())
        elif (name.isupper() or name in in_use) and isinstance(
            thing, int | str | list | tuple | dict
        ):
            constants[name] = thing
    texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
    strings = [text for text in texts if isinstance(text, str) and len(text) < 20]
    # A variable that is read but never set may be the one that an assignment meant.
    functions_around = [name for name, thing in surroundings(owner).items() if callable(thing)]
    unset = [
        n
        for n in names_in(tree)
        if n.islower() and n not in (*variables, *functions_around, STEP, POWER, LIST)
    ]
    variables += [name for name in unset if not is_table and not hasattr(builtins, name)]
    return Words(inputs, variables, constants, callables, strings)
