"""Adapt a reader's function to one player interface, whichever of the three forms it has."""

import dis
import inspect
from collections.abc import Callable
from contextlib import suppress

from tictactoe.board import Board, Line, empty_cells, other
from tictactoe.errors import BoardError, InputError, brief
from tictactoe.notation.cells import EMPTY, LETTERS, Cells, O, cell_index, is_whole_number
from tictactoe.plain_data import plain
from tictactoe.players.move import Move, Player
from tictactoe.players.random import random
from tictactoe.search.connect_four import landings

NAMES_FOR_ME = ("me", "side", "player", "mark", "turn")


class BadMove(InputError):
    """Raised when a player's function returns, but does not give a legal move."""


class NotACell(BadMove):
    pass


class TakenCell(BadMove):
    pass


class ChangedBoard(BadMove):
    pass


def inputs_wanted(function: Callable[..., object]) -> int:
    """Return how many inputs a player takes: 9 codes, 1 for a board, or 2 for a board and side."""
    if function is random:
        raise InputError("players.random makes a player, so it needs brackets: players.random(1).")
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        raise InputError(
            f"A player is a function, not {brief(function)}: "
            "give its name without brackets, like choose."
        ) from None
    simple = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    needed = sum(p.default is p.empty for p in simple)
    if not simple and any(p.kind is p.VAR_POSITIONAL for p in parameters):
        return _inputs_passed_on(function)
    if len(simple) == 9:
        return 9
    if needed == 2 or (needed < 2 <= len(simple) and simple[1].name in NAMES_FOR_ME):
        return 2
    if needed < 2 and simple:
        return 1
    raise InputError(
        f"This function takes {needed} inputs, and a player takes "
        "(board), (board, me) or (a, b, c, d, e, f, g, h, i)."
    )


def _inputs_passed_on(function: Callable[..., object]) -> int:
    """Return how many inputs a wrapper like choose(*inputs) takes, from the function it wraps.

    If it wraps none, it takes the nine codes.
    """
    if inspect.isfunction(function):
        hands_on = any(step.opname == "CALL_FUNCTION_EX" for step in dis.get_instructions(function))
        used = inspect.getclosurevars(function)
        candidates = [*used.nonlocals.values(), *used.globals.values()] if hands_on else []
    else:  # an object that stands in for a function, and keeps it
        candidates = list(getattr(function, "__dict__", {}).values())
    for inner in candidates:
        if inner is not function and callable(inner):
            with suppress(InputError):
                return inputs_wanted(inner)
    return 9


def swapped(board: Cells) -> Cells:
    """Return the board with every X and O exchanged."""
    return tuple(EMPTY if code == EMPTY else other(code) for code in board)


def player_inputs(wanted: int, board: Cells, me: int) -> tuple[object, ...]:
    """Return the arguments for a player that takes this many: 9, 1 or 2."""
    if wanted == 2:
        return list(board), me
    if me == O:  # it thinks that it is X, so show it the marks swapped
        board = swapped(board)
    return tuple(board) if wanted == 9 else (list(board),)


def cell_chosen(board: Cells, answer: object, before: object, after: object) -> int:
    """Return the cell that a player's answer names, or raise BadMove if it is not legal.

    `before` and `after` are its first input, which it must have left unchanged.
    """
    _refuse_changes(before, after)
    cell = cell_in(answer)
    if board[cell] != EMPTY:
        raise TakenCell(f"It returned {brief(answer)}, but {LETTERS[cell]} is already taken.")
    return cell


def as_player(function: Callable[..., object]) -> Player:
    """Wrap a reader's function as player(board, me), which returns a Move or raises BadMove."""
    wanted = inputs_wanted(function)

    def player(board: Board, me: int) -> Move:
        inputs = player_inputs(wanted, board, me)
        answer = function(*inputs)
        cell = cell_chosen(board, answer, player_inputs(wanted, board, me)[0], inputs[0])
        reason = answer.reason if isinstance(answer, Move) else ""
        return Move(cell, reason)

    return player


def bigger_player(
    function: Callable[..., object], lines: tuple[Line, ...], falls: bool = False
) -> Callable[[Cells, int], Move]:
    """Wrap a reader's choose(board, me, lines) for a bigger board, so that it returns a Move.

    The function returns an index. Where pieces fall, as in Connect Four, it is choose(board, me)
    and returns a column.
    """
    form = ("board", "me") if falls else ("board", "me", "lines")
    wanted = "a column with room, 0 to 6" if falls else "the index of an empty cell"
    try:
        inspect.signature(function).bind(*form)
    except (TypeError, ValueError):
        raise InputError(f"In this game, a player is like choose({', '.join(form)}).") from None

    def player(cells: Cells, me: int) -> Move:
        inputs = list(cells), me, [list(line) for line in lines]
        answer = function(*inputs[: len(form)])
        _refuse_changes(list(cells), inputs[0])
        choices = landings(cells) if falls else {cell: cell for cell in empty_cells(cells)}
        if not is_whole_number(answer) or answer not in choices:
            raise NotACell(f"It returned {brief(answer)}, which is not {wanted}.")
        return Move(choices[answer])

    return player


def _refuse_changes(before: object, after: object) -> None:
    if plain(after) != before:
        raise ChangedBoard(
            f"The board was changed: {brief(before)} came back as {brief(after)}. "
            "Leave it as it was given: take each change back, or work on a copy.",
        )


def cell_in(answer: object) -> int:
    """Return the index of the cell that a player's answer names, or raise NotACell."""
    try:
        return cell_index(answer.cell if isinstance(answer, Move) else answer)
    except BoardError:
        sentence = f"It returned {brief(answer)}, which is no cell. {_advice(answer)}"
        raise NotACell(sentence) from None


def _advice(answer: object) -> str:
    if answer is ...:
        return "The three dots of an unfinished exercise are still there."
    if isinstance(answer, int) and answer == 9:
        return "Code counts cells 0-8, so the last one, I, is 8."
    if isinstance(answer, tuple | list):
        return "Return one cell alone, such as the index 2 for C."
    return "Return a cell, such as the index 2 for C."
