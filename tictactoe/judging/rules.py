"""The four rules by which a player is checked, such as "perfect". To add one, extend RULES."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import factorial

from tictactoe.board import TOP_ROW, Board, other, unfinished, winning_cells
from tictactoe.errors import InputError, brief
from tictactoe.notation.cells import EMPTY, O, X, listed
from tictactoe.search.minimax import move_scores, sign

Sides = tuple[int, ...]


@dataclass(frozen=True)
class Rule:
    """A standard for a player: the positions on which it is tried, and the moves allowed there."""

    name: str
    allowed: Callable[[Board, int], list[int]]  # the right moves for a side
    positions: Callable[[], list[Board]]  # the simplest first
    sides: Sides = (X, O)
    plays_on: bool = False  # from its positions, against every opponent, to the end of the game
    search_seconds: float = 0  # a program's extra time on the empty board
    must_end_on: tuple[Board, ...] = ()  # any answer will do there, but it has to come back
    neighbours: tuple[str, ...] = ()  # the rules that a failing player may have been written for

    def extra_seconds(self, board: Board) -> float:
        return self.search_seconds * factorial(board.count(EMPTY)) / factorial(9)

    def allows(self, board: Board, cell: int | None) -> bool:
        return cell in self.allowed(board, board.turn)


def top_row_boards() -> list[Board]:
    """Return the unfinished positions with X to move and a free cell in the top row."""
    return [board for board in unfinished() if board.turn == X and EMPTY in board[:3]]


def _openings() -> list[Board]:
    """Return the positions in which X, or O, makes its first move."""
    return [Board(), *(Board().play(cell) for cell in range(9))]


@cache
def _win_block_or_free(board: Board, me: int, cells: Sequence[int] = range(9)) -> list[int]:
    free = [cell for cell in cells if board[cell] == EMPTY]
    wins = [cell for cell in winning_cells(board, me) if cell in free]
    blocks = [cell for cell in winning_cells(board, other(me)) if cell in free]
    return wins or blocks or free


@cache
def _keeping_the_result(board: Board, me: int, good_enough: int = 1) -> list[int]:
    """Return the moves whose result (1, 0 or -1) is the best there is, or at least good enough."""
    results = {cell: sign(score) for cell, score in move_scores(board, me).items()}
    needed = min(max(results.values()), good_enough)
    return [cell for cell, result in results.items() if result >= needed]


RULES = {
    rule.name: rule
    for rule in (
        Rule(
            "top-row",
            partial(_win_block_or_free, cells=TOP_ROW),
            top_row_boards,
            sides=(X,),
            must_end_on=(Board("XOX/.O./..."),),
            neighbours=("full-board", "perfect"),
        ),
        Rule("full-board", _win_block_or_free, unfinished, neighbours=("perfect",)),
        # A game is lost at the move that walks into a forced loss.
        Rule(
            "never-loses",
            partial(_keeping_the_result, good_enough=0),
            _openings,
            plays_on=True,
            search_seconds=60,
        ),
        Rule("perfect", _keeping_the_result, unfinished, search_seconds=60),
    )
}


def rule_named(name: object) -> Rule:
    if not isinstance(name, str) or name not in RULES:
        choices = listed(f'"{known}"' for known in RULES)
        raise InputError(f"There is no rule {brief(name)}: choose {choices}.")
    return RULES[name]
