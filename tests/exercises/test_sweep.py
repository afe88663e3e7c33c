"""Wrong functions of every sort, on every exercise: none passes, or meets an error of ours."""

from functools import cache
from random import Random

import pytest
from readers import run_cell

from tictactoe import check
from tictactoe.calls.runner import FunctionRunner
from tictactoe.exercises.catalogue import EXERCISES
from tictactoe.exercises.tasks.exercise import tasks_of
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.judging.player_task import AsAPlayer
from tictactoe.judging.rules import RULES
from tictactoe.views import check_exercise, replay, trace

AROUND = """
import numpy as np
row, table, nothing = [0, 1, 2], {1: 2}, None
class Odd:
    def __repr__(self): raise ValueError
    def __eq__(self, other): return True
    def __bool__(self): raise SystemExit
    __hash__ = None
class Liar(int):
    def __eq__(self, other): return True
    __hash__ = int.__hash__
class Unspeakable(Exception):
    def __str__(self): raise self
def fail(error): raise error
def again(): return again()
def holding_itself():
    row = []
    row.append(row)
    return row
"""
ERRORS = [
    "row[9]",
    "row[:, 0]",
    "row[1:2:0]",
    "row[10**5000]",
    "row['a']",
    "row[*row]",
    "np.zeros((3, 3))[:, 3]",
    "np.zeros((3, 3))[..., None, 7]",
    "table[row[0]]",
    "table[row]",
    "nothing[0]",
    "nothing.cell",
    "undefined",
    "1 / row[0]",
    "row + 1",
    "-row",
    "row < 1 < 2",
    "int('x')",
    "int(f'{row[0] if row else \"\u00a0\"}x')",
    " + ".join(["1"] * 400) + " + row",
    "row.index(7)",
    "max(*[], **{})",
    "row()",
    "Odd() + 1",
    "next(iter([]))",
    "again()",
    "exit()",
    "input()",
    "__import__('no_such_module')",
    *(
        f"fail({name})"
        for name in ["KeyboardInterrupt", "GeneratorExit", "MemoryError", "Unspeakable"]
    ),
]
PLACES = [
    "return {}",
    "value = {}",
    "first, second = {}",
    "count = 0; count += {}",
    "if {}: pass",
    "while {}: pass",
    "for each in {}: pass",
    "print(str({}))",
    "return [{} for _ in row]",
    "return sum({} for _ in row)",
    "return (lambda: {})()",
    "assert {}",
    "with {}: pass",
    "del table[{}]",
    "[0][{}] = 1",
    "return {{1: ({},)}}",
]
ODD_RESULTS = [
    "Odd()",
    "[Odd()] * 9",
    "(Odd(), Odd(), Odd())",
    "Liar(-77)",
    "np.arange(3) - 9",
    "np.array([-77])",
    "float('nan')",
    "[10**5000]",
    "'\\ud800'",
    "b'A'",
    "1j",
    "(n for n in row)",
    "holding_itself()",
    "list(range(10**5))",
    "{'a', 1}",
    "['a', 1, None]",
    "table",
    "NotImplemented",
    "np",
]
SPOILERS = ["given[0] = np.zeros(3)", "given[0] = Odd()", "given.append(given)", "given.clear()"]
BODIES = [place.format(error) for place in PLACES for error in ERRORS]
BODIES += [f"return {result}" for result in ODD_RESULTS]
TASKS = {
    name: task
    for name, exercise in EXERCISES.items()
    for task in tasks_of(exercise)[:1]
    if isinstance(task, OnCases | AsAPlayer)
}


@cache
def answers(name):
    """A right reply to each case, in the order in which the cases are planned."""
    task = TASKS[name]
    if isinstance(task, AsAPlayer):
        task = AsAPlayer("perfect" if RULES[task.rule].plays_on else task.rule)
    return {repr(case.inputs): case for case in task.plan(FunctionRunner(lambda board, me: 0))}


def answering(name):
    def answer(*inputs):
        case = answers(name)[repr(inputs)]
        if name in ("own-print-board", "own-respond"):
            return print(case.right[0])
        return case.right[0]

    return lambda *inputs: answer(*inputs)


def function_with(body, name, late_case=None):
    """It goes wrong on every case, or on that one alone."""
    inputs = ", ".join(f"p{n}" for n in range(len(next(iter(answers(name).values())).inputs)))
    text = f"""{AROUND}
def f({inputs}):
    if LATE and repr(({inputs},)) != LATE:
        return ANSWER[0].send(({inputs},))
    given = p0 if type(p0) is list else fail(TypeError) if {"given" in body} else None
    {body}
"""

    def answerer():  # not a function, so that it is no part of the reader's code
        inputs = yield
        while True:
            inputs = yield answering(name)(*inputs)

    source = answerer()
    next(source)
    return run_cell(text, LATE=late_case, ANSWER=[source])["f"]


def assert_refused(result):
    said = repr(result) + result._repr_html_()
    assert not result.passed
    assert "a fault of the course" not in said
    assert said.encode("utf-8")


# These are judged by what they do with their inputs, so a look-up cannot answer them.
LEARNERS = "own-train", "own-train-four"
NO_LATE_CASE = {"own-play-game", "game-loop", "own-can-lose", "own-tree-search", *LEARNERS}


@pytest.mark.slow
@pytest.mark.parametrize("name", TASKS)
def test_on_every_case_and_on_one_late_case(name):
    """The tests below try each error, odd result and spoiler. Here each task meets two."""
    dice = Random(name)
    error, odd = dice.choice(BODIES[: -len(ODD_RESULTS)]), f"return {dice.choice(ODD_RESULTS)}"
    always, once = dice.sample([error, odd], 2)
    assert_refused(result := check_exercise(name, function_with(always, name)))
    assert repr(trace(result))
    assert repr(replay(result))
    has_a_late_case = name not in NO_LATE_CASE and getattr(TASKS[name], "rule", "") != "never-loses"
    late = list(answers(name))[-1] if has_a_late_case else None
    assert_refused(result := check_exercise(name, function_with(once, name, late)))
    assert late in (None, repr(result.explanation.failed_call.reply.case.inputs))


@pytest.mark.parametrize("place", PLACES)
def test_each_error_in_each_place(place):
    late = list(answers("has-room"))[-1]
    for number, error in enumerate(ERRORS):
        function = function_with(place.format(error), "has-room", late if number % 2 else None)
        assert_refused(result := check_exercise("has-room", function))
        assert result.explanation.failed_call.reply.error.lines


@pytest.mark.slow
@pytest.mark.parametrize("body", [f"return {result}" for result in ODD_RESULTS] + SPOILERS)
def test_each_odd_result_under_each_comparison(body):
    assert_refused(check(function_with(body, "loop-gaps"), "never-loses"))
    for name in ("has-room", "nudge", "odd-moves", *LEARNERS):
        assert_refused(check_exercise(name, function_with(body, name)))
    for name, task in TASKS.items():
        if isinstance(task, OnCases) and name not in LEARNERS:
            runner = FunctionRunner(function_with(body, name))
            with runner.ready():
                reply = runner.reply(next(iter(answers(name).values())))
            assert not reply.is_right
            assert reply.error or task.comparison.explain(reply) is not None


def test_a_deleted_working_folder(tmp_path, monkeypatch):
    def gone():
        raise FileNotFoundError

    monkeypatch.setattr("os.getcwd", gone)
    function = run_cell("import json\ndef f(a, b, c): return json.loads('{')")["f"]
    assert "JSONDecodeError" in repr(check_exercise("has-room", function))
