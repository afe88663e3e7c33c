"""The exercises and questions of lesson 7, faster search."""

from collections.abc import Iterator

from tictactoe.board import empty_cells, unfinished
from tictactoe.calls.replies import Case
from tictactoe.exercises.tasks.code_requirements import CALLS_ITSELF
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import Question, TreeCuts
from tictactoe.exercises.tasks.search_size import FEW_CALLS, RIGHT_VALUES
from tictactoe.judging.player_task import AsAPlayer
from tictactoe.search.shapes import symmetries


def _different_moves() -> Iterator[Case]:
    mirrors = symmetries(3, 3)
    for board in unfinished():
        kinds = set()
        for cell in empty_cells(board):
            after = board.play(cell)
            twins = [tuple(after[at] for at in mirror) for mirror in mirrors]
            kinds.add(min(twins))
        yield Case((list(board), board.turn), [len(kinds)], board)


EXERCISES: dict[str, Exercise] = {
    "alpha-beta-gaps": (RIGHT_VALUES, FEW_CALLS, CALLS_ITSELF),
    "different-moves": OnCases(_different_moves),
    "root-tie": AsAPlayer("perfect", folds_suspects=True),
}


QUESTIONS: dict[str, Question] = {
    "tree-cuts": TreeCuts("XOX/XO./O.."),
}
