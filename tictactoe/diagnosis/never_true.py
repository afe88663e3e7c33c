"""Find the conditions in a reader's code that were never true, on any of the cases."""

import ast
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass

from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.replies import Case
from tictactoe.calls.source import Definition, copy_of_syntax
from tictactoe.diagnosis.edited_copies.copier import FunctionCopier
from tictactoe.diagnosis.suspects import cheapest_first
from tictactoe.errors import brief

NOTE, PEEK = "_note_a_test", "_note_its_subject"
MOST_NOTING = 1_000_000  # steps
MOST_TIMES = 25  # that a test is met in one call, at any of which a copy may make it true


@dataclass
class NeverTrueTest:
    """A condition in the reader's code that was false every time that it was evaluated."""

    line: CodeLine
    text: str
    subject: str = ""  # the left side of its first comparison
    value: str = ""  # what that first was, in the failing call


def never_true(
    copier: FunctionCopier, failed: Case, results: Mapping[Case, bool]
) -> list[NeverTrueTest]:
    """Return the conditions that were never true, and whose being true would mend the failed case.

    It finds none unless there is time for every case, and a copy has the same result on each.
    """
    tests: list[NeverTrueTest] = []
    trees = {
        written: _with_tests_noted(copy_of_syntax(tree), written, tests)
        for written, tree in copier.trees.items()
    }
    met, true = Counter[int](), set[int]()
    forced: dict[int, Container[int]] = {}  # for a test, the times at which it is made true

    def note(number: int, value: object) -> object:
        met[number] += 1
        if value:
            true.add(number)
        return value or met[number] in forced.get(number, ()) or value

    def peek(number: int, value: object) -> object:
        tests[number].value = tests[number].value or brief(value)
        return value

    copier.builtins |= {NOTE: note, PEEK: peek}
    copy, most_work = copier.copy(trees), copier.work + MOST_NOTING
    copier.reply(copy, failed, 50_000)
    idle = met.keys() - true
    for case in cheapest_first(results):
        if not idle or copier.work > most_work:
            return []
        if copier.reply(copy, case, 50_000).is_right != results[case]:
            return []
        idle -= true

    def is_mended(case: Case, number: int, times: Container[int]) -> bool:
        met.clear()
        forced.clear()
        forced[number] = times
        return copier.work < most_work and copier.reply(copier.copy(trees), case, 50_000).is_right

    # On one case, a harmless guard could give the right answer by luck.
    failures = [failed, *cheapest_first(case for case in results if not results[case])[:2]]
    ways = [range(MOST_NOTING), *([time] for time in range(1, MOST_TIMES))]
    most_work = copier.work + MOST_NOTING // 4
    found = [
        tests[number]
        for number in sorted(idle)
        if all(any(is_mended(case, number, times) for times in ways) for case in failures)
    ]
    return sorted(found, key=lambda test: (test.line.function, test.line.number))


def _with_tests_noted(tree: ast.AST, written: Definition, tests: list[NeverTrueTest]) -> ast.AST:
    """Wrap each condition in the tree in a call that logs it, and add it to `tests`."""

    def noted(test: ast.expr) -> ast.expr:
        if isinstance(test, ast.Constant) or (
            isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or)
        ):
            return test  # each side of an `or` is noted by itself
        tests.append(NeverTrueTest(written.line(test.lineno), text_of(test)))
        first = test.values[0] if isinstance(test, ast.BoolOp) else test
        if isinstance(first, ast.Compare) and not isinstance(first.left, ast.Constant):
            tests[-1].subject, first.left = text_of(first.left), through(PEEK, first.left)
        return through(NOTE, test)

    def text_of(node: ast.expr) -> str:
        lines = [line.encode() for line in written.lines[node.lineno - 1 : node.end_lineno]]
        lines[-1] = lines[-1][: node.end_col_offset]
        return " ".join(b" ".join(lines)[node.col_offset :].decode().split())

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
