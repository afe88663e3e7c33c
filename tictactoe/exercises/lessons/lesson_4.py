"""The exercises and questions of lesson 4, a whole game."""

from collections.abc import Iterator

from tictactoe.board import other, positions, unfinished, winning_cells
from tictactoe.calls.replies import Case
from tictactoe.exercises.tasks.exercise import Exercise
from tictactoe.exercises.tasks.game_loop import PLAYED_OUT, scripted_games
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.questions import TRUE_OR_FALSE, Choice, Question
from tictactoe.notation.cells import EMPTY, INDEXES, MARKS
from tictactoe.players.rules import CENTRE, CORNERS, SIDES


def _referee() -> Iterator[Case]:
    for board in positions():
        if board.winner:
            result = MARKS[board.winner]
        else:
            result = "draw" if board.is_over else "playing"
        yield Case((list(board),), [result], board)


def _index_for() -> Iterator[Case]:
    return (Case((str(cell + 1),), [cell]) for cell in range(9))


def _centre_first() -> Iterator[Case]:
    for board in unfinished():
        wins = winning_cells(board, board.turn)
        blocks = winning_cells(board, other(board.turn))
        for wanted in (wins, blocks, CENTRE, CORNERS, SIDES):
            if free := [cell for cell in wanted if board[cell] == EMPTY]:
                yield Case((list(board), board.turn), free, board)
                break


EXERCISES: dict[str, Exercise] = {
    "game-loop": OnCases(scripted_games, PLAYED_OUT, names=INDEXES),
    "referee": OnCases(_referee, folds_suspects=True),
    "index-for": OnCases(_index_for, folds_suspects=True),
    "centre-first": OnCases(_centre_first, names=INDEXES),
}


QUESTIONS: dict[str, Question] = {
    "not-over": Choice(
        "What will this print?",
        "print(not is_over([EMPTY] * 9))",
        TRUE_OR_FALSE,
        "True",
        "The game is not over on an empty board, so is_over gives False, and not turns that round.",
    ),
}
