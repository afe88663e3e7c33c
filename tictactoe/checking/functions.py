"""Put boards to a function."""

from collections.abc import Sequence
from functools import partial

from tictactoe.board import Board
from tictactoe.calls.guard import Call, Outcome, attempt
from tictactoe.calls.stops import EndlessLoop, TooSlow
from tictactoe.checking.answers import Answer, Fault
from tictactoe.display.progress import progress_bar
from tictactoe.notation.cells import EMPTY
from tictactoe.players.adapter import ChangedBoard, NotACell, TakenCell
from tictactoe.players.move import Move, NoMove, Player

FAULTS: dict[type[BaseException], Fault] = {
    NotACell: Fault.NO_CELL,
    TakenCell: Fault.TAKEN_CELL,
    ChangedBoard: Fault.CHANGED_BOARD,
    NoMove: Fault.NO_MOVE,
    EndlessLoop: Fault.ENDLESS_LOOP,
    TooSlow: Fault.TOO_SLOW,
    RecursionError: Fault.ENDLESS_RECURSION,
}


def ask_function(player: Player, boards: Sequence[Board], seconds: float = 0) -> list[Answer]:
    calls = [Call(partial(player, board, board.turn), board.count(EMPTY)) for board in boards]
    with progress_bar(len(boards)) as show:
        outcomes = attempt(calls, show, seconds)
    return [_answer(board, outcome) for board, outcome in zip(boards, outcomes, strict=False)]


def _answer(board: Board, outcome: Outcome) -> Answer:
    if isinstance(outcome.result, Move):
        return Answer(board, outcome.result.cell, printed=outcome.printed)
    assert outcome.error is not None
    return Answer(
        board,
        fault=FAULTS.get(type(outcome.error), Fault.ERROR),
        printed=outcome.printed,
        error=outcome.error,
        line=outcome.line,
        is_last=outcome.ends_the_check,
    )
