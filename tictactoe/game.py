"""A whole game, on a board of any size, and a tournament."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import permutations

from tictactoe.board import LINES, Board, Line, empty_cells, other, winning_line
from tictactoe.notation.cells import EMPTY, LETTERS, MARKS, Cells, O, X, cell_index
from tictactoe.players.move import Move, NoMove, Player, effect
from tictactoe.search.connect_four import COLUMNS, LINES_OF_FOUR, ROWS, landings


@dataclass(frozen=True)
class Game:
    """Where a game began and the moves since. All else follows from those."""

    start: Cells = (EMPTY,) * 9
    first: int = X
    moves: tuple[Move, ...] = ()
    lines: tuple[Line, ...] = LINES
    cols: int = 3
    falls: bool = False  # each piece, to the lowest gap in its column
    line_loses: bool = False
    names: str = LETTERS  # of the cells, on 3×3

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
            return None
        return other(self.cells[line[0]]) if self.line_loses else self.cells[line[0]]

    @property
    def is_over(self) -> bool:
        return bool(self.line) or EMPTY not in self.cells

    @property
    def status(self) -> str:
        if winner := self.winner:
            return f"{MARKS[winner]} wins."
        return "It is a draw." if self.is_over else f"{MARKS[self.turn]} to move."

    @property
    def is_3x3(self) -> bool:
        return (len(self.start), self.cols) == (9, 3)

    @property
    def choices(self) -> dict[int, int]:
        """Each number that a player may return, with the cell that it stands for."""
        return landings(self.cells) if self.falls else {at: at for at in empty_cells(self.cells)}

    def name_of(self, cell: int) -> str:
        if self.falls:
            return f"column {cell % self.cols}"
        return LETTERS[cell] if self.is_3x3 and self.names == LETTERS else f"cell {cell}"

    def after(self, move: Move) -> "Game":
        return replace(self, moves=(*self.moves, move))

    def rewound(self, length: int) -> "Game":
        """The game as it stood after this many moves."""
        return replace(self, moves=self.moves[:length])


CONNECT_FOUR = Game((EMPTY,) * (ROWS * COLUMNS), lines=LINES_OF_FOUR, cols=COLUMNS, falls=True)


def game_of(moves: Iterable[str | int]) -> Game:
    """The 3×3 game with these moves, named by letter or index."""
    game = Game()
    for name in moves:
        board, cell = Board(game.cells), cell_index(name)
        board.play(cell)  # refuses a taken cell, and a move after the end
        game = game.after(Move(cell, effect(board, cell, game.turn)))
    return game


def winner_between(x: Player, o: Player, game: Game) -> int | None:
    """Let two players finish a 3×3 game. One that has no move loses."""
    while not game.is_over:
        player = x if game.turn == X else o
        try:
            game = game.after(player(Board(game.cells), game.turn))
        except NoMove:
            return other(game.turn)
    return game.winner


def tournament(players: Mapping[str, Player]) -> dict[str, Counter[str]]:
    """Count each one's games "won", "drawn" and "lost".

    Most players always answer alike, so each pair plays all nine first moves, on both sides.
    """
    table: dict[str, Counter[str]] = {name: Counter() for name in players}
    for x, o in permutations(players, 2):
        for opening in LETTERS:
            winner = winner_between(players[x], players[o], game_of(opening))
            for name, side in ((x, X), (o, O)):
                if winner is None:
                    table[name]["drawn"] += 1
                else:
                    table[name]["won" if winner == side else "lost"] += 1
    return table
