"""What each exercise in the lessons asks for. Readers' notebooks use these names: keep them."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import factorial

from tictactoe.board import (
    TOP_ROW,
    Board,
    empty_cells,
    fork_cells,
    other,
    positions,
    winning_cells,
)
from tictactoe.checking.marking import (
    Case,
    Exercise,
    as_a_player,
    marked,
    not_right,
    on_cases,
    right,
    shown,
)
from tictactoe.checking.panel import Panel
from tictactoe.checking.standards import allowed_moves, boards_for
from tictactoe.errors import InputError, brief
from tictactoe.notation import EMPTY, LETTERS, MARKS, O, X, cell_names
from tictactoe.players.rules import CENTRE, CORNERS, SIDES
from tictactoe.search.shapes import lines_of, symmetries


def check_exercise(name: str, answer: object) -> Panel:
    """Say whether an exercise is not tried yet, not right yet, or right."""
    if name not in EXERCISES:
        raise InputError(f"There is no exercise {brief(name)}: restore the name in quotes.")
    return marked(EXERCISES[name], answer)


def _unfinished() -> list[Board]:
    return boards_for("perfect", (X, O))


def _letters(cells: list[int]) -> list[str]:
    return [LETTERS[cell] for cell in cells]


def _board_codes(answer: object) -> Panel:
    if not isinstance(answer, str) or not set(answer.split()) <= {"0", "1", "2"}:
        return not_right('Use 0, 1 and 2, in quotes and with spaces, like "1 1 0 2 0 0 0 2 0".')
    board, wanted = Board.parse(answer), Board.parse("O.X/.X./...")
    if differ := [cell for cell in range(9) if board[cell] != wanted[cell]]:
        advice = f"Look again at {cell_names(differ, 'and')}."
        return not_right("Your codes make this board.", shown(board), advice)
    return right("That is the board.")


def _has_room() -> Iterator[Case]:
    return (Case(row, [EMPTY in row]) for row in product(range(3), repeat=3))


def _first_free() -> Iterator[Case]:
    rows = product(range(3), repeat=3)
    return (Case(row, [LETTERS[row.index(EMPTY)]]) for row in rows if EMPTY in row)


def _whose_turn() -> Iterator[Case]:
    return (Case(tuple(board), [board.turn], board) for board in _unfinished())


def _wins_at_b() -> Iterator[Case]:
    return (Case(tuple(board), [1 in winning_cells(board, X)], board) for board in positions())


def _find_block() -> Iterator[Case]:
    for board in boards_for("top-row", (X,)):
        blocks = [cell for cell in winning_cells(board, O) if cell in TOP_ROW]
        yield Case(tuple(board), _letters(blocks) or [""], board)


def _bottom_row() -> Iterator[Case]:
    for board in boards_for("top-row", (X,)):
        flipped = board[6:] + board[3:6] + board[:3]
        yield Case(flipped, [LETTERS[6 + at] for at in allowed_moves("top-row", board)], flipped)


def _moves_left() -> Iterator[Case]:
    return (Case((list(board),), [board.count(EMPTY)], board) for board in positions())


def _to_codes() -> Iterator[Case]:
    for board in positions():
        yield Case(("".join("_xo"[code] for code in board),), [list(board)], board)


def _referee() -> Iterator[Case]:
    for board in positions():
        result = MARKS[board.winner] if board.winner else "draw" if board.is_over else "playing"
        yield Case((list(board),), [result], board)


def _centre_first() -> Iterator[Case]:
    for board in _unfinished():
        urgent = winning_cells(board, board.turn) or winning_cells(board, other(board.turn))
        quiet = [[at for at in kind if board[at] == EMPTY] for kind in (CENTRE, CORNERS, SIDES)]
        yield Case((list(board), board.turn), urgent or next(filter(None, quiet)), board)


def _is_fork() -> Iterator[Case]:
    for board in _unfinished():
        forks = fork_cells(board, board.turn)
        for cell in empty_cells(board):
            yield Case((list(board), cell, board.turn), [cell in forks], board)


def _both_fork(answer: object) -> Panel:
    board = Board.parse(answer)
    for side in (X, O):
        if board.count(side) != 2:
            return not_right(shown(board), f"{MARKS[side]} needs exactly two marks.")
        if gaps := winning_cells(board, side):
            return not_right(shown(board), f"{MARKS[side]} already threatens {cell_names(gaps)}.")
    for side in (X, O):
        if not fork_cells(board, side):
            return not_right(shown(board), f"{MARKS[side]} has no fork cell here.")
    x_forks, o_forks = (cell_names(fork_cells(board, side)) for side in (X, O))
    return right(f"X can fork at {x_forks}, and O at {o_forks}.")


def _best_for() -> Iterator[Case]:
    for board in _unfinished():
        if board.count(EMPTY) <= 6:
            yield Case((list(board), board.turn), allowed_moves("perfect", board), board)


@cache
def _draws(board: Board) -> int:
    if board.is_over:
        return int(board.winner is None)
    return sum(_draws(board.play(cell)) for cell in empty_cells(board))


def _count_draws() -> Iterator[Case]:
    for board in reversed(positions()):  # the base cases first
        if board.count(EMPTY) <= 6:
            yield Case((list(board), board.turn), [_draws(board)], board)


def _upside_down() -> Iterator[Case]:
    for board in positions():
        yield Case((list(board),), [[*board[6:], *board[3:6], *board[:3]]], board)


def _different_moves() -> Iterator[Case]:
    mirrors = symmetries(3, 3)
    for board in _unfinished():
        following = [board.play(cell) for cell in empty_cells(board)]
        kinds = {
            min(tuple(after[at] for at in mirror) for mirror in mirrors) for after in following
        }
        yield Case((list(board), board.turn), [len(kinds)], board)


def _cell_at() -> Iterator[Case]:
    for cols in range(3, 8):
        for cell in range(4 * cols):
            yield Case((*divmod(cell, cols), cols), [cell])


def _lines_through() -> Iterator[Case]:
    for rows, cols, k in product((3, 4, 5), (3, 4, 5), (3, 4)):
        lines = lines_of(rows, cols, k)
        for cell in range(rows * cols):
            yield Case((cell, rows, cols, k), [sum(cell in line for line in lines)])


def _safe_k() -> Iterator[Case]:
    for n in range(3, 11):
        safe = [k for k in range(3, n + 1) if len(lines_of(n, n, k)) < 2 ** (k - 1)]
        yield Case((n,), [min(safe, default=None)])


EXERCISES = {
    # Lesson 1
    "board-codes": Exercise(_board_codes),
    "has-room": Exercise(on_cases(_has_room)),
    "first-free": Exercise(on_cases(_first_free), broken="e22d8ab6"),
    "whose-turn": Exercise(on_cases(_whose_turn)),
    # Lesson 2
    "wins-at-b": Exercise(on_cases(_wins_at_b)),
    "find-block": Exercise(on_cases(_find_block), broken="459efe4d"),
    "bottom-row": Exercise(on_cases(_bottom_row)),
    # Lesson 3
    "moves-left": Exercise(on_cases(_moves_left)),
    "line-table": Exercise(as_a_player("full-board"), broken="4b4e5137"),
    "one-pass": Exercise(as_a_player("full-board"), broken="ea1eaf6b"),
    "to-codes": Exercise(on_cases(_to_codes)),
    # Lesson 4
    "referee": Exercise(on_cases(_referee), broken="94feb301"),
    "index-for": Exercise(
        on_cases(lambda: (Case((str(cell + 1),), [cell]) for cell in range(9))), broken="a4524544"
    ),
    "centre-first": Exercise(on_cases(_centre_first)),
    # Lesson 5
    "is-fork": Exercise(on_cases(_is_fork), broken="df8ca18c"),
    "opposite": Exercise(on_cases(lambda: (Case((at,), [8 - at]) for at in CORNERS))),
    "patched": Exercise(as_a_player("never-loses"), broken="3a12cc46"),
    "both-fork": Exercise(_both_fork),
    # Lesson 6
    "orders": Exercise(on_cases(lambda: (Case((n,), [factorial(n)]) for n in range(10)))),
    "best-for": Exercise(on_cases(_best_for), broken="01e70c19"),
    "count-draws": Exercise(on_cases(_count_draws)),
    # Lesson 7
    "upside-down": Exercise(on_cases(_upside_down)),
    "different-moves": Exercise(on_cases(_different_moves)),
    "root-tie": Exercise(as_a_player("perfect"), broken="8fe0f1ab"),
    # Lesson 8
    "cell-at": Exercise(on_cases(_cell_at)),
    "lines-through": Exercise(on_cases(_lines_through), broken="28941150"),
    "safe-k": Exercise(on_cases(_safe_k)),
}
