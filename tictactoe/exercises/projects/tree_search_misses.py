"""Check a reader's tree search by its moves, in games that are small enough for us to solve."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from tictactoe.board import unfinished
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.display.panel import Part
from tictactoe.errors import brief
from tictactoe.exercises.projects.miss_counts import misses_of
from tictactoe.exercises.projects.small_games import (
    LAST_MOVE_GAMES,
    NIM,
    THREE_LOSES,
    TIC_TAC_TOE,
    VALUE_OF_WIN,
    position_in,
    rules_of,
)
from tictactoe.exercises.tasks.comparisons import RIGHT_MOVE, explain_result
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.judging.judge import JudgedReplies
from tictactoe.judging.verdict import Explanation
from tictactoe.notation.cells import EMPTY, INDEXES, MARKS, Cells, O, X, is_whole_number

ROUNDS, FEW_ROUNDS = 100, 20
# Near the end of a game, 100 rounds are enough for a right search, so a slip stands out from luck.
MOST_MISSES = {TIC_TAC_TOE: 26, THREE_LOSES: 36, NIM: 6}


@cache
def _outlook(game: str, cells: Cells) -> int:
    """Return the result with best play for the side to move: 1, 0 or -1."""
    turn, result, following = position_in(game, cells)
    if result is not None:
        return result * VALUE_OF_WIN[turn]
    return max(-_outlook(game, after) for after in following.values())


def _boards(game: str) -> Iterator[Cells]:
    if game in LAST_MOVE_GAMES:
        yield from ((EMPTY, EMPTY), (EMPTY, EMPTY, X))
    elif game == NIM:
        for left in range(4, 9):
            for taken in range(6, 26):
                yield (*[X, O] * taken,)[:taken] + (EMPTY,) * left
    else:
        yield from (tuple(board) for board in unfinished()[::-1] if board.count(EMPTY) in (3, 4))


@cache
def _cases(game: str) -> list[Case]:
    """Return a case for each of a game's test boards on which some legal move is wrong."""
    cases = []
    for cells in _boards(game):
        turn, _, following = position_in(game, cells)
        outlook = _outlook(game, cells)
        right = [move for move in following if -_outlook(game, following[move]) == outlook]
        best = "win" if outlook == 1 else "draw"
        caption = f"These are the rules of {game}. {MARKS[turn]} is to move, and can {best}."
        if len(right) < len(following):
            inputs = list(cells), turn, rules_of(game), ROUNDS
            cases.append(Case(inputs, right, cells, caption, len(cells)))
    return cases


def _legal_moves(case: Case) -> list[int]:
    return [*position_in(case.inputs[2][0].game, case.board).following]


def _is_legal(reply: Reply) -> bool:
    return is_whole_number(reply.result) and reply.result in _legal_moves(reply.case)


def _explain_move(reply: Reply) -> list[Part]:
    if _is_legal(reply):
        return explain_result(reply)
    return explain_result(reply, f"one of the board's moves, {brief(_legal_moves(reply.case))}")


def _task(game: str) -> OnCases:
    comparison = replace(RIGHT_MOVE, explain=_explain_move)
    return OnCases(partial(_cases, game), comparison, INDEXES, is_a_sample=True)


@dataclass(frozen=True, eq=False)
class MissesReply(Reply):
    """A reply whose result is a count of misses, or None if some answer was no legal move."""

    judged: JudgedReplies | None = None  # only for explaining


class FewMisses:
    """A task that passes if a tree search has few enough misses in each of the small games."""

    def plan(self, runner: FunctionRunner) -> Sequence[Case]:
        return [Case(caption=game, accepts=_has_few_misses) for game in MOST_MISSES]

    def run(self, runner: FunctionRunner, cases: Sequence[Case]) -> Sequence[Reply]:
        replies: list[Reply] = []
        for case in cases:
            misses, judged = misses_of(runner, _task(case.caption), _is_legal)
            replies.append(MissesReply(case, misses, judged=judged))
            if not replies[-1].is_right:
                break
        return replies

    def explain(self, runner: FunctionRunner, judged: JudgedReplies) -> Explanation:
        last = judged.replies[-1]
        said = [_score(reply) for reply in judged.replies if reply.result is not None]
        if judged.passed:
            return Explanation(tuple(said))
        assert isinstance(last, MissesReply) and last.judged
        if last.result is not None:
            said.append(f"To pass, it may have at most {MOST_MISSES[last.case.caption]}.")
        failure = _task(last.case.caption).explain(runner, last.judged)
        return replace(failure, parts=(*said, *failure.parts))


def _has_few_misses(reply: Reply) -> bool:
    return type(reply.result) is int and reply.result <= MOST_MISSES[reply.case.caption]


def _score(reply: Reply) -> str:
    game, misses = reply.case.caption, f"{reply.result:,} miss{'' if reply.result == 1 else 'es'}"
    return f"At {game}, with {ROUNDS} rounds, it has {misses} on {len(_cases(game)):,} positions."


def _first_cases() -> Iterator[Case]:
    for game in MOST_MISSES:
        for case in _cases(game)[:: len(_cases(game)) // 4]:
            yield replace(case, inputs=(*case.inputs[:3], FEW_ROUNDS), right=_legal_moves(case))
    for game in LAST_MOVE_GAMES:
        yield from _cases(game)


# An error, or a result with the wrong worth, shows on these before there has been any wait.
FIRST_CASES = replace(_task(NIM), make_cases=_first_cases)
