"""The small games on which a reader's tree search is tried, each as lesson 9's three functions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import permutations
from typing import Any, NamedTuple

from tictactoe.board import empty_cells, other, place, winning_line
from tictactoe.errors import brief
from tictactoe.exercises.tasks.callbacks import shown_as_a_function
from tictactoe.notation.cells import EMPTY, MARKS, Cells, O, X
from tictactoe.players.move import NoMove

VALUE_OF_WIN = {X: 1, O: -1}
TIC_TAC_TOE, THREE_LOSES = "tic-tac-toe", "the game where three loses"
NIM = "a Nim in which a move takes 1, 3 or 4 stones"
LONG, WIDE = "long", "wide"  # in each, all games end alike, so they only show where it looks
LONG_WIDTHS, WIDE_WIDTHS = (8,) * 16 + (1, 1), (2, 60, 1, 1)  # the choices at each move
OUTCOMES = {1: "wins", 0: "draws", -1: "loses"}
# Each is named by what its two moves bring the side that makes them.
LAST_MOVE_GAMES = {
    f"a game that ends now: the move 0 {OUTCOMES[worths[0]]}, and 1 {OUTCOMES[worths[1]]}": worths
    for worths in permutations(OUTCOMES, 2)
}


class Position(NamedTuple):
    """What the rules say about one board: whose turn it is, its result and its next boards."""

    turn: int
    result: int | None
    following: dict[int, Cells]  # each move, with the board after it


def _turn_by_count(cells: Cells) -> int:
    return X if cells.count(X) == cells.count(O) else O


def _three_in_a_row(line_is_worth: int, cells: Cells) -> Position:
    turn, line = _turn_by_count(cells), winning_line(cells)
    unwon = None if EMPTY in cells else 0
    result = line_is_worth * VALUE_OF_WIN[cells[line[0]]] if line else unwon
    return Position(turn, result, {cell: place(cells, cell, turn) for cell in empty_cells(cells)})


def _nim(cells: Cells) -> Position:
    left = cells.count(EMPTY)
    taken = cells[: len(cells) - left]
    turn = other(taken[-1]) if taken else X
    takes = [take for take in (1, 3, 4) if take <= left]
    following = {take: (*taken, *[turn] * take, *[EMPTY] * (left - take)) for take in takes}
    return Position(turn, None if left else VALUE_OF_WIN[taken[-1]], following)


def _always_alike(widths: Sequence[int], result: int, cells: Cells) -> Position:
    """Return the position in a test game that has the same result however it is played.

    Each move marks one cell in the next stretch of a row, and `widths` gives their lengths.
    """
    turn, made = _turn_by_count(cells), len(cells) - cells.count(EMPTY)
    stretch = range(sum(widths[:made]), sum(widths[: made + 1]))
    return Position(
        turn, None if stretch else result, {at: place(cells, at, turn) for at in stretch}
    )


def _last_move(worths: Sequence[int], cells: Cells) -> Position:
    """Return the position in a test game that ends with a mark in one of its first two cells."""
    turn = _turn_by_count(cells)
    results = [worths[at] * VALUE_OF_WIN[cells[at]] for at in (0, 1) if cells[at] != EMPTY]
    following = {at: place(cells, at, turn) for at in empty_cells(cells)}
    return Position(turn, results[0] if results else None, following)


GAMES: dict[str, Callable[[Cells], Position]] = {
    TIC_TAC_TOE: partial(_three_in_a_row, 1),
    THREE_LOSES: partial(_three_in_a_row, -1),
    NIM: _nim,
    LONG: partial(_always_alike, LONG_WIDTHS, 1),
    WIDE: partial(_always_alike, WIDE_WIDTHS, 0),
    **{name: partial(_last_move, worths) for name, worths in LAST_MOVE_GAMES.items()},
}


@lru_cache(2_000)
def position_in(game: str, cells: Cells) -> Position:
    if not cells or not {EMPTY, X, O}.issuperset(cells):
        raise TypeError
    return GAMES[game](cells)


def _position(game: str, board: Any, function: str) -> Position:
    try:
        return position_in(game, tuple(board))
    except (TypeError, IndexError):
        raise NoMove(f"`{function}` needs a board of this game, not {brief(board)}.") from None


# These are objects, so that a case can hold them, and be copied and compared.
@shown_as_a_function("moves_of")
@dataclass(frozen=True)
class MovesOf:
    game: str

    def __repr__(self) -> str:
        return "a function"

    def __call__(self, board: Sequence[int]) -> list[int]:
        return list(_position(self.game, board, "moves_of").following)


@shown_as_a_function("board_after")
@dataclass(frozen=True)
class BoardAfter:
    game: str

    def __repr__(self) -> str:
        return "a function"

    def __call__(self, board: Sequence[int], move: int, mark: int) -> list[int]:
        turn, result, following = _position(self.game, board, "board_after")
        if result is not None:
            complaint = (
                f"That game was over, with the result {result}, and nobody moves after the end."
            )
        elif move not in [*following]:
            complaint = f"That move is not among the board's moves, {brief([*following])}."
        elif mark != turn:
            complaint = f"On that board it is {MARKS[turn]}'s turn, so the mark should be {turn}."
        else:
            return list(following[move])
        raise NoMove(f"It called `board_after({board}, {brief(move)}, {brief(mark)})`. {complaint}")


@shown_as_a_function("result_of")
@dataclass(frozen=True)
class ResultOf:
    game: str

    def __repr__(self) -> str:
        return "a function"

    def __call__(self, board: Sequence[int]) -> int | None:
        return _position(self.game, board, "result_of").result


class Rules(list[Any]):
    """A list of a game's three functions, whose repr is just "rules", to keep feedback short."""

    def __repr__(self) -> str:
        return "rules"


Rules.__name__ = "list"  # as Python's errors will call it


def rules_of(game: str) -> Rules:
    return Rules([MovesOf(game), BoardAfter(game), ResultOf(game)])
