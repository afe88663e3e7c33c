"""The 3×3 board and its rules: lines, turns, winners, threats and the reachable positions."""

from functools import cache
from typing import Self

from tictactoe.display.board_html import board_html
from tictactoe.errors import BoardError
from tictactoe.notation.cells import EMPTY, LETTERS, MARKS, Cells, O, X, cell_index
from tictactoe.notation.parser import read_cells
from tictactoe.notation.text import as_marks

Line = tuple[int, ...]

LINES: tuple[Line, ...] = (
    (0, 1, 2), (3, 4, 5), (6, 7, 8),  # rows
    (0, 3, 6), (1, 4, 7), (2, 5, 8),  # columns
    (0, 4, 8), (2, 4, 6),  # diagonals
)  # fmt: skip
TOP_ROW = LINES[0]


class Board(tuple[int, ...]):
    """An immutable 3×3 board: nine codes, row by row, with 0 for empty, 1 for X and 2 for O."""

    __slots__ = ()

    def __new__(cls, source: object = (EMPTY,) * 9) -> Self:
        return super().__new__(cls, source if isinstance(source, Board) else read_cells(source))

    @classmethod
    def parse(cls, source: object) -> Self:
        """Read a board written in any usual way, or raise BoardError."""
        return cls(source)

    @property
    def turn(self) -> int:
        """Return the side to move: the one with fewer marks, or X on a tie."""
        return O if self.count(O) < self.count(X) else X

    @property
    def winner(self) -> int | None:
        line = winning_line(self)
        return self[line[0]] if line else None

    @property
    def is_over(self) -> bool:
        return self.winner is not None or EMPTY not in self

    @property
    def problem(self) -> str | None:
        """Return why no game with X first reaches this board, or None if one does."""
        xs, os = self.count(X), self.count(O)
        if os > xs:
            return f"O has more marks than X ({os} against {xs}), but X moves first."
        if xs > os + 1:
            return f"X has {xs} marks and O has {os}, but the players take turns."
        if len(sides_with_a_line(self)) == 2:
            return "Both sides have three in a row, but a game ends at the first."
        if self.winner == self.turn:
            return f"{MARKS[other(self.turn)]} moved after {MARKS[self.turn]} had already won."
        return None

    def play(self, cell: str | int) -> "Board":
        """Return the board after the side to move takes a cell, named by letter or index."""
        index = cell_index(cell)
        if self.is_over:
            raise BoardError(f"The game is over, so nobody can play {LETTERS[index]}.")
        if self[index] != EMPTY:
            example = LETTERS[self.index(EMPTY)]
            raise BoardError(f"{LETTERS[index]} is taken: choose an empty cell, like {example}.")
        return tuple.__new__(Board, place(self, index, self.turn))  # nothing to parse

    def __repr__(self) -> str:
        return f'Board.parse("{as_marks(self)}")'

    def __str__(self) -> str:
        return "\n".join(" ".join(row) for row in as_marks(self).split("/"))

    def _repr_html_(self) -> str:
        return board_html(self, winning_line(self))


def other(side: int) -> int:
    return O if side == X else X


def empty_cells(cells: Cells) -> list[int]:
    return [cell for cell, code in enumerate(cells) if code == EMPTY]


def place(cells: Cells, cell: int, side: int) -> Cells:
    """Return a copy of the cells with this side's mark in one of them."""
    return (*cells[:cell], side, *cells[cell + 1 :])


def winning_line(cells: Cells, lines: tuple[Line, ...] = LINES) -> Line:
    """Return a line that one side has filled, or () if there is none."""
    for line in lines:
        first = cells[line[0]]
        if first != EMPTY and first == cells[line[-1]] and all(cells[at] == first for at in line):
            return line
    return ()


def sides_with_a_line(cells: Cells) -> set[int]:
    return {cells[a] for a, b, c in LINES if cells[a] == cells[b] == cells[c] != EMPTY}


def threats(cells: Cells, side: int, lines: tuple[Line, ...] = LINES) -> dict[Line, int]:
    """Return the lines that this side could complete with one move, each with its empty cell."""
    found = {}
    for line in lines:
        missing = [at for at in line if cells[at] != side]
        if len(missing) == 1 and cells[missing[0]] == EMPTY:
            found[line] = missing[0]
    return found


def winning_cells(cells: Cells, side: int, lines: tuple[Line, ...] = LINES) -> list[int]:
    """Return the cells in which this side could win with one move."""
    return sorted(set(threats(cells, side, lines).values()))


def fork_cells(cells: Cells, side: int) -> list[int]:
    """Return the moves after which this side could win in two different cells."""
    return [
        cell
        for cell in empty_cells(cells)
        if len(winning_cells(place(cells, cell, side), side)) > 1
    ]


@cache
def positions() -> tuple[Board, ...]:
    """Return every position that a game with X first reaches, the emptiest first."""
    found: list[Board] = []
    level = [Board()]
    while level:
        found += level
        going = [board for board in level if not board.is_over]
        following = {
            place(board, cell, board.turn) for board in going for cell in empty_cells(board)
        }
        level = [tuple.__new__(Board, cells) for cells in sorted(following, reverse=True)]
    return tuple(found)


def unfinished() -> list[Board]:
    """Return every reachable position in which the game is not over, the emptiest first."""
    return list(_unfinished())


@cache
def _unfinished() -> tuple[Board, ...]:
    return tuple(board for board in positions() if not board.is_over)
