import random
from collections import Counter
from functools import cache
from itertools import zip_longest

import oracle
import pytest

from tictactoe import solve
from tictactoe.search import solver
from tictactoe.search.shapes import lines_of


def plain_minimax(rows, cols, k):
    """Finds rows by walking the grid, and takes no short cut but a cache and stopping at a win."""

    def completes(marks, cell):
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
            length = 1
            for way in (1, -1):
                row, col = cell // cols + way * down, cell % cols + way * across
                while 0 <= row < rows and 0 <= col < cols and row * cols + col in marks:
                    length, row, col = length + 1, row + way * down, col + way * across
            if length >= k:
                return True
        return False

    def move_value(mine, theirs, cell):
        return 1 if completes(mine, cell) else -value(theirs, mine | {cell})

    @cache
    def value(mine, theirs):
        free = set(range(rows * cols)) - mine - theirs
        best = -1 if free else 0
        for cell in free:
            best = max(best, move_value(mine, theirs, cell))
            if best == 1:
                break
        return best

    return completes, move_value, value


def test_every_3x3_position():
    for board in oracle.REACHABLE:
        xs, os = ([cell for cell in range(9) if board[cell] == side] for side in (1, 2))
        for last in range(5):  # the winning mark has to come last, so turn the lists until it does
            lists = [cells[last:] + cells[:last] for cells in (xs, os)]
            moves = [cell for pair in zip_longest(*lists) for cell in pair if cell is not None]
            if not moves or not oracle.over(oracle.put(board, moves[-1], 0)):
                break
        solution = solve(3, 3, 3, moves)
        assert solution.value == oracle.value_for_x(board)
        assert solution.move in ([None] if oracle.over(board) else oracle.perfect_moves(board))


@pytest.mark.slow
def test_random_positions_of_bigger_boards():
    dice, seen = random.Random(6), Counter()
    shapes = [
        (4, 3, 3),
        (3, 5, 3),
        (4, 4, 3),
        (4, 4, 4),
        (5, 4, 4),
        (5, 5, 4),
        (2, 7, 3),
        (1, 9, 2),
        (6, 5, 5),
    ]
    for rows, cols, k in shapes * 60:
        completes, move_value, value = plain_minimax(rows, cols, k)
        moves, left = [], dice.randint(5, 9)
        for cell in dice.sample(range(rows * cols), rows * cols):
            mine, theirs = frozenset(moves[-2::-2]), frozenset(moves[::-2])
            free = set(range(rows * cols)) - {*moves, cell}
            # Mostly quiet positions: a win in one would end the search before any short cut.
            threatens = any(completes(mine | {cell}, gap) for gap in free)
            if (
                len(free) >= left
                and not completes(mine, cell)
                and (not threatens or dice.random() < 0.1)
            ):
                moves.append(cell)
        if rows * cols - len(moves) > 10:
            continue
        mine, theirs = frozenset(moves[-2::-2]), frozenset(moves[::-2])
        solution, expected = solve(rows, cols, k, moves), value(mine, theirs)
        assert solution.value == expected * (-1) ** len(moves), (rows, cols, k, moves)
        assert solution.move not in moves
        assert move_value(mine, theirs, solution.move) == expected, (rows, cols, k, moves)
        seen[expected, len(moves) % 2] += 1
    assert len(seen) == 6, seen  # won, drawn and lost, with either side to move
    assert min(seen.values()) >= 5, seen


def test_every_opening_of_4x3_where_symmetry_is_at_work():
    _, move_value, value = plain_minimax(4, 3, 3)
    for moves in [
        [],
        *([a] for a in range(12)),
        *([a, b] for a in range(12) for b in range(12) if a != b),
    ]:
        mine, theirs = frozenset(moves[-2::-2]), frozenset(moves[::-2])
        solution = solve(4, 3, 3, moves)
        assert solution.value * (-1) ** len(moves) == value(mine, theirs)
        assert move_value(mine, theirs, solution.move) == value(mine, theirs)


X_WINS = [(4, 3, 3), (4, 4, 3), (6, 5, 4), (5, 6, 4)]
DRAWS = [(3, 3, 3), (4, 4, 4), (5, 4, 4), (5, 5, 4), (7, 4, 4), (5, 5, 5), (6, 6, 5), (7, 6, 5)]


@pytest.mark.slow
@pytest.mark.parametrize("shape", X_WINS + DRAWS, ids=str)
def test_the_known_results(shape):
    assert solve(*shape, seconds=900).value == (shape in X_WINS)


def test_a_full_table_is_emptied_and_changes_no_result(monkeypatch):
    roomy = solve(5, 4, 4)
    monkeypatch.setattr(solver, "TABLE_LIMIT", 200)
    cramped = solve(5, 4, 4)
    assert cramped.value == roomy.value
    assert cramped.nodes > roomy.nodes


def test_out_of_time_claims_nothing():
    solution = solve(10, 10, 5, seconds=0.05)
    assert (solution.value, solution.move) == (None, None)


def test_line_counts():
    assert [len(lines_of(*shape)) for shape in [(3, 3, 3), (4, 4, 4), (6, 7, 4), (1, 5, 1)]] == [
        8,
        10,
        69,
        5,
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((11, 10, 5), "over 100 cells"),
        ((3, 3, 4), "No line of 4"),
        ((3, 3, 0), "k must be"),
        ((3.0, 3, 3), "rows must be"),
        ((3, 3, 3, [9]), "Move 1, 9, is not a cell"),
        ((3, 3, 3, [-1]), "not a cell"),
        ((3, 3, 3, [4, 4]), "Move 2, 4, is already taken"),
        ((3, 3, 3, [0, 3, 1, 4, 2, 5]), "after the game was won"),
        ((3, 3, 3, 4), "a list of cells"),
        ((3, 3, 3, [], float("nan")), "seconds must be"),
    ],
)
def test_clear_errors(arguments, words):
    with pytest.raises(ValueError, match=words):
        solve(*arguments)
