"""Find the slip: a line is a suspect if one small edit there makes a copy of the code right.

The effort is counted in steps and not in seconds, so that every machine names the same lines.
"""

import ast
import builtins
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from types import FunctionType

import psutil

from tictactoe.checking.edits import Edit, Words, edits_of
from tictactoe.players.move import Function
from tictactoe.running.copies import OutOfSteps, Workshop
from tictactoe.running.guard import Call, attempt
from tictactoe.running.lines import CodeLine
from tictactoe.running.metering import STEP
from tictactoe.running.source import (
    CACHED,
    Piece,
    definition,
    is_own_function,
    names_in,
    own_functions,
    surroundings,
    values_used,
)

MOST_SUSPECTS = 3
MOST_WORK = 4_000_000  # steps, which is under two seconds
MOST_SECONDS = 2.5  # of processor time, in case the steps are unusually long ones
MOST_BYTES = 200_000_000
SMALL = 3  # empty cells: even a search is quick on such a board
SIFTING = 0.75  # of the effort; the rest is kept for the edits that get through
FIRST_SIEVE = 8  # failed trials, and as many others, that every edit meets first
FEWEST_TRIALS = 60  # that an edit must pass, if there is no time for all


@dataclass(frozen=True, eq=False)
class Trial:
    """One question that can be put to a copy."""

    passes: Callable[[Function], bool]
    size: int = 0  # a bigger one may take far longer


def find_suspects(function: Function, failed: list[Trial], others: list[Trial]) -> list[CodeLine]:
    hunt, kernel = _Hunt(function), psutil.Process()
    most_memory = kernel.memory_info().rss + MOST_BYTES

    def keep_watch(_: int) -> None:
        # An edit can make a list double at every step, which no count of steps would stop in time.
        if hunt.is_late() or kernel.memory_info().rss > most_memory:
            hunt.workshop.allow(0)

    [outcome] = attempt([Call(partial(hunt.suspects, failed, others), 0)], keep_watch, seconds=30)
    return outcome.result if isinstance(outcome.result, list) else []  # Uncopyable, for one


class _Hunt:
    def __init__(self, function: Function) -> None:
        self.function, self.workshop = function, Workshop()
        self.started = time.process_time()
        self.usual_steps = 0  # that the unedited code takes for one call

    def suspects(self, failed: list[Trial], others: list[Trial]) -> list[CodeLine]:
        failed, others = _cheapest_first(failed), _cheapest_first(others)
        if failed[0].size > SMALL:  # a check that stopped early never got to the small boards
            small = [trial for trial in others[:FEWEST_TRIALS] if trial.size <= SMALL]
            failed = [trial for trial in small if self._copy_fails(trial, 5_000)] + failed
        if not self._copy_fails(failed[0], MOST_WORK // 8 if failed[0].size > SMALL else 50_000):
            return []
        sieve = failed[:FIRST_SIEVE] + others[:FIRST_SIEVE]
        survivors = []
        for piece, edit in self._edits():
            if self.workshop.work > SIFTING * MOST_WORK or self.is_late(SIFTING):
                break
            if self._passes(piece, edit, sieve, MOST_WORK) == len(sieve):
                survivors.append((piece, edit))

        # Failed trials may be few, so a share of them goes before the mixture of all.
        trials = failed[: FEWEST_TRIALS // 2] + _cheapest_first(
            failed[FEWEST_TRIALS // 2 :] + others
        )
        lines: list[CodeLine] = []
        for number, (piece, edit) in enumerate(survivors):
            line = piece.line(edit.line)
            if line in lines or len(lines) == MOST_SUSPECTS:
                continue
            share = (MOST_WORK - self.workshop.work) // min(len(survivors) - number, 4)
            passed = self._passes(piece, edit, trials, self.workshop.work + share)
            if passed >= min(FEWEST_TRIALS, len(trials)):
                lines.append(line)
        return lines

    def _copy_fails(self, trial: Trial, most_steps: int) -> bool:
        copy, before = self.workshop.copy(self.function), self.workshop.work
        self.usual_steps = 0
        try:
            passes = trial.passes(lambda *inputs: self.workshop.call(copy, inputs, most_steps))
        except (OutOfSteps, RecursionError):
            return True
        except Exception:
            passes = False
        self.usual_steps = self.workshop.work - before
        return not passes

    def is_late(self, share: float = 1) -> bool:
        return time.process_time() - self.started > share * MOST_SECONDS

    def _is_spent(self, most_work: int) -> bool:
        return self.workshop.work > most_work or self.is_late()

    def _passes(self, piece: Piece, edit: Edit, trials: list[Trial], most_work: int) -> int:
        """How many trials an edited copy passes before the work is spent; 0 if it fails one."""
        dearest = self.usual_steps

        def metered(*inputs: object) -> object:
            nonlocal dearest
            before = self.workshop.work
            result = self.workshop.call(copy, inputs, 3_000 + 10 * dearest)
            dearest = max(dearest, self.workshop.work - before)
            return result

        passed = 0
        try:
            with edit.applied():
                copy = self.workshop.copy(self.function, piece)
            for trial in trials:
                if self._is_spent(most_work):
                    return passed
                if not trial.passes(metered):
                    break
                passed += 1
        except (Exception, OutOfSteps, SystemExit):
            pass
        if passed < len(trials):
            trials.insert(0, trials.pop(passed))  # what stopped one edit often stops the next
            return 0
        return passed

    def _edits(self) -> list[tuple[Piece, Edit]]:
        functions = own_functions(self.function)
        owners = {definition(function.__code__): function for function in functions}
        edits = []
        for piece, tree in self.workshop.trees.items():
            words = _words(tree, owners.get(piece, functions[0]), functions)
            edits += [(piece, edit) for edit in edits_of(tree, words)]
        return sorted(edits, key=lambda pair: pair[1].rank)


def _cheapest_first(trials: list[Trial]) -> list[Trial]:
    """The small ones are all quick, so those come well mixed."""
    dice = Random(0)
    return sorted(trials, key=lambda trial: (max(trial.size, SMALL), dice.random()))


def _words(tree: ast.AST, owner: FunctionType, functions: list[FunctionType]) -> Words:
    nodes = list(ast.walk(tree))
    inputs = [node.arg for node in nodes if isinstance(node, ast.arg)]
    is_table = not isinstance(tree, ast.FunctionDef | ast.Lambda)
    variables = [] if is_table else list(dict.fromkeys(inputs + names_in(tree, ast.Store)))
    in_use = {name for function in functions for name in values_used(function)}
    constants, callables = {}, {}
    for name, thing in list(surroundings(owner).items()):
        plain = getattr(thing, "__wrapped__", thing) if isinstance(thing, CACHED) else thing
        if isinstance(plain, FunctionType) and is_own_function(plain):
            callables[name] = plain.__code__.co_argcount - len(plain.__defaults__ or ())
        elif (name.isupper() or name in in_use) and isinstance(
            thing, int | str | list | tuple | dict
        ):
            constants[name] = thing
    texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
    strings = [text for text in texts if isinstance(text, str) and len(text) < 20]
    # A variable that is read but never set may be the one that an assignment meant.
    unset = [n for n in names_in(tree) if n.islower() and n not in (*variables, *callables, STEP)]
    variables += [name for name in unset if not is_table and not hasattr(builtins, name)]
    return Words(inputs, variables, constants, callables, strings)
