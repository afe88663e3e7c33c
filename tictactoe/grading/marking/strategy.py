"""The marks for strategy. A line counts only where the program shows that it knows it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

from tictactoe.board import Board, Line, threats
from tictactoe.checking.rules import Rule
from tictactoe.notation.cells import EMPTY, O, X
from tictactoe.players.move import effect
from tictactoe.programs.reading.sentences import Meaning

Stake = tuple[int, Line, int]  # a side could complete this line at this cell
MOSTLY = 0.8


@dataclass(frozen=True)
class Score:
    right: int
    out_of: int
    failing: tuple[Board, ...] = ()
    lines: tuple[Line, ...] = ()  # where lines are counted: the one that each of those boards lost
    left_out: int = 0  # lines on which it cannot show what it knows
    excused: int = 0  # boards that it gets wrong through a slip that is counted elsewhere

    @property
    def share(self) -> float:
        return self.right / self.out_of if self.out_of else 0


def score_of(results: Mapping[Board, bool]) -> Score:
    failing = tuple(board for board, is_right in results.items() if not is_right)
    return Score(len(results) - len(failing), len(results), failing)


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
    """On the boards in `announced` its words say that it wins or blocks, truly or not."""

    def __init__(self, rule: Rule, moves: Mapping[Board, int], announced: Mapping[Board, Meaning]):
        self.stakes, self.moves, self.announced = _stakes(rule), moves, announced
        self.right = {board for board in self.stakes if moves.get(board) in rule.allowed(board, X)}
        self.reach = rule.allowed(Board(), X)
        self.quiet = [board for board, stakes in self.stakes.items() if not stakes]
        self.excused = self._spoilt_by_another_slip()
        self.alone: dict[Stake, list[Board]] = defaultdict(list)
        for board, stakes in self.stakes.items():
            if len(stakes) == 1:
                self.alone[stakes[0]].append(board)
        self.preferred = Counter(
            (moves[board], cell)
            for board in self.quiet
            for cell in self.reach
            if board in self.right and board[cell] == EMPTY
        )
        self.has: set[Stake] = set()  # those that it has code for, right or nearly so
        self.wins, self.blocks = self._by_lines(X), self._by_lines(O)

    def _spoilt_by_another_slip(self) -> set[Board]:
        """A slip that also shows with nothing at stake is no fault of the lines that it spoils."""
        on_a_mark = {board for board, cell in self.moves.items() if board[cell] != EMPTY}
        does = {board: effect(board, self.moves[board], X) for board in self.announced}
        imagined = {
            board
            for board, meaning in self.announced.items()
            if not does[board] or (meaning is Meaning.WIN and does[board] != "win")
        }
        slips = [boards for boards in (on_a_mark, imagined) if not boards.isdisjoint(self.quiet)]
        return {board for boards in slips for board in boards} - self.right

    def _is_its_usual_cell(self, board: Board, gap: int) -> bool:
        """Would it have played there anyway, as it does when nothing is at stake?"""
        others = [cell for cell in self.reach if board[cell] == EMPTY and cell != gap]
        return not any(self.preferred[other, gap] for other in others)

    def _by_lines(self, side: int) -> Score:
        alone = {
            stake: [board for board in boards if board not in self.excused] or boards
            for stake, boards in sorted(self.alone.items())
            if stake[0] == side
        }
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
        in_doubt = set() if said or not shown else taken.keys() - shown
        failing: dict[Line, Board] = {}
        for stake, boards in alone.items():
            wrong = [board for board in boards if board not in self.right]
            if wrong or stake not in shown | in_doubt:
                failing.setdefault(stake[1], (wrong or boards)[0])
        self.has |= shown | in_doubt
        left_out = {line for _, line, _ in in_doubt} - {line for _, line, _ in shown} - {*failing}
        count = len({line for _, line, _ in alone} - left_out)
        excused = sum(len(self.alone[stake]) - len(boards) for stake, boards in alone.items())
        lost = (*failing.values(),), (*failing,)
        return Score(count - len(failing), count, *lost, len(left_out), excused)

    def meant(self) -> set[Board]:
        """The boards with one line at stake, which it takes and not by luck."""
        return {board for stake in self.has for board in self.alone[stake]} & self.right

    def order(self, moved_twice: Collection[Board]) -> Score:
        """Only where it chooses between lines that it has. A missing line costs its own part."""
        results = {}
        for board, stakes in self.stakes.items():
            wins, blocks = ({gap for whose, _, gap in stakes if whose == s} for s in (X, O))
            is_a_choice = wins and blocks and wins.isdisjoint(blocks)
            has_chosen = self.moves.get(board) in wins | blocks and self.has.issuperset(stakes)
            if is_a_choice and (has_chosen or board in moved_twice) and board not in self.excused:
                results[board] = board in self.right
        return score_of(results)

    def free_cell(self) -> Score:
        return score_of({board: board in self.right for board in self.quiet})
