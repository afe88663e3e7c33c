"""The exercises and questions of lesson 10, a player that teaches itself."""

from collections.abc import Iterator
from itertools import product

from tictactoe.board import Board, empty_cells, unfinished
from tictactoe.calls.replies import Case
from tictactoe.exercises.tasks.comparisons import CLOSE_NUMBER, SAME_CELLS
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import Choice, Question
from tictactoe.notation.cells import EMPTY, INDEXES, Cells, O, X
from tictactoe.search.minimax import value


def _nudges() -> Iterator[Case]:
    for old, target, rate in product((0, 0.5, -0.5, 1), (1, 0, -1), (0.5, 0.25, 1, 0)):
        yield Case((old, target, rate), [old + rate * (target - old)])


def _with_a_table() -> Iterator[tuple[Board, dict[Cells, int], list[int]]]:
    """Yield a board, a table of values for half its next boards, and the worth of them all."""
    for board in unfinished()[::-7]:
        following = [board.play(cell) for cell in empty_cells(board)]
        table = {tuple(b): value(b, b.turn) for b in following[::2] if not b.is_over}
        endings = {X: 1, O: -1, None: 0}
        values = [endings[b.winner] if b.is_over else table.get(b, 0) for b in following]
        if board.count(EMPTY) <= 5:
            yield board, table, values


def _best_next() -> Iterator[Case]:
    for board, table, values in _with_a_table():
        best = max(values) if board.turn == X else min(values)
        yield Case((list(board), board.turn, table), [best], board)


def _unseen() -> Iterator[Case]:
    for board, table, _ in _with_a_table():
        after = {cell: board.play(cell) for cell in empty_cells(board)}
        cells = [cell for cell, b in after.items() if not b.is_over and b not in table]
        yield Case((list(board), board.turn, table), [cells], board)


EXERCISES: dict[str, Exercise] = {
    "nudge": OnCases(_nudges, CLOSE_NUMBER),
    "best-next": OnCases(_best_next, names=INDEXES, folds_suspects=True),
    "unseen-moves": OnCases(_unseen, SAME_CELLS, names=INDEXES),
}


QUESTIONS: dict[str, Question] = {
    "empty-table": Choice(
        "With an empty table, can it be relied on to win at once, and to block?",
        "wins = all(choose([X, X, 0, O, O, 0, 0, 0, 0], X, {}) == 2 for _ in range(50))\n"
        "blocks = all(choose([X, 0, 0, O, O, 0, 0, 0, X], X, {}) == 5 for _ in range(50))\n"
        'print("only win" if wins and not blocks else "something else")',
        ("only win", "only block", "both", "neither"),
        "only win",
        "A winning move finishes the game, so the rules give its value. A block finishes nothing, "
        "so it is worth 0, like every other move.",
        shows_code=False,
    ),
}
