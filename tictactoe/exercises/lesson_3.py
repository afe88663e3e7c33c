"""The exercises of lesson 3, lists and loops."""

from collections.abc import Iterator

from tictactoe.board import positions
from tictactoe.exercises.cases import Case
from tictactoe.exercises.kinds import as_a_player, on_cases
from tictactoe.exercises.result import Exercise
from tictactoe.notation.cells import EMPTY


def _moves_left() -> Iterator[Case]:
    return (Case((list(board),), [board.count(EMPTY)], board) for board in positions())


def _to_codes() -> Iterator[Case]:
    for board in positions():
        yield Case(("".join("_xo"[code] for code in board),), [list(board)], board)


EXERCISES: dict[str, Exercise] = {
    "moves-left": on_cases(_moves_left),
    "line-table": as_a_player("full-board", is_hunt=True),
    "one-pass": as_a_player("full-board", is_hunt=True),
    "to-codes": on_cases(_to_codes),
}
