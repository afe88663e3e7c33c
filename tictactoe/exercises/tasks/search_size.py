"""Check a minimax search by its values, and by the number of calls that it makes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from types import CodeType, FrameType

from tictactoe.board import Board, positions
from tictactoe.calls.guard.guarded_calls import set_trace
from tictactoe.calls.own_code import is_own, recursive
from tictactoe.calls.reachable import home_of
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.diagnosis.finding_words import error_parts
from tictactoe.display.panel import Part
from tictactoe.exercises.tasks.comparisons import Comparison, explain_result
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.judging.judge import JudgedReplies
from tictactoe.judging.verdict import Explanation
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
    """A task that passes if a search of the empty board makes few enough calls.

    Its reply's result is the count, the name of the function that was called, and whether the count
    is exact.
    """

    def plan(self, runner: FunctionRunner) -> Sequence[Case]:
        def accepts(reply: Reply) -> bool:
            return reply.error is None and reply.result[0] <= MOST_SEARCH_CALLS

        return [Case(([EMPTY] * 9, X), size=9, accepts=accepts)]

    def run(self, runner: FunctionRunner, cases: Sequence[Case]) -> Sequence[Reply]:
        [case], home = cases, home_of(runner.function)

        def counted(search: Function, is_exact: bool) -> Reply:
            with runner.ready():
                reply = runner.reply(case, instead=partial(_search_calls, search, home))
            return replace(reply, result=(*(reply.result or ()), is_exact))

        # A cache that is full already would leave nothing to count.
        if runner.remembered:
            if copy := runner.cold_copy(runner.remembered):
                reply = counted(copy.function, not runner.was_not_tried_cold)
                if reply.is_right or (reply.error is None and runner.is_sure_of_its_copies()):
                    return [reply]
            runner.was_not_tried_cold = True
        return [counted(runner.function, not runner.was_not_tried_cold)]

    def explain(self, runner: FunctionRunner, judged: JudgedReplies) -> Explanation:
        [reply] = judged.replies
        if reply.error:
            return Explanation(("It failed while I counted its calls.", *error_parts(reply.error)))
        calls, name, is_exact = reply.result
        counted = f"the empty board takes {calls:,} {'call' if calls == 1 else 'calls'}"
        if not judged.passed:
            when = "with nothing remembered, " if runner.remembered and is_exact else ""
            too_many = f"Its values are right, but {when}{counted} of `{name}`."
            return Explanation((f"{too_many} It may take {MOST_SEARCH_CALLS:,}.",))
        values = f"Its values are right on all {len(positions()):,} positions"
        return Explanation(
            (f"{values}, and {counted} of the search." if is_exact else f"{values}.",)
        )


FEW_CALLS = FewCalls()


def _search_calls(search: Function, home: str, *inputs: object) -> tuple[int, str]:
    """Run a search, and return the count and name of its most called recursive function."""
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
    named = [(totals[code], code.co_name) for code in searches if code.co_name.isidentifier()]
    return max(named, default=(1, ""))
