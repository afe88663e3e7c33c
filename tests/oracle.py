"""The game worked out a second time. It shares no code with the package, and no table of lines:
three cells are in a row just when their numbers in a magic square add up to 15."""

from functools import cache
from itertools import combinations, product

MAGIC = (2, 7, 6, 9, 5, 1, 4, 3, 8)
ALL_FILLINGS = list(product(range(3), repeat=9))


@cache
def has_line(board, side):
    numbers = [MAGIC[i] for i in range(9) if board[i] == side]
    return any(sum(three) == 15 for three in combinations(numbers, 3))


def free(board):
    return [i for i in range(9) if board[i] == 0]


def put(board, cell, side):
    return tuple(side if i == cell else code for i, code in enumerate(board))


def over(board):
    return has_line(board, 1) or has_line(board, 2) or not free(board)


def turn(board):
    return 1 if len(free(board)) % 2 else 2


def _reachable():
    seen, waiting = set(), [(0,) * 9]
    while waiting:
        board = waiting.pop()
        if board not in seen:
            seen.add(board)
            if not over(board):
                waiting += [put(board, cell, turn(board)) for cell in free(board)]
    return seen


REACHABLE = _reachable()
UNFINISHED = sorted(board for board in REACHABLE if not over(board))
TOP_ROW_BOARDS = [board for board in UNFINISHED if turn(board) == 1 and 0 in board[:3]]


def wins(board, side):
    return [cell for cell in free(board) if has_line(put(board, cell, side), side)]


def win_block_or_free(board, cells=range(9)):
    me = turn(board)
    for wanted in (wins(board, me), wins(board, 3 - me), free(board)):
        if found := [cell for cell in wanted if cell in cells]:
            return found
    return []


@cache
def ending(board, cell):
    """(1, 0 or -1 for the mover, moves until the end), if both play their best after this move."""
    after = put(board, cell, turn(board))
    if over(after):
        return int(has_line(after, turn(board))), 1
    result, length = best_ending(after)
    return -result, length + 1


def best_ending(board):
    return max((ending(board, cell) for cell in free(board)), key=lambda e: (e[0], -e[0] * e[1]))


def perfect_moves(board):
    return [cell for cell in free(board) if ending(board, cell)[0] == best_ending(board)[0]]


def value_for_x(board):
    if over(board):
        return has_line(board, 1) - has_line(board, 2)
    return best_ending(board)[0] * (1 if turn(board) == 1 else -1)


def shortest_loss(choose, side, board=(0,) * 9):
    """The length of the shortest game that choose(board, me) loses, or None."""
    if over(board):
        return 9 - len(free(board)) if has_line(board, 3 - side) else None
    cells = [choose(board, side)] if turn(board) == side else free(board)
    lengths = [shortest_loss(choose, side, put(board, cell, turn(board))) for cell in cells]
    return min(filter(None, lengths), default=None)


def positions_met(choose, side, board=(0,) * 9):
    """Every position in which some opponent makes choose(board) move."""
    if over(board):
        return set()
    is_mine = turn(board) == side
    met = {board} if is_mine else set()
    for cell in [choose(board)] if is_mine else free(board):
        met |= positions_met(choose, side, put(board, cell, turn(board)))
    return met
