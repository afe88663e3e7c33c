"""The state of a game that is decided by a line of marks, on a board of any size."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tictactoe.board import LINES, Board, Line, empty_cells, other, winning_line
from tictactoe.match import status_of
from tictactoe.notation.cells import EMPTY, LETTERS, Cells, X, cell_index
from tictactoe.players.move import Move, effect
from tictactoe.search.connect_four import COLUMNS, LINES_OF_FOUR, ROWS, landings


@dataclass(frozen=True)
class Game:
    """An immutable game in progress, stored as its starting board and the moves since."""

    start: Cells = (EMPTY,) * 9
    first: int = X
    moves: tuple[Move, ...] = ()
    lines: tuple[Line, ...] = LINES
    cols: int = 3
    falls: bool = False  # each piece, to the lowest gap in its column
    line_loses: bool = False
    names: str = LETTERS  # of the cells, on 3×3
    is_resigned: bool = False  # by the side to move

    @property
    def cells(self) -> Cells:
        cells, side = list(self.start), self.first
        for move in self.moves:
            cells[move.cell], side = side, other(side)
        return tuple(cells)

    @property
    def turn(self) -> int:
        return other(self.first) if len(self.moves) % 2 else self.first

    @property
    def last_cell(self) -> int | None:
        return self.moves[-1].cell if self.moves else None

    @property
    def line(self) -> Line:
        return winning_line(self.cells, self.lines)

    @property
    def winner(self) -> int | None:
        if not (line := self.line):
            return other(self.turn) if self.is_resigned else None
        return other(self.cells[line[0]]) if self.line_loses else self.cells[line[0]]

    @property
    def is_over(self) -> bool:
        return self.is_resigned or bool(self.line) or EMPTY not in self.cells

    @property
    def status(self) -> str:
        return status_of(self)

    @property
    def is_3x3(self) -> bool:
        return (len(self.start), self.cols) == (9, 3)

    @property
    def choices(self) -> dict[int, int]:
        """Return each number that a player may give as its move, with the cell that it means."""
        return landings(self.cells) if self.falls else {at: at for at in empty_cells(self.cells)}

    def name_of(self, cell: int) -> str:
        if self.falls:
            return f"column {cell % self.cols}"
        return LETTERS[cell] if self.is_3x3 and self.names == LETTERS else f"cell {cell}"

    def after(self, move: Move) -> "Game":
        return replace(self, moves=(*self.moves, move))

    def rewound(self, length: int) -> "Game":
        """Return the game as it stood after this many moves."""
        return replace(self, moves=self.moves[:length])


CONNECT_FOUR = Game((EMPTY,) * (ROWS * COLUMNS), lines=LINES_OF_FOUR, cols=COLUMNS, falls=True)


def game_of(moves: Iterable[str | int]) -> Game:
    """Return the 3×3 game with these moves, named by letter or index."""
    game = Game()
    for name in moves:
        board, cell = Board(game.cells), cell_index(name)
        board.play(cell)  # refuses a taken cell, and a move after the end
        game = game.after(Move(cell, effect(board, cell, game.turn)))
    return game
