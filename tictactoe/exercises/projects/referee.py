"""Judge a referee, by handing it players that are perfect but for one move."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import cast

from tictactoe.board import Board, empty_cells, other, unfinished
from tictactoe.exercises.marking.cases import RIGHT_RESULT, Attempt, Case
from tictactoe.exercises.marking.kinds import OnCases
from tictactoe.game import Game, game_of
from tictactoe.notation.cells import EMPTY, INDEXES, MARKS, Cells, O, X
from tictactoe.players.move import NoMove
from tictactoe.search.minimax import best_cell

OF_EACH_KIND = 6
_best_cell = cache(best_cell)


@dataclass(frozen=True)
class Suspect:
    slips_on: Cells = ()
    slip: int = 0

    def __call__(self, board: Sequence[int] = (), me: int = 0) -> int:
        if not isinstance(board, Sequence) or len(board) != 9 or me not in (X, O):
            raise NoMove("It has to call the player with a board and a side: player(board, me).")
        if EMPTY not in board:
            raise NoMove("It asked the player for a move on a full board.")
        return self.slip if tuple(board) == self.slips_on else _best_cell(tuple(board), me)

    def __repr__(self) -> str:
        return "player"


def _stages(player: Suspect, me: int, board: Board, moves: Cells) -> Iterator[tuple[Board, Cells]]:
    """Every board that the player can be led to from here, with the moves that lead there."""
    yield board, moves
    if not board.is_over:
        for cell in [player(board, me)] if board.turn == me else empty_cells(board):
            yield from _stages(player, me, board.play(cell), (*moves, cell))


def _lost_games(player: Suspect, me: int, board: Board, moves: Cells = ()) -> Iterator[Cells]:
    return (game for end, game in _stages(player, me, board, moves) if end.winner == other(me))


def _case(player: Suspect, me: int, loses: bool) -> Case:
    caption = (
        f"This player is perfect, except that on the board below it plays {player.slip}. "
        f"As {MARKS[me]}, {'it can be beaten' if loses else 'it still loses no game'}"
    )
    return Case((player, me), [loses], player.slips_on, f"{caption}.")


def _cases_for(me: int) -> Iterator[Case]:
    yield Case((Suspect(), me), [False], caption="This player is perfect.")
    ways_to = Counter(board for board, _ in _stages(Suspect(), me, Board(), ()))
    kinds: dict[object, list[Case]] = defaultdict(list)
    for board in unfinished():
        for cell in empty_cells(board) if board.turn == me else ():
            player = Suspect(tuple(board), cell)
            lost = len(list(islice(_lost_games(player, me, board), 2))) if ways_to[board] else 0
            # To find a game that is the only one lost, a referee has to try every opponent.
            is_the_only_one = ways_to[board] * lost == 1
            kind = board if is_the_only_one else (board.count(EMPTY), ways_to[board] > 0, lost > 0)
            kinds[kind].append(_case(player, me, lost > 0))
    for cases in kinds.values():
        yield from cases[:: len(cases) // OF_EACH_KIND + 1]


@cache
def _cases() -> list[Case]:
    return [*_cases_for(X), *_cases_for(O)]


def _a_lost_game(attempt: Attempt) -> Game | None:
    player, me = cast(tuple[Suspect, int], attempt.case.inputs)
    moves = min(_lost_games(player, me, Board()), key=len, default=None)
    return game_of(moves) if moves else None


can_lose = OnCases(
    _cases, replace(RIGHT_RESULT, game_to_replay=_a_lost_game), names=INDEXES, is_a_sample=True
)
