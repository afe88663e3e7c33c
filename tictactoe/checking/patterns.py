"""Facts that hold of all the misses. None is a guess at their cause."""

from collections.abc import Sequence
from enum import Enum, auto

from tictactoe.board import Line, winning_cells
from tictactoe.checking.misses import Blunder, Miss
from tictactoe.checking.moves import Fault, MoveReply
from tictactoe.checking.player_verdict import PlayerVerdict
from tictactoe.checking.rules import RULES
from tictactoe.notation.cells import O, X
from tictactoe.players.move import effect
from tictactoe.search.minimax import move_scores, score, sign, value

FEWEST_REPLIES = 10  # fewer could fit by chance


class Pattern(Enum):
    COUNTS_FROM_ONE = auto()
    ROW_AND_COLUMN = auto()
    RETURNS_SCORE = auto()
    SAME_LINE = auto()
    BLOCKS_FOR_A_WIN = auto()
    PUTS_OFF_A_WIN = auto()
    ALL_FORKS = auto()
    ALL_AS_O = auto()


def pattern_in(verdict: PlayerVerdict) -> Pattern | None:
    """The first pattern that fits every miss."""
    replies, misses = verdict.moves, verdict.misses
    if len(replies) >= FEWEST_REPLIES and all(map(_is_a_right_pair, replies)):
        return Pattern.ROW_AND_COLUMN
    if numbers := _kind_of_number(replies):
        return numbers
    if not 1 < len(misses) < verdict.checked or not all(map(_overlooked_a_move, misses)):
        return None
    kinds = {miss.kind for miss in misses}
    if shared_lines(misses):
        return Pattern.SAME_LINE
    if kinds == {Blunder.MISSED_WIN} and all(map(_blocked, misses)):
        return Pattern.BLOCKS_FOR_A_WIN
    if Blunder.MISSED_WIN in kinds and all(_is_perfect(miss.reply) for miss in misses):
        return Pattern.PUTS_OFF_A_WIN
    if kinds == {Blunder.FORK_ALLOWED}:
        return Pattern.ALL_FORKS
    if X in verdict.sides and {miss.board.turn for miss in misses} == {O}:
        return Pattern.ALL_AS_O
    return None


def shared_lines(misses: Sequence[Miss]) -> frozenset[Line]:
    return frozenset.intersection(*(miss.lines for miss in misses))


def dawdles(verdict: PlayerVerdict) -> list[MoveReply]:
    """The replies that keep a won game won, but put the win off."""
    slow = []
    for reply in verdict.moves:
        wins = winning_cells(reply.board, reply.board.turn)
        in_reach = set(wins) & set(verdict.rule.allowed(reply.board, reply.board.turn))
        if in_reach and reply.cell not in wins and _keeps_a_win(reply):
            slow.append(reply)
    return slow


def _keeps_a_win(reply: MoveReply) -> bool:
    return reply.cell is not None and move_scores(reply.board, reply.board.turn)[reply.cell] > 0


def _overlooked_a_move(miss: Miss) -> bool:
    """Falling off the end of a chain is one more way of not seeing the right move."""
    if miss.kind is Fault.NO_CELL:
        returned = miss.reply.returned
        return returned is None or (isinstance(returned, str) and not returned)
    return isinstance(miss.kind, Blunder) or miss.kind in (Fault.NO_MOVE, Fault.NO_NEW_BOARD)


def _kind_of_number(replies: Sequence[MoveReply]) -> Pattern | None:
    """What a function returns, where that is always a number and often no legal move."""
    numbers: list[float] = []
    for reply in replies:
        number = reply.returned
        if not isinstance(number, int | float) or isinstance(number, bool):
            return None
        numbers.append(number)
    illegal = sum(reply.cell is None for reply in replies)
    if not illegal or len(replies) < FEWEST_REPLIES:
        return None
    pairs = list(zip(replies, numbers, strict=True))
    if all(number - 1 in reply.case.right for reply, number in pairs):
        return Pattern.COUNTS_FROM_ONE
    signs = [(number > 0) - (number < 0) for number in numbers]
    for_x = [value(reply.board, reply.board.turn) for reply in replies]
    for_the_mover = [sign(score(reply.board, reply.board.turn)) for reply in replies]
    return Pattern.RETURNS_SCORE if signs in (for_x, for_the_mover) and any(signs) else None


def _is_a_right_pair(reply: MoveReply) -> bool:
    match reply.returned:
        case [int(row), int(column)]:
            return 0 <= column < 3 and 3 * row + column in reply.case.right
    return False


def _blocked(miss: Miss) -> bool:
    cell = miss.reply.cell
    return cell is not None and effect(miss.board, cell, miss.board.turn) == "block"


def _is_perfect(reply: MoveReply) -> bool:
    return RULES["perfect"].allows(reply.board, reply.cell)
