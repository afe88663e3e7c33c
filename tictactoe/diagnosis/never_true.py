"""The tests in a reader's code that were true on none of the cases."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from tictactoe.calls.copies import OutOfSteps, Workshop
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.source import Piece, copied
from tictactoe.diagnosis.suspects import Trial, cheapest_first
from tictactoe.errors import brief

NOTE, PEEK = "_note_a_test", "_note_its_subject"
MOST_NOTING = 600_000  # steps


@dataclass
class Test:
    line: CodeLine
    text: str
    subject: str = ""  # the left side of its first comparison
    value: str = ""  # what that first was, in the failing call


def never_true(made: Workshop, failing: Trial, results: Mapping[Trial, bool]) -> list[Test]:
    """Of the tests that the failing call meets.

    None, unless there is time for every trial, and a copy has the same result on each.
    """
    workshop = Workshop(made.function)
    workshop.restarted = made.restarted
    tests: list[Test] = []
    for piece, tree in made.trees.items():
        workshop.trees[piece] = _with_tests_noted(copied(tree), piece, tests)
    met, true = set(), set()

    def note(number: int, value: object) -> object:
        met.add(number)
        if value:
            true.add(number)
        return value

    def peek(number: int, value: object) -> object:
        tests[number].value = tests[number].value or brief(value)
        return value

    def run(trial: Trial) -> bool:
        with suppress(Exception, OutOfSteps):
            return trial.passes(lambda *inputs: workshop.call(copy, inputs, 50_000))
        return False

    workshop.builtins |= {NOTE: note, PEEK: peek}
    copy = workshop.copy()
    run(failing)
    idle = met - true
    for trial in cheapest_first(list(results)):
        if not idle or workshop.work > MOST_NOTING or run(trial) != results[trial]:
            return []
        idle -= true
    found = [tests[number] for number in idle]
    return sorted(found, key=lambda test: (test.line.function, test.line.number))


def _with_tests_noted(tree: ast.AST, piece: Piece, tests: list[Test]) -> ast.AST:
    def noted(test: ast.expr) -> ast.expr:
        if isinstance(test, ast.Constant) or (
            isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or)
        ):
            return test  # each side of an `or` is noted by itself
        text = ast.get_source_segment("\n".join(piece.lines), test) or ""
        tests.append(Test(piece.line(test.lineno), " ".join(text.split())))
        first = test.values[0] if isinstance(test, ast.BoolOp) else test
        if isinstance(first, ast.Compare) and not isinstance(first.left, ast.Constant):
            tests[-1].subject, first.left = ast.unparse(first.left), through(PEEK, first.left)
        return through(NOTE, test)

    def through(name: str, node: ast.expr) -> ast.expr:
        number = ast.Constant(len(tests) - 1)
        return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [number, node], []), node)

    for node in list(ast.walk(tree)):
        if isinstance(node, ast.If | ast.While | ast.IfExp):
            node.test = noted(node.test)
        elif isinstance(node, ast.comprehension):
            node.ifs = list(map(noted, node.ifs))
        elif isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or):
            node.values = list(map(noted, node.values))
    return ast.fix_missing_locations(tree)
