"""Locate a slip in a reader's function, by trying small edits on copies of it."""

import ast
import builtins
from collections.abc import Callable
from functools import partial
from types import FunctionType

from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.reachable import (
    CACHED,
    is_own_function,
    own_functions,
    surroundings,
    values_used,
)
from tictactoe.calls.replies import SMALL, Case
from tictactoe.calls.source import Definition, definition, names_in
from tictactoe.diagnosis.edited_copies.copier import FunctionCopier
from tictactoe.diagnosis.edits import Edit, Vocabulary, edited, edits_of
from tictactoe.diagnosis.suspects import FEWEST_PASSED, MOST_WORK, Candidate, cheapest_first, hunt


def suspects_in_function(
    copier: FunctionCopier, failed: list[Case], others: list[Case], share_of_the_effort: float
) -> list[CodeLine]:
    """Return the lines where one small edit makes a copy of the function pass its cases."""
    known = cheapest_first(failed)
    if known[0].size > SMALL:  # a check that stopped early never got to the small boards
        small = [case for case in cheapest_first(others)[:FEWEST_PASSED] if case.size <= SMALL]
        known = [case for case in small if _steps_to_fail(copier, case, 5_000) is not None] + known
    usual = _steps_to_fail(copier, known[0], MOST_WORK // 8 if known[0].size > SMALL else 50_000)
    if usual is None:
        return []
    listed = {*failed, *others}

    def with_an_edit(written: Definition, edit: Edit) -> Callable[[Case], bool]:
        copy = copier.copy({written: edited(copier.trees[written], edit.path, edit.new)})
        dearest = usual

        def is_right_on(case: Case) -> bool:
            """Tell whether the edited copy passes a case, and all those that its reply leads to.

            It may take ten times as many steps as its most costly call so far.
            """
            nonlocal dearest
            before = copier.work
            reply = copier.reply(copy, case, 3_000 + 10 * dearest)
            dearest = max(dearest, copier.work - before)
            # An edited player may be led to boards that the reader's never met.
            return reply.is_right and all(
                following in listed or is_right_on(following) for following in case.leads_to(reply)
            )

        return is_right_on

    candidates = [
        Candidate(written.line(edit.line), partial(with_an_edit, written, edit))
        for written, edit in sorted(_edits(copier), key=lambda pair: pair[1].rank)
    ]
    return hunt(candidates, known, others, lambda: copier.work / share_of_the_effort)


def _steps_to_fail(copier: FunctionCopier, case: Case, most_steps: int) -> int | None:
    """Return how many steps an unedited copy takes to fail a case.

    Return None if it passes, and 0 if it has to be stopped.
    """
    copy, before = copier.copy(), copier.work
    reply = copier.reply(copy, case, most_steps)
    if reply.is_right:
        return None
    return 0 if reply.was_stopped else copier.work - before


def _edits(copier: FunctionCopier) -> list[tuple[Definition, Edit]]:
    functions = own_functions(copier.function)
    owners = {definition(function.__code__): function for function in functions}
    return [
        (written, edit)
        for written, tree in copier.trees.items()
        for edit in edits_of(tree, _vocabulary(tree, owners.get(written, functions[0]), functions))
    ]


def _vocabulary(tree: ast.AST, owner: FunctionType, functions: list[FunctionType]) -> Vocabulary:
    """Collect the names, constants and strings that edits to this syntax tree may use."""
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
    unset = [n for n in names_in(tree) if n.islower() and n not in (*variables, *functions_around)]
    variables += [name for name in unset if not is_table and not hasattr(builtins, name)]
    return Vocabulary(inputs, variables, constants, callables, strings)
