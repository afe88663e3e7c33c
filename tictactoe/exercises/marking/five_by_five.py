"""The workbook's last task: 5×5, with four in a row."""

from collections.abc import Iterator
from random import Random

from tictactoe.board import empty_cells
from tictactoe.exercises.marking.cases import Case
from tictactoe.exercises.marking.matches import Match, urgent_cells
from tictactoe.game import Game
from tictactoe.notation.cells import EMPTY, MARKS
from tictactoe.players.move import Move, effect
from tictactoe.search.shapes import lines_of

START = Game((EMPTY,) * 25, lines=lines_of(5, 5, 4), cols=5)


class Lines(list[list[int]]):
    def __repr__(self) -> str:  # they would fill the screen
        return "lines"


def _case(game: Game) -> Case:
    inputs = list(game.cells), game.turn, Lines(map(list, game.lines))
    free = empty_cells(game.cells)
    urgent = urgent_cells(game, free)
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
        dice, game, found = Random(seed), START, 0
        while not game.is_over and found < 2:
            free = empty_cells(game.cells)
            if urgent_cells(game, free):
                found += 1
                yield game
            game = game.after(Move(free[int(dice.random() * len(free))]))


five_by_five = Match(START, lambda cells: {at: at for at in empty_cells(cells)}, _case, _threats)
