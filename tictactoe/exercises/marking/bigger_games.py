"""Judge a player on 5×5 with four in a row: on its threats, and then in seeded games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, cast

from tictactoe.board import empty_cells, other, winning_cells
from tictactoe.calls.guard import Call, attempt
from tictactoe.display.panel import Part, code
from tictactoe.exercises.marking.cases import RIGHT_RESULT, Attempt, Case, explain_result
from tictactoe.exercises.marking.kinds import on_cases
from tictactoe.exercises.marking.result import Result, not_right, right
from tictactoe.game import Game
from tictactoe.notation.cells import EMPTY, MARKS, Cells, O, X, listed
from tictactoe.notation.text import rows_of
from tictactoe.players.adapter import bigger_player
from tictactoe.players.move import Function, Move
from tictactoe.search.shapes import lines_of

GAMES = 12
BIG_LINES = lines_of(5, 5, 4)


_gaps = partial(winning_cells, lines=BIG_LINES)


def _urgent(game: Game) -> list[int]:
    return _gaps(game.cells, game.turn) or _gaps(game.cells, other(game.turn))


def _any_of(cells: list[int], dice: Random) -> Move:
    return Move(cells[int(dice.random() * len(cells))])


def _case(game: Game) -> Case:
    inputs = list(game.cells), game.turn, [list(line) for line in BIG_LINES]
    return Case(inputs, _urgent(game) or empty_cells(game.cells))


def _threats() -> Iterator[Case]:
    """From games played at random, the first two positions with something to win or block."""
    for seed in range(50):
        dice, game, found = Random(seed), Game((EMPTY,) * 25, lines=BIG_LINES), 0
        while not game.is_over and found < 2:
            if _urgent(game):
                found += 1
                yield _case(game)
            game = game.after(_any_of(empty_cells(game.cells), dice))


def _explain_move(attempt: Attempt) -> list[Part]:
    cells, me = cast(tuple[Cells, int], attempt.case.inputs[:2])
    signs = [f"{MARKS[held] if held else cell:>2}" for cell, held in enumerate(cells)]
    picture = code("\n".join("  ".join(row) for row in rows_of(signs, 5)))
    if _gaps(cells, me) or _gaps(cells, other(me)):
        purpose = "win" if _gaps(cells, me) else "block"
        wanted = f"{listed(map(str, attempt.case.right))}, to {purpose} as {MARKS[me]}"
    else:
        wanted = "the index of an empty cell"
    return [picture, *explain_result(attempt, wanted)]


_WINS_AND_BLOCKS = replace(RIGHT_RESULT, explain=_explain_move)


def beats_win_or_block(function: Any) -> Result:
    on_threats = on_cases(_threats, _WINS_AND_BLOCKS)(function)
    if not on_threats.passed:
        return on_threats
    player, won, lost = bigger_player(function, BIG_LINES), 0, 0
    for number in range(GAMES):
        dice, side = Random(number), O if number % 2 else X
        game = Game((EMPTY,) * 25, lines=BIG_LINES)
        while not game.is_over:
            case = _case(game)
            move = _any_of(list(case.right), dice)
            if game.turn == side:
                [outcome] = attempt([Call(partial(player, game.cells, side), 9)])
                if not isinstance(outcome.result, Move) or outcome.result.cell not in case.right:
                    return _missed_in_a_game(function, case)
                move = outcome.result
            game = game.after(move)
        won, lost = won + (game.winner == side), lost + (game.winner == other(side))
    score = f"Of {GAMES} games against a win-or-block player it won {won} and lost {lost}."
    if won > lost:
        return right("It took every win and every block.", score)
    return not_right(
        "It took every win and every block.", score, "It has to win more than it loses."
    )


def _missed_in_a_game(function: Function, case: Case) -> Result:
    again = on_cases(lambda: [case], _WINS_AND_BLOCKS)(function)
    if again.passed:
        return not_right(
            "In a game it once made a wrong move, and then a right one on the same board."
        )
    return again
