"""The marks for strategy. A line counts only where the program shows that it knows it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

from tictactoe.board import Board, Line, threats
from tictactoe.checking.rules import Rule
from tictactoe.notation.cells import EMPTY, O, X

Stake = tuple[int, Line, int]  # a side could complete this line at this cell
MOSTLY = 0.8


@dataclass(frozen=True)
class Score:
    share: float
    failing: tuple[Board, ...] = ()


def share_of(results: Mapping[Board, bool]) -> Score:
    failing = tuple(board for board, is_right in results.items() if not is_right)
    return Score(1 - len(failing) / len(results) if results else 0, failing)


@cache
def _stakes(rule: Rule) -> dict[Board, list[Stake]]:
    reach = rule.allowed(Board(), X)
    return {
        board: [
            (side, line, gap)
            for side in (X, O)
            for line, gap in threats(board, side).items()
            if gap in reach
        ]
        for board in rule.positions()
        if board.turn == X
    }


class Strategy:
    """`announced` holds the boards on which its words say that it wins or blocks."""

    def __init__(self, rule: Rule, moves: Mapping[Board, int], announced: Collection[Board]):
        self.stakes, self.moves, self.announced = _stakes(rule), moves, announced
        self.right = {board for board in self.stakes if moves.get(board) in rule.allowed(board, X)}
        self.reach = rule.allowed(Board(), X)
        self.quiet = [board for board, stakes in self.stakes.items() if not stakes]
        self.alone: dict[Stake, list[Board]] = defaultdict(list)
        for board, stakes in self.stakes.items():
            if len(stakes) == 1:
                self.alone[stakes[0]].append(board)
        self.preferred = Counter(
            (moves[board], cell)
            for board in self.quiet
            for cell in self.reach
            if board in moves and board[cell] == EMPTY
        )
        self.has: set[Stake] = set()  # those that it has code for, right or nearly so
        self.wins, self.blocks = self._by_lines(X), self._by_lines(O)

    def _is_its_usual_cell(self, board: Board, gap: int) -> bool:
        """Would it have played there anyway, as it does when nothing is at stake?"""
        others = [cell for cell in self.reach if board[cell] == EMPTY and cell != gap]
        return not any(self.preferred[other, gap] for other in others)

    def _by_lines(self, side: int) -> Score:
        alone = {stake: boards for stake, boards in self.alone.items() if stake[0] == side}
        taken = {
            stake: boards
            for stake, boards in alone.items()
            if len(self.right.intersection(boards)) >= MOSTLY * len(boards)
        }
        said = {
            stake for stake, boards in taken.items() if any(b in self.announced for b in boards)
        }
        shown = said | {
            stake
            for stake, boards in taken.items()
            if any(b in self.right and not self._is_its_usual_cell(b, stake[2]) for b in boards)
        }
        # A program that announces such moves would have announced these, if it had seen them.
        in_doubt = set() if said else taken.keys() - shown
        failing: dict[Line, Board] = {}
        for stake, boards in alone.items():
            wrong = [board for board in boards if board not in self.right]
            if wrong or stake not in shown | in_doubt:
                failing.setdefault(stake[1], (wrong or boards)[0])
        self.has |= shown | (in_doubt if shown else set())
        told = {line for _, line, _ in alone} - ({line for _, line, _ in in_doubt} - {*failing})
        # The lines that can show nothing share the fate of the rest.
        return Score(1 - len(failing) / len(told) if shown and told else 0, (*failing.values(),))

    def meant(self) -> set[Board]:
        """The boards with one line at stake, which it takes and not by luck."""
        return {board for stake in self.has for board in self.alone[stake]} & self.right

    def order(self, moved_twice: Collection[Board]) -> Score:
        """Only where it chooses between lines that it has. A missing line costs its own part."""
        results = {}
        for board, stakes in self.stakes.items():
            wins, blocks = ({gap for whose, _, gap in stakes if whose == s} for s in (X, O))
            is_a_choice = wins and blocks and wins.isdisjoint(blocks)
            if (
                is_a_choice
                and self.has.issuperset(stakes)
                and self.moves.get(board) in wins | blocks
            ):
                results[board] = board in self.right and board not in moved_twice
        return share_of(results)

    def free_cell(self) -> Score:
        return share_of({board: board in self.right for board in self.quiet})
