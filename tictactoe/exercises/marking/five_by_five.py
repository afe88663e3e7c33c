"""The workbook's last task: 5×5, with four in a row."""

from collections.abc import Iterator
from itertools import islice

from tictactoe.board import empty_cells
from tictactoe.exercises.marking.cases import Case
from tictactoe.exercises.marking.matches import Match, random_game, urgent_cells
from tictactoe.game import Game
from tictactoe.notation.cells import EMPTY, MARKS
from tictactoe.players.move import effect
from tictactoe.search.shapes import lines_of

START = Game((EMPTY,) * 25, lines=lines_of(5, 5, 4), cols=5)


class Lines(list[list[int]]):
    def __repr__(self) -> str:  # they would fill the screen
        return "lines"


def _case(game: Game) -> Case:
    inputs = list(game.cells), game.turn, Lines(map(list, game.lines))
    free = empty_cells(game.cells)
    urgent = urgent_cells(game)
    caption = f"{MARKS[game.turn]} is to move"
    if urgent:
        caption += (
            ", and can win"
            if effect(game.cells, urgent[0], game.turn, game.lines) == "win"
            else ", and must block"
        )
    return Case(inputs, urgent or free, game.cells, f"{caption}.", cols=5)


def _threats() -> Iterator[Game]:
    """From games played at random, the first two positions with something to win or block."""
    for seed in range(50):
        yield from islice(filter(urgent_cells, random_game(START, seed)), 2)


five_by_five = Match(START, _case, _threats)
