"""Turn a player's judged replies into moves, misses and its shortest lost game."""

from collections import defaultdict
from dataclasses import dataclass, replace

from tictactoe.board import Board, empty_cells, other
from tictactoe.game import game_of
from tictactoe.judging.judge import JudgedReplies
from tictactoe.judging.misses import Miss, miss_of
from tictactoe.judging.moves import MoveReply, as_move
from tictactoe.judging.rule_cases import RuleCases
from tictactoe.judging.rules import Rule, Sides
from tictactoe.judging.verdict import Verdict
from tictactoe.notation.cells import LETTERS


@dataclass(frozen=True)
class JudgedMoves:
    """A player's results under one rule: all its moves, its misses and its shortest lost game."""

    judged: JudgedReplies
    rule: Rule
    sides: Sides
    moves: tuple[MoveReply, ...]  # the simplest boards first; with chance, a board has several
    misses: tuple[Miss, ...]  # one for each board that it got wrong
    lost_game: str  # the letters of the shortest one, or ""

    @property
    def checked(self) -> int:
        return len({move.board for move in self.moves})

    @property
    def stopped_early(self) -> bool:
        return bool(self.judged.unanswered)

    @property
    def chief_miss(self) -> Miss | None:
        """Return the miss to show first: the one that lost the shortest game, or the simplest."""
        game = game_of(self.lost_game)
        met = [game.rewound(length).cells for length in range(len(game.moves))]
        on_the_way = [miss for miss in self.misses if miss.board in met[-2::-2]]
        return next(iter(on_the_way or self.misses), None)

    def added_to(self, verdict: Verdict) -> Verdict:
        """Return the verdict with this player's counts, counterexample and lost game filled in."""
        miss = self.chief_miss
        return replace(
            verdict,
            checked=self.checked,
            failed=len(self.misses),
            counterexample=miss.board if miss else None,
            game=self.lost_game,
        )


def judged_moves(cases: RuleCases, judged: JudgedReplies) -> JudgedMoves:
    """Read a player's judged replies as moves, and find its misses and shortest lost game."""
    rule = cases.rule
    wrong: dict[Board, MoveReply] = {}
    for move in [as_move(reply, cases.wants_an_index) for reply in judged.wrong]:
        wrong.setdefault(move.board, move)
    different = {
        (move.board, move.cell, move.why_no_move): move
        for move in [as_move(reply, cases.wants_an_index) for reply in judged.replies]
        if move.board in wrong or move.board not in rule.must_end_on
    }
    moves = sorted(different.values(), key=lambda move: -move.case.size)
    in_order = dict.fromkeys(move.board for move in moves if move.board in wrong)
    misses = [miss_of(rule, wrong[board]) for board in in_order]
    lost_game = _shortest_lost_game(cases.sides, moves) if misses and rule.plays_on else ""
    return JudgedMoves(judged, rule, cases.sides, tuple(moves), tuple(misses), lost_game)


def _shortest_lost_game(sides: Sides, replies: list[MoveReply]) -> str:
    """Return the letters of a shortest game that the player loses, or "" if it loses none.

    The search is breadth first, so the first lost game that it finds is a shortest one.
    """
    chosen: dict[Board, list[int]] = defaultdict(list)
    for reply in replies:
        chosen[reply.board] += [] if reply.cell is None else [reply.cell]
    games = {(Board(), side): "" for side in sides}  # board and the player's side: moves so far
    while games:
        longer: dict[tuple[Board, int], str] = {}
        for (board, side), moves in games.items():
            cells = chosen.get(board, []) if board.turn == side else empty_cells(board)
            for cell in cells:
                after = board.play(cell)
                if after.winner == other(side):
                    return moves + LETTERS[cell]
                if not after.is_over:
                    longer.setdefault((after, side), moves + LETTERS[cell])
        games = longer
    return ""
