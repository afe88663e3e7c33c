"""Put boards to a function."""

from collections.abc import Sequence

from tictactoe.board import Board
from tictactoe.calls.asking.examiner import Examiner, Question, Reply
from tictactoe.calls.stops import DidNotEnd, TooBig
from tictactoe.checking.answers import Answer, Fault
from tictactoe.checking.rules import Rule
from tictactoe.errors import brief
from tictactoe.notation.cells import EMPTY, is_whole_number
from tictactoe.players.adapter import (
    BadAnswer,
    ChangedBoard,
    NotACell,
    TakenCell,
    cell_chosen,
    inputs_wanted,
    player_inputs,
)
from tictactoe.players.move import NoMove

FAULTS: dict[type[BaseException], Fault] = {
    NotACell: Fault.NO_CELL,
    TakenCell: Fault.TAKEN_CELL,
    ChangedBoard: Fault.CHANGED_BOARD,
    NoMove: Fault.NO_MOVE,
    DidNotEnd: Fault.DID_NOT_END,
    TooBig: Fault.TOO_BIG,
    RecursionError: Fault.ENDLESS_RECURSION,
}


class Interview:
    """A function, and the questions that one rule puts to it."""

    def __init__(self, examiner: Examiner, rule: Rule, wants_an_index: bool = False) -> None:
        self.examiner, self.rule, self.wants_an_index = examiner, rule, wants_an_index
        self.wanted = inputs_wanted(examiner.function)

    def question(self, board: Board) -> Question:
        inputs = player_inputs(self.wanted, board, board.turn)
        return Question(inputs, self._is_right, board, board.count(EMPTY))

    def _is_right(self, board: Board, reply: Reply) -> bool:
        if allowed := self.rule.allowed(board, board.turn):
            return reply.outcome.error is None and self._cell(board, reply) in allowed
        return not reply.outcome.ends_the_check  # with no move to make, it only has to come back

    def ask(self, boards: Sequence[Board]) -> list[Answer]:
        questions = [self.question(board) for board in boards]
        is_search = self.rule.search_seconds > 0 and not self.rule.plays_on
        different: dict[object, Answer] = {}
        for reply in self.examiner.ask(questions, is_search):
            answer = self.answer(reply.question.subject, reply)
            different.setdefault((answer.board, answer.cell, answer.fault), answer)
        return list(different.values())

    def answer(self, board: Board, reply: Reply) -> Answer:
        outcome, cell = reply.outcome, None
        if outcome.error is None:
            try:
                cell = self._cell(board, reply)
            except BadAnswer as error:
                outcome = outcome._replace(error=error.with_traceback(None))
        fault = None if outcome.error is None else FAULTS.get(type(outcome.error), Fault.ERROR)
        return Answer(board, cell, fault, outcome.printed, reply, outcome, outcome.ends_the_check)

    def _cell(self, board: Board, reply: Reply) -> int:
        result = reply.outcome.result
        cell = cell_chosen(board, result, reply.question.inputs[0], reply.inputs[0])
        if self.wants_an_index and not is_whole_number(result):
            raise NotACell(
                f"It returned {brief(result)}. Return the cell's index, {cell}, "
                "because the later steps look it up in the board."
            )
        return cell
