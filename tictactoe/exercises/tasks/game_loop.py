"""Check a reader's game loop, by passing it two players that follow a script."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import zip_longest
from random import Random
from typing import Any

from tictactoe.board import empty_cells, other, place
from tictactoe.calls.replies import Case, Reply
from tictactoe.display.panel import Part
from tictactoe.errors import brief
from tictactoe.exercises.tasks.callbacks import refuse_all_but_a_board, shown_as_a_function
from tictactoe.exercises.tasks.comparisons import Comparison, explain_result
from tictactoe.game import Game, game_of
from tictactoe.notation.cells import MARKS, O, X, listed
from tictactoe.players.move import Move, NoMove

SOME_GAMES = ("ADBEC", "AEBCIG", "ABCEDFHGI")  # X wins, O wins, a draw


@shown_as_a_function("player")
@dataclass(frozen=True)
class ScriptedPlayer:
    """A player that makes the moves of one fixed game, and logs the inputs that it is given."""

    moves: tuple[int, ...]
    side: int | None  # None if it plays both
    log: list[tuple[int, object, object]] = field(compare=False)

    def __call__(self, board: Sequence[int], me: int) -> int:
        refuse_all_but_a_board(board, "player(board, me)")
        side = self.side or (O if len(self.log) % 2 else X)
        self.log.append((side, list(board), me))
        turns = _turns_of(self.moves)
        if self.log != turns[: len(self.log)]:  # at once, so that the line and its values are shown
            raise NoMove(_first_complaint(self.log, turns))
        return self.moves[len(self.log) - 1]

    def __repr__(self) -> str:
        return f"{MARKS[self.side].lower()}_player" if self.side else "player"


def _games() -> Iterator[Game]:
    yield from [game_of(letters) for letters in SOME_GAMES]
    dice = Random(4)
    for _ in range(200):
        game = Game()
        while not game.is_over:
            free = empty_cells(game.cells)
            game = game.after(Move(free[int(dice.random() * len(free))]))
        yield game


def scripted_games() -> Iterator[Case]:
    """Yield cases for a game loop, each with two players that act out one game."""
    for game in _games():
        log: list[tuple[int, object, object]] = []
        moves = tuple(move.cell for move in game.moves)
        caption = (
            f"These two players take the cells {listed(map(str, moves), 'and')} in turn, "
            "so the game should end like this:"
        )
        yield Case(
            (ScriptedPlayer(moves, X, log), ScriptedPlayer(moves, O, log)),
            [game.winner],
            game.cells,
            caption,
        )
    game = game_of(SOME_GAMES[0])
    both = ScriptedPlayer(tuple(move.cell for move in game.moves), None, [])
    caption = "Here one function plays both sides, so the game should end like this:"
    yield Case((both, both), [game.winner], game.cells, caption)


def _log_and_turns(reply: Reply) -> tuple[list[Any], list[Any]]:
    """Return the calls that the scripted players got, and the calls that they should have got."""
    player = reply.inputs[0]
    return player.log, _turns_of(reply.case.inputs[0].moves)


@cache
def _turns_of(moves: tuple[int, ...]) -> list[tuple[int, list[int], int]]:
    turns, cells, side = [], Game().cells, X
    for cell in moves:
        turns.append((side, list(cells), side))
        cells, side = place(cells, cell, side), other(side)
    return turns


def _is_played_out(reply: Reply) -> bool:
    log, turns = _log_and_turns(reply)
    return log == turns and reply.result in reply.case.right


def _explain_game(reply: Reply) -> list[Part]:
    complaint = _first_complaint(*_log_and_turns(reply))
    return [complaint] if complaint else explain_result(reply)


def _first_complaint(log: list[Any], turns: list[Any]) -> str:
    """Return a sentence on the first way in which a loop called its players wrongly, or ""."""
    if not log:
        return "It never asked the players for a move."
    for number, (asked, due) in enumerate(zip_longest(log, turns), start=1):
        if asked is None:
            return f"It asked the players for only {number - 1} of the game's {len(turns)} moves."
        if due is None:
            return f"The game was over after move {number - 1}, but it asked for another."
        if asked[0] != due[0]:
            return (
                f"It asked {MARKS[asked[0]]}'s player for a move, "
                f"when it had yet to ask {MARKS[due[0]]}'s player for move {number}."
            )
        if asked != due:
            given, wanted = (f"{brief(board)}, {brief(me)}" for _, board, me in (asked, due))
            return (
                f"For move {number}, it called {MARKS[due[0]]}'s player with the wrong inputs: "
                f"it gave `{given}`, and should give `{wanted}`."
            )
    return ""


PLAYED_OUT = Comparison(_is_played_out, _explain_game)
