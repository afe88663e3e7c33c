"""Facts that hold of all the misses. None is a guess at their cause."""

from collections.abc import Sequence
from enum import Enum, auto

from tictactoe.board import Line, empty_cells, winning_cells
from tictactoe.checking.answers import Answer, Fault
from tictactoe.checking.judge import Findings
from tictactoe.checking.misses import Blunder, Miss
from tictactoe.checking.rules import RULES
from tictactoe.notation.cells import O, X
from tictactoe.players.move import effect
from tictactoe.search.minimax import move_scores, score, sign, value


class Pattern(Enum):
    COUNTS_FROM_ONE = auto()
    RETURNS_SCORE = auto()
    SAME_LINE = auto()
    BLOCKS_FOR_A_WIN = auto()
    PUTS_OFF_A_WIN = auto()
    ALL_FORKS = auto()
    ALL_AS_O = auto()


def pattern_in(findings: Findings) -> Pattern | None:
    """The first pattern that fits every miss."""
    answers, misses = findings.answers, findings.misses
    if numbers := _kind_of_number(answers):
        return numbers
    if not 1 < len(misses) < findings.checked or not all(map(_overlooked_a_move, misses)):
        return None
    kinds = {miss.kind for miss in misses}
    if shared_lines(misses):
        return Pattern.SAME_LINE
    if kinds == {Blunder.MISSED_WIN} and all(map(_blocked, misses)):
        return Pattern.BLOCKS_FOR_A_WIN
    if Blunder.MISSED_WIN in kinds and all(RULES["perfect"].accepts(m.answer) for m in misses):
        return Pattern.PUTS_OFF_A_WIN
    if kinds == {Blunder.FORK_ALLOWED}:
        return Pattern.ALL_FORKS
    if X in findings.sides and {miss.board.turn for miss in misses} == {O}:
        return Pattern.ALL_AS_O
    return None


def shared_lines(misses: Sequence[Miss]) -> frozenset[Line]:
    return frozenset.intersection(*(miss.lines for miss in misses))


def dawdles(findings: Findings) -> list[Answer]:
    """The answers that keep a won game won, but put the win off."""
    slow = []
    for answer in findings.answers:
        wins = winning_cells(answer.board, answer.board.turn)
        in_reach = set(wins) & set(findings.rule.allowed(answer.board, answer.board.turn))
        if in_reach and answer.cell not in wins and _keeps_a_win(answer):
            slow.append(answer)
    return slow


def _keeps_a_win(answer: Answer) -> bool:
    return answer.cell is not None and move_scores(answer.board, answer.board.turn)[answer.cell] > 0


def _overlooked_a_move(miss: Miss) -> bool:
    """Falling off the end of a chain is one more way of not seeing the right move."""
    if miss.kind is Fault.NO_CELL:
        returned = miss.answer.returned
        return returned is None or (isinstance(returned, str) and not returned)
    return isinstance(miss.kind, Blunder) or miss.kind in (Fault.NO_MOVE, Fault.NO_NEW_BOARD)


def _kind_of_number(answers: Sequence[Answer]) -> Pattern | None:
    """What a function returns, where that is always a number and often no legal move."""
    numbers: list[float] = []
    for answer in answers:
        number = answer.returned
        if not isinstance(number, int | float) or isinstance(number, bool):
            return None
        numbers.append(number)
    illegal = sum(answer.cell is None for answer in answers)
    if not illegal or len(answers) < 20:
        return None
    pairs = list(zip(answers, numbers, strict=True))
    if all(number - 1 in empty_cells(answer.board) for answer, number in pairs):
        return Pattern.COUNTS_FROM_ONE
    signs = [(number > 0) - (number < 0) for number in numbers]
    for_x = [value(answer.board, answer.board.turn) for answer in answers]
    for_the_mover = [sign(score(answer.board, answer.board.turn)) for answer in answers]
    return Pattern.RETURNS_SCORE if signs in (for_x, for_the_mover) else None


def _blocked(miss: Miss) -> bool:
    cell = miss.answer.cell
    return cell is not None and effect(miss.board, cell, miss.board.turn) == "block"
