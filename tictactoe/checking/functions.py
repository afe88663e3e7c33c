"""check(): put every position to a function."""

from collections.abc import Callable, Sequence
from functools import partial

from tictactoe.board import Board, empty_cells
from tictactoe.checking.answers import Answer
from tictactoe.checking.blame import EndlessLoop, explain_error
from tictactoe.checking.guard import Call, Outcome, attempt
from tictactoe.checking.progress import progress_bar
from tictactoe.checking.standards import FULL_TOP_ROW, RULES, boards_for
from tictactoe.checking.verdict import Verdict, judge
from tictactoe.errors import InputError, brief
from tictactoe.notation import EMPTY, LETTERS, O, X, listed
from tictactoe.players.adapter import BadAnswer, as_player, inputs_wanted
from tictactoe.players.move import Move, NoMove, Player


def check(function: Callable[..., object], rule: str) -> Verdict:
    """Judge a player on every position that the rule covers.

    The rules are "top-row", "full-board", "never-loses" and "perfect". A function that takes
    `me` is checked on both sides, and any other as X.
    """
    if rule not in RULES:
        choices = listed(f'"{name}"' for name in RULES)
        raise InputError(f"There is no rule {brief(rule)}: choose {choices}.")
    player = as_player(function)
    sides = (X, O) if inputs_wanted(function) == 2 and rule != "top-row" else (X,)
    if rule == "never-loses":
        return judge(rule, sides, *_play_every_opponent(player, sides))

    boards = boards_for(rule, sides)
    with progress_bar(len(boards)) as show:
        answers = _ask(player, boards, show)
    if rule == "top-row" and not answers[-1].ends_the_check:
        answers += [answer for answer in _ask(player, [FULL_TOP_ROW]) if answer.ends_the_check]
    return judge(rule, sides, answers)


def _play_every_opponent(player: Player, sides: tuple[int, ...]) -> tuple[list[Answer], str]:
    """Grow all games a move at a time, so that the first one lost is a shortest one."""
    answers: list[Answer] = []
    lost_game = ""
    games = {(Board(), side): "" for side in sides}  # board and the player's side: moves so far
    with progress_bar(None) as show:
        while games:
            boards = [board for board, side in games if board.turn == side]
            asked = _ask(player, boards, lambda done: show(len(answers) + done))
            answers.extend(asked)
            if asked and asked[-1].ends_the_check:
                break
            chosen = {a.board: [] if a.cell is None else [a.cell] for a in asked}
            longer: dict[tuple[Board, int], str] = {}
            for (board, side), moves in games.items():
                for cell in chosen[board] if board.turn == side else empty_cells(board):
                    after = board.play(cell)
                    if not after.is_over:
                        longer.setdefault((after, side), moves + LETTERS[cell])
                    elif after.winner not in (None, side):
                        lost_game = lost_game or moves + LETTERS[cell]
            games = longer
    return answers, lost_game


def _ask(
    player: Player, boards: Sequence[Board], show: Callable[[int], object] = int
) -> list[Answer]:
    calls = [Call(partial(player, board, board.turn), board.count(EMPTY)) for board in boards]
    return list(map(_answer, boards, attempt(calls, show)))


def _answer(board: Board, outcome: Outcome) -> Answer:
    error = outcome.error
    if error is None:
        assert isinstance(outcome.result, Move)
        return Answer(board, outcome.result.cell)
    trouble = explain_error(error, outcome.printed)
    if isinstance(error, BadAnswer):
        return Answer(board, None, error.kind, trouble, returned=error.answer)
    kind = {EndlessLoop: "an endless loop", RecursionError: "endless recursion", NoMove: "no move"}
    return Answer(
        board,
        kind=kind.get(type(error), "an error"),
        trouble=trouble,
        line=outcome.line,
        ends_the_check=outcome.ends_the_check,
    )
