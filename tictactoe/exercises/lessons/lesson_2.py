"""The exercises and questions of lesson 2, the if/else chain."""

from collections.abc import Iterator
from contextlib import suppress

from tictactoe.board import TOP_ROW, Board, positions, winning_cells
from tictactoe.calls.replies import Case, Reply
from tictactoe.display.panel import Part
from tictactoe.errors import BoardError
from tictactoe.exercises.tasks.comparisons import Comparison, explain_result
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import TRUE_OR_FALSE, Choice, Question
from tictactoe.judging.rules import RULES, top_row_boards
from tictactoe.notation.cells import EMPTY, LETTERS, O, X, cell_index
from tictactoe.players.move import effect


def _wins_at_b() -> Iterator[Case]:
    return (Case(tuple(board), [1 in winning_cells(board, X)], board) for board in positions())


def _find_block() -> Iterator[Case]:
    for board in top_row_boards():
        blocks = [cell for cell in winning_cells(board, O) if cell in TOP_ROW]
        yield Case(tuple(board), [LETTERS[cell] for cell in blocks] or [""], board)


def _bottom_row() -> Iterator[Case]:
    for board in top_row_boards():
        flipped = board[6:] + board[3:6] + board[:3]
        letters = [LETTERS[6 + cell] for cell in RULES["top-row"].allowed(board, X)]
        yield Case(flipped, letters, flipped)


def _reasons_for_a() -> Iterator[Case]:
    for board in top_row_boards():
        reason = "taken" if board[0] != EMPTY else effect(board, 0, X) or "free"
        yield Case(tuple(board), [reason], board)


def _wins_and_blocks_alike(board: Board) -> bool:
    return bool(set(winning_cells(board, X)) & set(winning_cells(board, O)))


def described_moves() -> Iterator[Case]:
    """Yield a case for each top-row board, whose answer is a letter, `wins` and `blocks`."""
    for board in sorted(top_row_boards(), key=_wins_and_blocks_alike):  # the plainest first
        right = []
        for cell in RULES["top-row"].allowed(board, X):
            wins, blocks = cell in winning_cells(board, X), cell in winning_cells(board, O)
            right.append((LETTERS[cell], wins, blocks))
            if wins and blocks:  # then nobody asks whether it blocks
                right.append((LETTERS[cell], True, False))
        yield Case(tuple(board), right, board)


def _is_described_rightly(reply: Reply) -> bool:
    match reply.result:
        case [cell, wins, blocks]:
            with suppress(BoardError):
                return (LETTERS[cell_index(cell)], wins, blocks) in reply.case.right
    return False


def explain_move(reply: Reply) -> list[Part]:
    parts = explain_result(reply)
    if not isinstance(reply.result, tuple | list) or len(reply.result) != 3:
        parts.append("It needs three results: the cell, whether it wins, and whether it blocks.")
    return parts


EXERCISES: dict[str, Exercise] = {
    "reason-for-a": OnCases(_reasons_for_a),
    "whole-chain": OnCases(described_moves, Comparison(_is_described_rightly, explain_move)),
    "wins-at-b": OnCases(_wins_at_b),
    "find-block": OnCases(_find_block, folds_suspects=True),
    "bottom-row": OnCases(_bottom_row),
}


QUESTIONS: dict[str, Question] = {
    "block-test": Choice(
        "On sample 2, what will this print?",
        "print(b == 0 and e == 2 and h == 2)",
        TRUE_OR_FALSE,
        "True",
        "B is empty and O has E and H, so X must block at B.",
    ),
    "first-branch": Choice(
        "On that board, what will this print?",
        "a, b, c, d, e, f, g, h, i = 0, 0, 0, 2, 0, 1, 2, 0, 1\n"
        "if a == 0 and d == 2 and g == 2:\n"
        '    print("block at A")\n'
        "elif c == 0 and f == 1 and i == 1:\n"
        '    print("win at C")',
        ("block at A", "win at C", "both"),
        "block at A",
        "Both tests are true, but only the first true branch runs. X has thrown away a win.",
    ),
}
