"""Judge a game loop by handing it two players that follow a script."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from random import Random
from typing import Any, cast

from tictactoe.board import empty_cells
from tictactoe.display.panel import Part, code
from tictactoe.errors import brief
from tictactoe.exercises.marking.cases import Attempt, Case, Standard, explain_result
from tictactoe.game import Game, game_of
from tictactoe.notation.cells import EMPTY, MARKS, O, X, listed
from tictactoe.players.move import Move

SOME_GAMES = ("ADBEC", "AEBCIG", "ABCEDFHGI")  # X wins, O wins, a draw


class GameWentOn(Exception):
    """Long after its end. The players' log shows where it first went wrong."""


@dataclass(eq=False)
class Scripted:
    """Plays the next move of one game, and notes in a shared log what it was given."""

    moves: list[int]
    side: int | None  # None if it plays both
    log: list[tuple[int, object, object]]

    def __call__(self, board: Sequence[int], me: int) -> int:
        side = self.side or (O if len(self.log) % 2 else X)
        self.log.append((side, list(board), me))
        if len(self.log) > len(self.moves) + 9:
            raise GameWentOn
        if len(self.log) > len(self.moves):
            return list(board).index(EMPTY) if EMPTY in board else 0
        return self.moves[len(self.log) - 1]

    def __repr__(self) -> str:
        return f"{MARKS[self.side].lower()}_player" if self.side else "player"


def _games() -> Iterator[Game]:
    yield from map(game_of, SOME_GAMES)
    dice = Random(4)
    for _ in range(200):
        game = Game()
        while not game.is_over:
            free = empty_cells(game.cells)
            game = game.after(Move(free[int(dice.random() * len(free))]))
        yield game


def scripted_games() -> Iterator[Case]:
    for game in _games():
        log: list[tuple[int, object, object]] = []
        moves = [move.cell for move in game.moves]
        caption = (
            f"These two players take the cells {listed(map(str, moves), 'and')} in turn, "
            "so the game should end like this:"
        )
        yield Case(
            (Scripted(moves, X, log), Scripted(moves, O, log)), [game.winner], game.cells, caption
        )
    game = game_of(SOME_GAMES[0])
    both = Scripted([move.cell for move in game.moves], None, [])
    caption = "Here one function plays both sides, so the game should end like this:"
    yield Case((both, both), [game.winner], game.cells, caption)


def _log_and_turns(attempt: Attempt) -> tuple[list[Any], list[Any]]:
    """What the players were given, and what they should have been."""
    player = cast(Scripted, attempt.inputs[0])
    game = game_of(player.moves)
    stages = [game.rewound(length) for length in range(len(game.moves))]
    return player.log, [(stage.turn, list(stage.cells), stage.turn) for stage in stages]


def _is_played_out(attempt: Attempt) -> bool:
    log, turns = _log_and_turns(attempt)
    return log == turns and attempt.result in attempt.case.right


def _explain_game(attempt: Attempt) -> list[Part]:
    log, turns = _log_and_turns(attempt)
    for number, (asked, due) in enumerate(zip_longest(log, turns), start=1):
        if asked is None:
            return [f"It stopped before move {number}, when the game was not over."]
        if due is None:
            return [f"The game was over after move {number - 1}, but it asked for another."]
        if asked[0] != due[0]:
            return [f"Move {number} is {MARKS[due[0]]}'s, but it asked the other player."]
        if asked != due:
            given, wanted = (f"{brief(board)}, {brief(me)}" for _, board, me in (asked, due))
            return [
                f"For move {number}, it called {MARKS[due[0]]}'s player with the wrong inputs:",
                code(f"it gave         {given}\nit should give  {wanted}"),
            ]
    return explain_result(attempt)


PLAYED_OUT = Standard(_is_played_out, _explain_game, blames_the_return=False)
