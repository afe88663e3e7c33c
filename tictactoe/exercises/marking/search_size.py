"""Judge a search by its values, and by the number of calls that it makes."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from types import CodeType, FrameType
from typing import Any

from tictactoe.board import Board, positions
from tictactoe.calls.guard import set_trace
from tictactoe.calls.own_code import is_own, recursive
from tictactoe.calls.reach import home_of, own_functions, values_used
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import Runner
from tictactoe.calls.source import assignment
from tictactoe.checking.judge import Verdict
from tictactoe.checking.result import Explanation
from tictactoe.diagnosis.budget import found_by
from tictactoe.diagnosis.copies.copier import FunctionCopier
from tictactoe.diagnosis.words import error_parts
from tictactoe.display.panel import Part
from tictactoe.exercises.marking.comparisons import Comparison, explain_result
from tictactoe.exercises.marking.on_cases import OnCases
from tictactoe.notation.cells import EMPTY, X
from tictactoe.players.move import Function
from tictactoe.search.minimax import sign, value

MOST_SEARCH_CALLS = 50_000


def _values() -> Iterator[Case]:
    for board in sorted(positions(), key=lambda board: not board.is_over):  # the base cases first
        yield Case((list(board), board.turn), [value(board, board.turn)], board)


def _has_the_right_sign(reply: Reply) -> bool:
    is_a_number = type(reply.result) in (int, float) and reply.result == reply.result  # not NaN
    return is_a_number and sign(reply.result) in reply.case.right


def _explain_value(reply: Reply) -> list[Part]:
    [wanted] = reply.case.right
    number = {1: "a number above 0", 0: "0", -1: "a number below 0"}[wanted]
    ending = {1: "X wins", 0: "it is a draw", -1: "O wins"}[wanted]
    is_over = Board(reply.case.board).is_over
    return explain_result(
        reply, f"{number}, because {ending}{'' if is_over else ' with best play'}"
    )


RIGHT_VALUES = OnCases(_values, Comparison(_has_the_right_sign, _explain_value), is_search=True)


class FewCalls:
    """Its one case is the empty board. The result is a count of calls, and whether it is exact."""

    def plan(self, runner: Runner) -> Sequence[Case]:
        def accepts(reply: Reply) -> bool:
            return reply.error is None and reply.result[0] <= MOST_SEARCH_CALLS

        return [Case(([EMPTY] * 9, X), size=9, accepts=accepts)]

    def run(self, runner: Runner, cases: Sequence[Case]) -> Sequence[Reply]:
        [case], home = cases, home_of(runner.function)
        with runner.ready():
            # A cache that is full already would leave nothing to count.
            if copy := found_by(partial(_from_cold, runner)):
                reply = runner.reply(case, instead=partial(_search_calls, copy, home))
                if reply.error is None:
                    return [replace(reply, result=(reply.result, True))]
            runner.kept_data.restore()
            with _empty_dictionaries(runner.function):
                reply = runner.reply(case, instead=partial(_search_calls, runner.function, home))
        return [replace(reply, result=(reply.result, False))]

    def explain(self, runner: Runner, verdict: Verdict) -> Explanation:
        [reply] = verdict.replies
        if reply.error:
            return Explanation(("It failed while I counted its calls.", *error_parts(reply.error)))
        calls, is_exact = reply.result
        counted = (
            f"the empty board takes {calls:,} {'call' if calls == 1 else 'calls'} of the search"
        )
        if not verdict.passed:
            return Explanation(
                (f"Its values are right, but {counted}. It may take {MOST_SEARCH_CALLS:,}.",)
            )
        values = f"Its values are right on all {len(positions()):,} positions"
        return Explanation((f"{values}, and {counted if is_exact else 'it is quick enough'}.",))


FEW_CALLS = FewCalls()


def _from_cold(runner: Runner) -> Function:
    copier = FunctionCopier(runner.function)
    for board in (Board("XOX/OOX/..."), Board("X../.O./..."), Board()):
        copier.forget(Case((list(board), board.turn)), runner.kept_data.changed())
    return partial(copier.call, copier.copy(), 10**9)


@contextmanager
def _empty_dictionaries(function: Function) -> Iterator[None]:
    """For code that cannot be copied: those that began as {} are so again, for a while."""
    kept: list[tuple[dict[Any, Any], dict[Any, Any]]] = []
    for own in own_functions(function):
        for name, thing in values_used(own).items():
            match thing, getattr(assignment(name, own), "node", None):
                case dict(), ast.Assign(value=ast.Dict(keys=[])):
                    kept.append((thing, dict(thing)))
    try:
        for dictionary, _ in kept:
            dictionary.clear()
        yield
    finally:
        for dictionary, contents in kept:
            dictionary.update(contents)


def _search_calls(search: Function, home: str, *inputs: object) -> int:
    """How often the busiest recursive function is called."""
    calls = Counter[tuple[int, int]]()
    codes: dict[int, CodeType] = {}  # by their ids, because code is slow to hash

    def note(frame: FrameType, event: str, argument: object) -> None:
        caller, code = (frame.f_back or frame).f_code, frame.f_code
        codes[id(code)] = code
        calls[id(caller), id(code)] += 1

    set_trace(note)
    try:
        search(*inputs)
    finally:
        set_trace(None)
    own = {at: code for at, code in codes.items() if is_own(code.co_filename, home)}
    searches = recursive((own[a], own[b]) for a, b in calls if a in own and b in own)
    totals = Counter[CodeType]()
    for (_, called), count in calls.items():
        totals[codes[called]] += count
    return max((totals[code] for code in searches if code.co_name.isidentifier()), default=1)
