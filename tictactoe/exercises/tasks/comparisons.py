"""Ways to compare a function's result with the right one: equal, close, or in any order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from tictactoe.board import Board, threats, unfinished
from tictactoe.calls.replies import Reply
from tictactoe.display.panel import Part
from tictactoe.errors import brief
from tictactoe.game import Game
from tictactoe.judging.miss_words import printed_its_answer
from tictactoe.notation.cells import EMPTY, O, X, is_whole_number, listed
from tictactoe.plain_data import is_code


@dataclass(frozen=True)
class Comparison:
    """How a task tells a right reply from a wrong one, and how it explains a wrong one."""

    is_right: Callable[[Reply], bool]
    explain: Callable[[Reply], list[Part]]
    wants_a_result: bool = True  # and not something printed
    game_to_replay: Callable[[Reply], Game | None] = lambda reply: reply.case.game
    in_common: Callable[[Sequence[Reply]], str] = lambda wrong: ""  # what the wrong replies share
    misprinted_at: Callable[[Reply], int | None] = lambda reply: None  # so many characters in


def _comparable(result: object) -> object:
    if isinstance(result, tuple):
        return list(result)
    return result.lower() if isinstance(result, str) else result


def _is_a_right_result(reply: Reply) -> bool:
    return _comparable(reply.result) in [_comparable(right) for right in reply.case.right]


def explain_result(reply: Reply, wanted: str = "") -> list[Part]:
    """Return feedback that says what the function returned, and what it should have."""
    result, right = reply.result, reply.case.right
    choices = [brief(each) for each in right[:7]]
    if len(right) > 7:
        choices.append("another such")
    wanted = wanted or listed(choices)
    if result is None and None not in right:
        why = printed_its_answer(reply, right)
        return [f"It returned nothing (None), and should return {wanted}. {why}".rstrip()]
    if is_code(result):
        return [f"It returned a function or a class itself, and should return {wanted}."]
    is_quoted = isinstance(result, str) and result in map(str, right)
    advice = " Leave out the quotes." if is_quoted else ""
    return [f"It returned {brief(result)}, and should return {wanted}.{advice}"]


RIGHT_RESULT = Comparison(_is_a_right_result, explain_result)


def _is_a_right_move(reply: Reply) -> bool:
    return is_whole_number(reply.result) and reply.result in reply.case.right


def _explain_move(reply: Reply) -> list[Part]:
    board, game, move = reply.case.board, reply.case.game, reply.result
    if not is_whole_number(move):
        return explain_result(reply)
    is_a_column = game is not None and game.falls
    count = reply.case.cols if is_a_column else len(board)
    if not 0 <= move < count:
        why = f"the {'columns' if is_a_column else 'cells'} are 0 to {count - 1}"
    elif board[move] != EMPTY:  # the top cell of a column has that column's number
        why = f"column {move} is full" if is_a_column else f"cell {move} is taken"
    else:
        return explain_result(reply)
    return [f"It returned {brief(move)}, which is not a legal move: {why}."]


RIGHT_MOVE = Comparison(_is_a_right_move, _explain_move)


def _is_close(reply: Reply) -> bool:
    [wanted] = reply.case.right
    return isinstance(reply.result, int | float) and wanted - 1e-6 <= reply.result <= wanted + 1e-6


CLOSE_NUMBER = Comparison(_is_close, explain_result)


def _has_the_same_cells(reply: Reply) -> bool:
    [wanted] = reply.case.right
    cells = list(reply.result) if isinstance(reply.result, list | tuple | set) else None
    return cells is not None and len(cells) == len(wanted) and all(at in cells for at in wanted)


SAME_CELLS = Comparison(_has_the_same_cells, explain_result)  # in any order


def naming_slips(comparison: Comparison, slips: Mapping[str, Callable[..., object]]) -> Comparison:
    """Extend a comparison to recognise known slips, each given as a function that makes it.

    The feedback names a slip only if it accounts for every wrong reply.
    """

    def fits(slip: Callable[..., object], reply: Reply) -> bool:
        case = replace(reply.case, right=[slip(*reply.case.inputs)])
        return not reply.error and comparison.is_right(replace(reply, case=case))

    def in_common(wrong: Sequence[Reply]) -> str:
        fitting = [words for words in slips if all(fits(slips[words], reply) for reply in wrong)]
        if not fitting:
            return ""
        return f"Each wrong answer is the one that comes out if {', or if '.join(fitting)}."

    return replace(comparison, in_common=in_common)


def without_threats() -> list[Board]:
    """Return the unfinished positions in which neither side could win with one move."""
    return [board for board in unfinished() if not threats(board, X) and not threats(board, O)]
