"""Find the slip in a Python program: the same small edits, run where the program itself runs."""

import ast
import marshal
import time
import warnings
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from random import Random

from tictactoe.checking.edits import Edit, Words, edits_of
from tictactoe.checking.judge import Findings
from tictactoe.checking.suspects import MOST_SUSPECTS
from tictactoe.notation.cells import LETTERS
from tictactoe.running.files import read_text
from tictactoe.running.lines import CodeLine
from tictactoe.running.programs import Session
from tictactoe.running.source import TOP_LEVEL, names_in, parsed

MOST_EDITS = 2_500
EDITED_SECONDS = 0.05  # for one board


def suspects_in_script(session: Session, findings: Findings) -> tuple[CodeLine, ...]:
    """Only for a script that shares a process, since that one is known to touch nothing."""
    launch = session.built.launch
    text = read_text(Path(launch.script)) if launch.script else ""
    tree = deepcopy(parsed(text)) if len(text) < 20_000 else ast.Module([], [])
    wrong = [miss.board for miss in findings.misses]
    if not tree.body or findings.rule.plays_on or findings.stopped_early:
        return ()
    others = [answer.board for answer in findings.answers if findings.rule.accepts(answer)]
    dice = Random(0)
    others.sort(key=lambda _: dice.random())
    boards = wrong[:: len(wrong) // 100 + 1][::-1] + others[:500]
    deadline, runner = time.monotonic() + 3, session.runners[0]
    lines: list[CodeLine] = []
    for name, edit in _edits(tree)[:MOST_EDITS]:
        line = CodeLine(name, edit.line, text.split("\n")[edit.line - 1].strip())
        if time.monotonic() > deadline or len(lines) == MOST_SUSPECTS:
            break
        try:
            with edit.applied(), warnings.catch_warnings(action="ignore"):
                edited = replace(launch, edited=marshal.dumps(compile(tree, launch.script, "exec")))
        except (SyntaxError, ValueError, RecursionError):
            continue
        for at, board in enumerate([] if line in lines else boards):
            if not findings.rule.accepts(session.answer(runner, edited, board, EDITED_SECONDS)):
                boards.insert(0, boards.pop(at))  # what stopped one edit often stops the next
                break
            if at == len(boards) - 1:
                lines.append(line)
    return tuple(lines)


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
