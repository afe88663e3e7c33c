"""The exercises and questions of lesson 7, faster search."""

from collections.abc import Iterator

from tictactoe.board import empty_cells, positions, unfinished
from tictactoe.exercises.marking.cases import Case
from tictactoe.exercises.marking.kinds import AsAPlayer, OnCases
from tictactoe.exercises.marking.own_work import by_calling_itself
from tictactoe.exercises.marking.questions import Question, TreeCuts
from tictactoe.exercises.marking.result import Exercise
from tictactoe.exercises.marking.search_size import right_values_quickly
from tictactoe.notation.cells import INDEXES
from tictactoe.search.shapes import symmetries


def _upside_down() -> Iterator[Case]:
    for board in positions():
        yield Case((list(board),), [[*board[6:], *board[3:6], *board[:3]]], board)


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
    "alpha-beta-gaps": by_calling_itself(right_values_quickly),
    "upside-down": OnCases(_upside_down, names=INDEXES),
    "different-moves": OnCases(_different_moves),
    "root-tie": AsAPlayer("perfect", is_hunt=True),
}


QUESTIONS: dict[str, Question] = {
    "tree-cuts": TreeCuts("XOX/XO./O.."),
}
