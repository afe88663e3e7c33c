"""Turn a function in any of the course's three forms into a player."""

import inspect
from collections.abc import Callable

from tictactoe.board import Board, Line, empty_cells, other, place, winning_line
from tictactoe.notation.cells import EMPTY, LETTERS, Cells, O, cell_index
from tictactoe.notation.errors import BoardError, InputError, brief
from tictactoe.players.move import Move, Player, effect

NAMES_FOR_ME = ("me", "side", "player", "mark", "turn")


class BadAnswer(InputError):
    """A function ran to its end, but what it did is no move."""

    def __init__(self, sentence: str, answer: object = None) -> None:
        super().__init__(sentence)
        self.answer = answer


class NotACell(BadAnswer):
    pass


class TakenCell(BadAnswer):
    pass


class ChangedBoard(BadAnswer):
    pass


def inputs_wanted(function: Callable[..., object]) -> int:
    """9 for nine codes, 1 for a board, 2 for a board and a side."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        raise InputError(
            f"A player is a function, not {brief(function)}: "
            "give its name without brackets, like choose."
        ) from None
    plain = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    needed = sum(p.default is p.empty for p in plain)
    if len(plain) == 9:
        return 9
    if needed == 2 or (needed < 2 <= len(plain) and plain[1].name in NAMES_FOR_ME):
        return 2
    if needed < 2 and plain:
        return 1
    raise InputError(
        f"This function takes {needed} inputs, and a player takes "
        "(board), (board, me) or (a, b, c, d, e, f, g, h, i)."
    )


def as_player(function: Callable[..., object]) -> Player:
    wanted = inputs_wanted(function)

    def player(board: Board, me: int) -> Move:
        shown = list(board)
        if wanted != 2 and me == O:  # it thinks that it is X, so show it the marks swapped
            shown = [code and other(code) for code in board]
        given = shown.copy()
        answer = function(*given) if wanted == 9 else function(*(given, me)[:wanted])
        _refuse_changes(shown, given)
        cell = _cell_in(answer)
        if board[cell] != EMPTY:
            sentence = f"It returned {brief(answer)}, but {LETTERS[cell]} is already taken."
            raise TakenCell(sentence, answer)
        reason = answer.reason if isinstance(answer, Move) else ""
        return Move(cell, reason or effect(board, cell, me))

    return player


def bigger_player(
    function: Callable[..., object], lines: tuple[Line, ...]
) -> Callable[[Cells, int], Move]:
    """The same for lesson 8's form, choose(board, me, lines), which returns an index."""
    try:
        inspect.signature(function).bind("board", "me", "lines")
    except (TypeError, ValueError):
        raise InputError("On a bigger board, a player is like choose(board, me, lines).") from None

    def player(cells: Cells, me: int) -> Move:
        given = list(cells)
        answer = function(given, me, [list(line) for line in lines])
        _refuse_changes(list(cells), given)
        if type(answer) is not int or answer not in empty_cells(cells):
            sentence = f"It returned {brief(answer)}, which is not the index of an empty cell."
            raise NotACell(sentence, answer)
        for reason, side in (("win", me), ("block", other(me))):
            if winning_line(place(cells, answer, side), lines):
                return Move(answer, reason)
        return Move(answer)

    return player


def _refuse_changes(before: list[int], after: list[int]) -> None:
    if after != before:
        raise ChangedBoard(
            f"The board was changed: {brief(before)} came back as {brief(after)}. "
            "Take each trial move back before you go on or return, or try it on a copy.",
        )


def _cell_in(answer: object) -> int:
    try:
        return cell_index(answer.cell if isinstance(answer, Move) else answer)
    except BoardError:
        sentence = f"It returned {brief(answer)}, which is no cell. {_advice(answer)}"
        raise NotACell(sentence, answer) from None


def _advice(answer: object) -> str:
    if answer is None:
        return "None is what a function gives when it ends without reaching a return."
    if answer is ...:
        return "The three dots of an unfinished exercise are still there."
    if isinstance(answer, bool):
        return "That is the result of a test: return the cell that passed it."
    if isinstance(answer, int) and answer == 9:
        return "People count cells 1-9, but code counts them 0-8, so I is 8."
    if isinstance(answer, int) and answer < 0:
        return 'It looks like a score or a "not found": return a letter A-I or an index 0-8.'
    if isinstance(answer, tuple | list):
        return "Return one cell alone: a letter A-I or an index 0-8."
    return 'Return a letter A-I, like "C", or an index 0-8, like 2.'
