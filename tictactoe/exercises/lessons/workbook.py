"""The table of the workbook's steps, with the exercises that check each."""

from collections.abc import Iterator

from tictactoe import dialogue
from tictactoe.board import Board, fork_cells, positions
from tictactoe.calls.replies import Case, Reply
from tictactoe.exercises.bigger_games.five_by_five import FIVE_BY_FIVE
from tictactoe.exercises.lessons import lesson_1, lesson_2
from tictactoe.exercises.tasks.comparisons import SAME_CELLS, Comparison, without_threats
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.game_loop import PLAYED_OUT, scripted_games
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.printed_text import RIGHT_TEXT
from tictactoe.exercises.tasks.search_size import FEW_CALLS, RIGHT_VALUES
from tictactoe.judging.player_task import AsAPlayer
from tictactoe.judging.rules import RULES, top_row_boards
from tictactoe.notation.cells import INDEXES, O, X
from tictactoe.notation.text import as_code_grid, as_codes
from tictactoe.players.move import Move


def _grids() -> Iterator[Case]:
    # Not the empty board first: with nine different places to fill, a busy one shows more.
    for board in (*dialogue.SAMPLES, *positions()):
        yield Case(tuple(board), [as_code_grid(board)], board)


def _dialogues() -> Iterator[Case]:
    for board in sorted(top_row_boards(), key=lambda board: board not in dialogue.SAMPLES):
        cells = RULES["top-row"].allowed(board, X)
        yield Case((as_codes(board),), [_reply_with(board, cell) for cell in cells], board)


def _reply_with(board: Board, cell: int) -> str:
    return dialogue.reply(board, lambda board, me: Move(cell))


def _has_a_capital(reply: Reply) -> bool:
    """Tell whether find_move's result is exactly right, with its letter as a capital.

    The next task's `respond` prints that letter as it is.
    """
    return isinstance(reply.result, tuple | list) and tuple(reply.result) in reply.case.right


def _winners() -> Iterator[Case]:
    return (Case((list(board),), [board.winner], board) for board in positions())


def _forks() -> Iterator[Case]:
    for board in without_threats():
        for side in (X, O):
            yield Case((list(board), side), [fork_cells(board, side)], board)


STEPS: dict[int, dict[str, Exercise]] = {
    1: {
        "own-print-board": OnCases(_grids, RIGHT_TEXT),
        "own-has-won": lesson_1.EXERCISES["has-won"],
    },
    2: {
        "own-find-move": OnCases(
            lesson_2.described_moves, Comparison(_has_a_capital, lesson_2.explain_move)
        ),
        "own-respond": OnCases(_dialogues, RIGHT_TEXT),
    },
    3: {"own-win-or-block": AsAPlayer("full-board", wants_an_index=True)},
    4: {
        "own-winner": OnCases(_winners),
        "own-play-game": OnCases(scripted_games, PLAYED_OUT, names=INDEXES),
    },
    5: {
        "own-forks": OnCases(_forks, SAME_CELLS, names=INDEXES),
        "own-never-loses": AsAPlayer("never-loses", wants_an_index=True),
    },
    6: {"own-minimax": RIGHT_VALUES, "own-unbeatable": AsAPlayer("perfect", wants_an_index=True)},
    7: {"own-fast": (RIGHT_VALUES, FEW_CALLS)},
    8: {"own-bigger": FIVE_BY_FIVE},
}
EXERCISES = {name: exercise for step in STEPS.values() for name, exercise in step.items()}
