"""Make the test cases with which a rule checks a player."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from tictactoe.board import Board, empty_cells
from tictactoe.calls.replies import Case, Reply
from tictactoe.judging.judge import judge
from tictactoe.judging.moves import NEVER_CAME_BACK, MoveReply, as_move, move_in_reply
from tictactoe.judging.rules import RULES, Rule, Sides
from tictactoe.judging.stages import RunCases
from tictactoe.notation.cells import EMPTY, Cells, X
from tictactoe.players.adapter import player_inputs


@dataclass(frozen=True)
class RuleCases:
    """The test cases of one rule, with inputs in the form that one player takes."""

    rule: Rule
    inputs_wanted: int = 1  # by the player. Only one that takes 2 can be told its side.
    wants_an_index: bool = False
    made: dict[Board, Case] = field(default_factory=dict, init=False)

    @property
    def sides(self) -> Sides:
        return self.rule.sides if self.inputs_wanted == 2 else (X,)

    def planned(self) -> list[Case]:
        boards = [board for board in self.rule.positions() if board.turn in self.sides]
        return [self.case(board) for board in (*boards, *self.rule.must_end_on)]

    def case(self, board: Board) -> Case:
        if board not in self.made:
            me = board.turn
            self.made[board] = Case(
                player_inputs(self.inputs_wanted, board, me),
                self.rule.allowed(board, me),
                board,
                size=board.count(EMPTY),
                accepts=self._accepts,
                leads_to=self._after_every_answer,
            )
        return self.made[board]

    def as_moves(self, replies: Sequence[Reply]) -> list[MoveReply]:
        """Return these replies as moves on this rule's cases, even if given under another rule."""
        moves = [as_move(reply, self.wants_an_index) for reply in replies]
        return [
            m if m.case is (case := self.case(m.board)) else replace(m, case=case) for m in moves
        ]

    def _accepts(self, reply: Reply) -> bool:
        cell, why_no_move, _ = move_in_reply(reply, self.wants_an_index)
        if reply.case.board in self.rule.must_end_on:
            return why_no_move not in NEVER_CAME_BACK
        return cell in reply.case.right

    def _after_every_answer(self, reply: Reply) -> list[Case]:
        if not self.rule.plays_on or (cell := move_in_reply(reply, self.wants_an_index)[0]) is None:
            return []
        return [self.case(board) for board in _next_boards(reply.case.board, cell)]


@cache
def _next_boards(cells: Cells, cell: int) -> list[Board]:
    """Return the unfinished boards that follow this move and each answer by the opponent."""
    moved = Board(cells).play(cell)
    boards = [] if moved.is_over else [moved.play(answer) for answer in empty_cells(moved)]
    return [board for board in boards if not board.is_over]


def other_rule_passed(failed: RuleCases, moves: Sequence[MoveReply], run: RunCases) -> str:
    """Return the name of another rule that this failing player passes, or ""."""
    for rule in [RULES[name] for name in failed.rule.neighbours]:
        if all(rule.allows(move.board, move.cell) for move in moves):
            cases = replace(failed, rule=rule)
            known = judge(cases.planned(), cases.as_moves(moves))
            moves = cases.as_moves([*known.replies, *run(known.unanswered)])
            if judge(known.planned, moves).passed:
                return rule.name
    return ""
