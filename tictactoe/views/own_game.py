"""Run a game whose rules are a reader's three functions, as in lesson 9.

Whatever is wrong with the rules, or with a player, comes out as a plain InputError.
"""

import inspect
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Any

from tictactoe.calls.guard.guarded_calls import guarding
from tictactoe.calls.guard.limits import STUCK, TimeLimit
from tictactoe.calls.reachable import name_of
from tictactoe.calls.replies import Case, reply_to
from tictactoe.diagnosis.error_words import error_with_line, refuse_the_stale
from tictactoe.errors import InputError, brief
from tictactoe.exercises.tasks.unfinished import is_untouched
from tictactoe.match import any_of
from tictactoe.notation.cells import O, X
from tictactoe.plain_data import plain
from tictactoe.players.move import Function

FORMS = "moves_of(board)", "board_after(board, move, mark)", "result_of(board)"
WINNERS = {1: X, -1: O, 0: None, None: None}
LONGEST_GAME = 500  # moves
TRIAL_GAMES = 20
SECONDS_FOR_A_MOVE = 30


@dataclass(frozen=True, eq=False, repr=False)
class OwnGame:
    """One position in a game with a reader's own rules. The sides take turns, and X begins."""

    rules: tuple[Function, ...]
    board: Any  # a list or a tuple, as the reader's functions made it
    result: int | None
    legal: list[Any]
    moves: tuple[Any, ...] = ()  # that led here
    earlier: tuple["OwnGame", ...] = ()

    @property
    def turn(self) -> int:
        return O if len(self.moves) % 2 else X

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def winner(self) -> int | None:
        return WINNERS[self.result]

    def board_after(self, move: object) -> Any:
        board, call = _answer(self.rules[1], (self.board, move, self.turn))
        if not _is_a_board(board) or len(board) != len(self.board):
            raise InputError(
                f"{call} returned {brief(board)}. "
                f"It should return the new board: a list of {len(self.board)} items, like the old."
            )
        return board

    def after(self, move: object) -> "OwnGame":
        if len(self.moves) == LONGEST_GAME:
            raise InputError(
                f"A game was still going on after {LONGEST_GAME} moves, at {_text(self.board)}. "
                "The rules have to bring every game to an end, however it is played."
            )
        board = self.board_after(move)
        if any(list(board) == list(each.board) for each in self.earlier[::-2]):
            raise InputError(
                f"A game came back to {_text(board)}, with the same side to move, so it could go "
                "on for ever. Keep a count of the moves in the board, and end the game at a limit."
            )
        state = _result_and_moves(self.rules, board)
        return OwnGame(self.rules, board, *state, (*self.moves, move), (*self.earlier, self))

    def rewound(self, length: int) -> "OwnGame":
        """Return the game as it stood after this many moves."""
        return (*self.earlier, self)[length]


def start_own_game(rules: object, board: object) -> OwnGame:
    """Check a reader's rules and first board, and return the game at its start."""
    if not isinstance(rules, list | tuple) or [callable(each) for each in rules] != [True] * 3:
        raise InputError(
            "The rules are a list of three functions, with no brackets after their names, "
            f"like [moves_of, board_after, result_of]. These are {brief(rules)}."
        )
    for place, function, form in zip(("first", "second", "third"), rules, FORMS, strict=True):
        refuse_other_inputs(function, form, f"The {place} of the rules")
    if not _is_a_board(board := plain(board)):
        raise InputError(f"A board is a list of numbers or text, and this is {brief(board)}.")
    start = OwnGame(tuple(rules), board, *_result_and_moves(tuple(rules), board))
    if start.is_over:
        raise InputError(
            f"The game is over before it begins: the result of {_text(board)} is "
            f"{start.result}. While a game goes on, its result is None."
        )
    return start


def tried_out(start: OwnGame) -> list[Any]:
    """Play some random games to expose any error in the rules, and return the boards on the way."""
    boards = []
    with guarding():
        for seed in range(TRIAL_GAMES):
            game, dice = start, Random(seed)
            while not game.is_over:
                game = after_a_random_move(game, dice)
            boards += [each.board for each in (*game.earlier, game)]
    return boards


def after_a_random_move(game: OwnGame, dice: Random) -> OwnGame:
    return game.after(any_of(game.legal, dice))


def moved_by(
    player: Function, game: OwnGame, hear: Callable[[str], object] = lambda printed: None
) -> OwnGame:
    """Return the game after the move that player(board, me) chooses.

    `hear` is called with whatever the player printed.
    """
    move, call = _answer(player, (game.board, game.turn), SECONDS_FOR_A_MOVE, hear)
    if move not in game.legal:
        raise InputError(
            f"{call} returned {brief(move)}, which is not among the moves, {brief(game.legal)}."
        )
    return game.after(game.legal[game.legal.index(move)])


def refuse_other_inputs(function: Any, form: str, role: str) -> None:
    """Raise InputError unless the function is finished, and takes the inputs shown in `form`."""
    refuse_the_stale(function)
    if is_untouched(function):
        raise InputError(f"This waits for {name_of(function)}, which still has its three dots.")
    try:
        inspect.signature(function).bind(*form.split(","))
    except (TypeError, ValueError):
        given = f"`{name}`" if (name := name_of(function)) else brief(function)
        raise InputError(
            f"{role} is called like {form}, and {given} cannot take just those inputs."
        ) from None


def _result_and_moves(rules: tuple[Function, ...], board: object) -> tuple[int | None, list[Any]]:
    """Ask the reader's rules for a board's result and moves, and check what they return."""
    moves_of, _, result_of = rules
    result, call = _answer(result_of, (board,))
    if isinstance(result, bool) or result not in [*WINNERS]:
        raise InputError(
            f"{call} returned {brief(result)}. It should return 1 if X has won, -1 if O has, "
            "0 for a draw, and None while the game goes on."
        )
    if result is not None:
        return result, []
    moves, call = _answer(moves_of, (board,))
    if not isinstance(moves, list | tuple) or moves != deepcopy(moves):
        raise InputError(
            f"{call} returned {brief(moves)}. It should return a list of the moves. "
            "A move can be a number, some text, or a tuple of those."
        )
    if not moves:
        raise InputError(
            f"{call} gave no move, but the result there is None, so the game goes on. "
            "Give that board a result, or a move that passes."
        )
    return None, list(moves)


def _answer(
    function: Function,
    inputs: tuple[object, ...],
    seconds: float = STUCK,
    hear: Callable[[str], object] = lambda printed: None,
) -> tuple[Any, str]:
    """Call one of the reader's functions, and return its result and the call as text."""
    reply = reply_to(function, Case(inputs), TimeLimit(0, seconds - STUCK))
    hear(reply.printed)
    name = getattr(function, "__name__", "")
    call = f"`{name if name.isidentifier() else 'function'}({', '.join(map(_text, inputs))})`"
    if reply.error:
        raise InputError(f"{call} failed. {error_with_line(reply.error)}")
    if reply.inputs[0] != inputs[0]:
        raise InputError(f"{call} changed the board that it was given. Work on a copy.")
    return reply.result, call


def _is_a_board(board: object) -> bool:
    """Tell whether a value is a non-empty list or tuple that holds only plain data.

    A placeholder for anything else equals no copy of itself.
    """
    return isinstance(board, list | tuple) and len(board) > 0 and board == deepcopy(board)


def _text(value: object) -> str:
    return brief(value, 200)
