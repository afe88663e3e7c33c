"""Check the referee project, by passing it players that are perfect but for one move."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice

from tictactoe.board import Board, empty_cells, other, unfinished
from tictactoe.calls.replies import Case, Reply
from tictactoe.display.panel import Part
from tictactoe.exercises.tasks.callbacks import shown_as_a_function
from tictactoe.exercises.tasks.comparisons import RIGHT_RESULT
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.game import Game, game_of
from tictactoe.notation.cells import EMPTY, INDEXES, MARKS, Cells, O, X
from tictactoe.players.move import NoMove
from tictactoe.search.minimax import best_cell

OF_EACH_KIND = 6
_best_cell = cache(best_cell)


@shown_as_a_function("player")
@dataclass(frozen=True)
class NearlyPerfect:
    """A player that is perfect, except that it plays `odd_move` on `odd_board`."""

    odd_board: Cells = ()
    odd_move: int = 0
    asked: dict[str, tuple[Cells, int]] = field(default_factory=dict, compare=False)  # a few calls

    def __call__(self, board: Sequence[int] = (), me: int = 0) -> int:
        if not isinstance(board, Sequence) or len(board) != 9 or me not in (X, O):
            raise NoMove("It has to call the player with a board and a side: player(board, me).")
        if EMPTY not in board:
            raise NoMove("It asked the player for a move on a full board.")
        cells = tuple(board)
        self.asked.setdefault(_kind_of_call(cells, me, self.odd_board), (cells, me))
        return self.odd_move if cells == self.odd_board else _best_cell(cells, me)

    def __repr__(self) -> str:
        return "player"


def _kind_of_call(cells: Cells, me: int, odd_board: Cells) -> str:
    if cells.count(X) - cells.count(O) != (me == O):
        return "out of turn"
    return "the odd board" if cells == odd_board else f"as {MARKS[me]}"


def _stages(
    player: NearlyPerfect, me: int, board: Board, moves: Cells
) -> Iterator[tuple[Board, Cells]]:
    """Yield every board that an opponent can lead the player to, with the moves that get there."""
    yield board, moves
    if not board.is_over:
        for cell in [player(board, me)] if board.turn == me else empty_cells(board):
            yield from _stages(player, me, board.play(cell), (*moves, cell))


def _lost_games(player: NearlyPerfect, me: int, board: Board, moves: Cells = ()) -> Iterator[Cells]:
    return (game for end, game in _stages(player, me, board, moves) if end.winner == other(me))


def _case(player: NearlyPerfect, me: int, loses: bool) -> Case:
    caption = (
        f"This player is perfect, except that on the board below it plays {player.odd_move}. "
        f"As {MARKS[me]}, {'it can be beaten' if loses else 'it still loses no game'}"
    )
    return Case((replace(player, asked={}), me), [loses], player.odd_board, f"{caption}.")


def _cases_for(me: int) -> Iterator[Case]:
    """Yield test cases for the reader's referee, in which it has to judge players of this side.

    Each player is perfect but for at most one move. A few are taken for each stage of the game,
    with and without a way to beat them.
    """
    yield Case((NearlyPerfect(), me), [False], caption="This player is perfect.")
    ways_to = Counter(board for board, _ in _stages(NearlyPerfect(), me, Board(), ()))
    kinds: dict[object, list[Case]] = defaultdict(list)
    for board in unfinished():
        for cell in empty_cells(board) if board.turn == me else ():
            player = NearlyPerfect(tuple(board), cell)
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


def _a_lost_game(reply: Reply) -> Game | None:
    player, me = reply.case.inputs
    moves = min(_lost_games(replace(player, asked={}), me, Board()), key=len, default=None)
    return game_of(moves) if moves else None


def _explain(reply: Reply) -> list[Part]:
    player, me = reply.inputs
    seen = ""
    if not player.asked:
        seen = "It never asked the player for a move."
    elif reply.case.right == [True] and "the odd board" in player.asked:
        pass  # it met the odd move, so how it called the player is beside the point
    elif "out of turn" in player.asked:
        cells, side = player.asked["out of turn"]
        seen = f"It called `player({list(cells)}, {side})`, when it was not {MARKS[side]}'s turn."
    elif f"as {MARKS[other(me)]}" in player.asked:
        seen = f"It asked the player to move for {MARKS[other(me)]}, which is the opponent's side."
    elif reply.case.right == [True] and "the odd board" not in player.asked:
        seen = "It never asked the player about that board, though an opponent can lead it there."
    return [*RIGHT_RESULT.explain(reply), seen]


COMPARISON = replace(RIGHT_RESULT, explain=_explain, game_to_replay=_a_lost_game)
can_lose = OnCases(_cases, COMPARISON, names=INDEXES, is_a_sample=True)
