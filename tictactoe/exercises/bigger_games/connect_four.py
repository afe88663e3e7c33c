"""The Connect Four project's tasks of dropping a piece and choosing a column."""

from collections.abc import Iterator
from itertools import product

from tictactoe.board import place
from tictactoe.calls.replies import Case, Reply
from tictactoe.display.board_html import grid_exhibit
from tictactoe.display.panel import Part
from tictactoe.errors import brief
from tictactoe.exercises.bigger_games.matches import random_game, with_a_match
from tictactoe.exercises.bigger_games.moves import Duties
from tictactoe.exercises.bigger_games.required_moves import FOUR, duty_in_connect_four
from tictactoe.exercises.tasks.comparisons import Comparison
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.game import CONNECT_FOUR
from tictactoe.notation.cells import O, X, is_whole_number
from tictactoe.search.connect_four import COLUMNS, ROWS

SIZE = ROWS * COLUMNS


def _drops() -> Iterator[Case]:
    for seed in range(12):
        for game in random_game(CONNECT_FOUR, seed):
            for (column, cell), mark in product(game.choices.items(), (X, O)):
                wanted = list(place(game.cells, cell, mark))
                caption = f"The mark should come to rest at index {cell}."
                yield Case((list(game.cells), column, mark), [wanted], game.cells, caption, COLUMNS)


def _explain_drop(reply: Reply) -> list[Part]:
    result = reply.result
    if isinstance(result, list | tuple) and len(result) != SIZE:
        return [f"It returned a list of {len(result)}, and a board has {SIZE} codes."]
    if isinstance(result, list) and all(is_whole_number(c) and 0 <= c <= 2 for c in result):
        return ["It returned this board:", grid_exhibit(tuple(result), COLUMNS)]
    return [f"It returned {brief(result)}, and should return a new list of {SIZE} codes."]


def _is_the_new_list(reply: Reply) -> bool:
    return reply.result in reply.case.right


drop = OnCases(_drops, Comparison(_is_the_new_list, _explain_drop))
DUTIES = Duties(FOUR, duty_in_connect_four, 4)
player = with_a_match(DUTIES, "connect_four")
