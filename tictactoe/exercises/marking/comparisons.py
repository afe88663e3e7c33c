"""The usual ways to compare what a function returned with what is right."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from tictactoe.board import Board, threats, unfinished
from tictactoe.calls.replies import Reply
from tictactoe.display.panel import Part
from tictactoe.errors import brief
from tictactoe.game import Game
from tictactoe.notation.cells import EMPTY, O, X, is_whole_number, listed
from tictactoe.plain import is_code


@dataclass(frozen=True)
class Comparison:
    """How to tell a right reply, and what to say of a wrong one."""

    is_right: Callable[[Reply], bool]
    explain: Callable[[Reply], list[Part]]
    wants_a_result: bool = True  # and not something printed
    blames_the_return: bool = True  # and not what it did on the way
    game_to_replay: Callable[[Reply], Game | None] = lambda reply: reply.case.game
    in_common: Callable[[Sequence[Reply]], str] = lambda wrong: ""  # what the wrong replies share


def _comparable(result: object) -> object:
    if isinstance(result, tuple):
        return list(result)
    return result.lower() if isinstance(result, str) else result


def _is_a_right_result(reply: Reply) -> bool:
    return _comparable(reply.result) in [_comparable(right) for right in reply.case.right]


def explain_result(reply: Reply, wanted: str = "") -> list[Part]:
    result, right = reply.result, reply.case.right
    wanted = wanted or listed([*map(brief, right[:7]), *["another such"] * (len(right) > 7)])
    if result is None and None not in right:
        why = "A function gives None at return None, and also if it ends with no return."
        why += " Printing is not returning." if reply.printed else ""
        return [f"It returned nothing (None), and should return {wanted}. {why}"]
    if is_code(result):
        return ["It returned a function, and not that function's answer. Call it, with brackets."]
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
    """Each slip is a wrong way to work out the result. It is named if it gives the same one."""

    def explain(reply: Reply) -> list[Part]:
        replies = {
            words: replace(reply, case=replace(reply.case, right=[slip(*reply.case.inputs)]))
            for words, slip in slips.items()
        }
        fitting = ", or if ".join(words for words in slips if comparison.is_right(replies[words]))
        slip = f"Its answer is the one that comes out if {fitting}." if fitting else ""
        return [*comparison.explain(reply), slip]

    return replace(comparison, explain=explain)


def without_threats() -> list[Board]:
    return [board for board in unfinished() if not threats(board, X) and not threats(board, O)]
