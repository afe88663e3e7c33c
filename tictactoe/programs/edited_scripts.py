"""Locate a slip in a standalone Python program, by running copies with small edits.

The copies run in the same worker process as the program itself.
"""

import ast
import marshal
import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from tictactoe.board import Board
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.replies import Case
from tictactoe.calls.source import TOP_LEVEL, names_in, parsed
from tictactoe.diagnosis.edited_copies.metering import OPERATION, SIZED, STEP, metered
from tictactoe.diagnosis.edits import Edit, Vocabulary, edited, edits_of
from tictactoe.diagnosis.suspects import MOST_WORK, Candidate, hunt
from tictactoe.files import read_source
from tictactoe.judging.judged_moves import JudgedMoves
from tictactoe.notation.cells import LETTERS
from tictactoe.programs.session import Session

MOST_STEPS = 50_000  # for one board
WORK_OF_A_RUN = 400  # about as long as so many steps
# Its process has limits of its own, so only the steps need counting.
COUNTER = f"""
import operator as _operator
{STEP} = iter(range({MOST_STEPS}, 0, -1)).__next__
{OPERATION} = lambda name, left, right: getattr(_operator, name)(left, right)
{SIZED} = lambda value: value
"""


def suspects_in_script(session: Session, player: JudgedMoves) -> tuple[CodeLine, ...]:
    """Return the lines where one small edit makes a copy of a Python program play rightly.

    Only a script that can share a process is tried, since that one is known to touch nothing.
    """
    launch, work = session.built.launch, 0
    text = read_source(Path(launch.script)) if launch.script else ""
    tree = parsed(text if len(text) < 20_000 else "")
    if not tree.body or player.rule.plays_on or player.stopped_early:
        return ()
    already_metered: dict[ast.AST, ast.AST] = {}

    def with_an_edit(edit: Edit) -> Callable[[Case], bool]:
        nonlocal work
        work += len(text) // 8
        changed = metered(edited(tree, edit.path, edit.new), already_metered)
        with warnings.catch_warnings(action="ignore"):
            codes = [compile(source, launch.script, "exec") for source in (COUNTER, changed)]
        copy = replace(launch, edited=marshal.dumps(codes))

        def is_right_on(case: Case) -> bool:
            nonlocal work
            reply = session.reply(session.runners[0], copy, Board(case.board), seconds=1)
            work += MOST_WORK // 4 if reply.run.was_stopped else WORK_OF_A_RUN
            return replace(reply, case=case).is_right

        return is_right_on

    lines = text.split("\n")
    candidates = [
        Candidate(
            CodeLine(name, edit.line, lines[edit.line - 1].strip()), partial(with_an_edit, edit)
        )
        for name, edit in _edits(tree)
    ]
    failed = [move.case for move in player.moves if not move.is_right]
    others = [move.case for move in player.moves if move.is_right]
    return tuple(hunt(candidates, failed, others, lambda: work))


def _edits(tree: ast.Module) -> list[tuple[str, Edit]]:
    """Return the edits to try on a script, each with its function's name, the likeliest first."""
    functions = {at: node for at, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)}
    outside = {at: node for at, node in enumerate(tree.body) if at not in functions}
    needs = {function.name: len(function.args.args) for function in functions.values()}
    set_outside = [name for node in outside.values() for name in names_in(node, ast.Store)]
    constants = dict.fromkeys(name for name in set_outside if name.isupper())
    edits = []
    scopes: list[Mapping[int, ast.stmt]] = [{at: node} for at, node in functions.items()]
    for scope in [*scopes, outside]:
        whole = ast.Module(list(scope.values()), [])
        inputs = [node.arg for node in ast.walk(whole) if isinstance(node, ast.arg)]
        variables = list(dict.fromkeys(inputs + names_in(whole, ast.Store)))
        if set(LETTERS.lower()) <= set(variables):  # the nine codes, however it came by them
            inputs = list(LETTERS.lower())
            variables.sort(key=lambda name: name not in inputs)
        words = Vocabulary(inputs, variables, constants, needs, [])
        for at, node in scope.items():
            name = functions[at].name if at in functions else TOP_LEVEL
            edits += [(name, edit) for edit in edits_of(node, words, ("body", at))]
    return sorted(edits, key=lambda pair: pair[1].rank)
