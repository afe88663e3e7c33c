"""Find a fact that holds of all a player's misses, such as that each allows a fork.

None of these facts is a guess at the cause.
"""

from collections.abc import Sequence
from enum import Enum, auto

from tictactoe.board import Line, winning_cells
from tictactoe.judging.judged_moves import JudgedMoves
from tictactoe.judging.misses import Miss
from tictactoe.judging.moves import MissKind, MoveReply
from tictactoe.judging.rules import RULES
from tictactoe.notation.cells import O, X
from tictactoe.players.move import effect
from tictactoe.search.minimax import move_scores, score, sign, value

FEWEST_REPLIES = 10  # fewer could fit by chance


class Pattern(Enum):
    """The facts that can hold of all of a player's misses."""

    COUNTS_FROM_ONE = auto()
    ROW_AND_COLUMN = auto()
    RETURNS_SCORE = auto()
    SAME_LINE = auto()
    BLOCKS_FOR_A_WIN = auto()
    PUTS_OFF_A_WIN = auto()
    ALL_FORKS = auto()
    ALL_AS_O = auto()


def pattern_in(player: JudgedMoves) -> Pattern | None:
    """Return the first pattern that fits every one of the player's misses, or None."""
    replies, misses = player.moves, player.misses
    if len(replies) >= FEWEST_REPLIES and all(map(_is_a_right_pair, replies)):
        return Pattern.ROW_AND_COLUMN
    if numbers := _kind_of_number(replies):
        return numbers
    if not 1 < len(misses) < player.checked or not all(map(_overlooked_a_move, misses)):
        return None
    kinds = {miss.kind for miss in misses}
    if shared_lines(misses):
        return Pattern.SAME_LINE
    if kinds == {MissKind.MISSED_WIN} and all(map(_blocked, misses)):
        return Pattern.BLOCKS_FOR_A_WIN
    if MissKind.MISSED_WIN in kinds and all(_is_perfect(miss.reply) for miss in misses):
        return Pattern.PUTS_OFF_A_WIN
    if kinds == {MissKind.FORK_ALLOWED}:
        return Pattern.ALL_FORKS
    if X in player.sides and {miss.board.turn for miss in misses} == {O}:
        return Pattern.ALL_AS_O
    return None


def shared_lines(misses: Sequence[Miss]) -> frozenset[Line]:
    return frozenset.intersection(*(miss.lines for miss in misses))


def delayed_wins(player: JudgedMoves) -> list[MoveReply]:
    """Return the replies that could have won at once, but chose a slower win."""
    slow = []
    for reply in player.moves:
        wins = winning_cells(reply.board, reply.board.turn)
        in_reach = set(wins) & set(player.rule.allowed(reply.board, reply.board.turn))
        if in_reach and reply.cell not in wins and _keeps_a_win(reply):
            slow.append(reply)
    return slow


def _keeps_a_win(reply: MoveReply) -> bool:
    return reply.cell is not None and move_scores(reply.board, reply.board.turn)[reply.cell] > 0


def _overlooked_a_move(miss: Miss) -> bool:
    """Tell whether the miss is a wrong legal move or no move at all, and not an invalid one.

    Falling off the end of a chain is one more way of not seeing the right move.
    """
    if miss.kind is MissKind.NO_CELL:
        returned = miss.reply.returned
        return returned is None or (isinstance(returned, str) and not returned)
    return miss.reply.why_no_move in (None, MissKind.NO_MOVE, MissKind.NO_NEW_BOARD)


def _kind_of_number(replies: Sequence[MoveReply]) -> Pattern | None:
    """Return the pattern in a function's numbers: cells counted from 1, or the board's value.

    Return None unless every result is a number, some are illegal moves, and one pattern fits all.
    """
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
