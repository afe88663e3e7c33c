"""The hunt for a slip, on copies of a Python program that run where the program itself runs."""

import ast
import marshal
import warnings
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from tictactoe.board import Board
from tictactoe.calls.metering import LIST, POWER, STEP, with_steps_counted
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.source import TOP_LEVEL, names_in, parsed
from tictactoe.checking.judge import Findings
from tictactoe.diagnosis.edits import Edit, Words, edits_of
from tictactoe.diagnosis.suspects import MOST_WORK, Candidate, Trial, hunt
from tictactoe.files import read_source
from tictactoe.notation.cells import LETTERS
from tictactoe.programs.running.runs import Launch
from tictactoe.programs.session import Session

MOST_STEPS = 50_000  # for one board
WORK_OF_A_RUN = 400  # about as long as so many steps
COUNTER = f"{STEP} = iter(range({MOST_STEPS})).__next__; {POWER} = pow; {LIST} = lambda x: x"


def suspects_in_script(session: Session, findings: Findings) -> tuple[CodeLine, ...]:
    """Only for a script that shares a process, since that one is known to touch nothing."""
    launch, rule, work = session.built.launch, findings.rule, 0
    text = read_source(Path(launch.script)) if launch.script else ""
    if not (len(text) < 20_000 and parsed(text).body) or rule.plays_on or findings.stopped_early:
        return ()
    tree = cast(ast.Module, with_steps_counted(parsed(text)))

    def edited(edit: Edit) -> Launch:
        nonlocal work
        work += len(text) // 8
        with edit.applied(), warnings.catch_warnings(action="ignore"):
            codes = [compile(source, launch.script, "exec") for source in (COUNTER, tree)]
        return replace(launch, edited=marshal.dumps(codes))

    def is_right_on(board: Board, copy: Launch) -> bool:
        nonlocal work
        answer = session.answer(session.runners[0], copy, board, seconds=1)
        work += MOST_WORK // 4 if answer.run.was_stopped else WORK_OF_A_RUN
        return rule.accepts(answer)

    candidates = [
        Candidate(
            CodeLine(name, edit.line, text.split("\n")[edit.line - 1].strip()),
            partial(edited, edit),
        )
        for name, edit in _edits(tree)
    ]
    trials: dict[bool, list[Trial]] = {False: [], True: []}
    for answer in findings.answers:
        trials[rule.accepts(answer)].append(Trial(partial(is_right_on, answer.board)))
    return tuple(hunt(candidates, trials[False], trials[True], lambda: work))


def _edits(tree: ast.Module) -> list[tuple[str, Edit]]:
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    outside = ast.Module([node for node in tree.body if node not in functions], [])
    needs = {function.name: len(function.args.args) for function in functions}
    constants = dict.fromkeys(name for name in names_in(outside, ast.Store) if name.isupper())
    edits = []
    for scope in (*functions, outside):
        inputs = [node.arg for node in ast.walk(scope) if isinstance(node, ast.arg)]
        variables = list(dict.fromkeys(inputs + names_in(scope, ast.Store)))
        if set(LETTERS.lower()) <= set(variables):  # the nine codes, however it came by them
            inputs = list(LETTERS.lower())
            variables.sort(key=lambda name: name not in inputs)
        words = Words(inputs, variables, constants, needs, [])
        edits += [(getattr(scope, "name", TOP_LEVEL), edit) for edit in edits_of(scope, words)]
    return sorted(edits, key=lambda pair: pair[1].rank)
