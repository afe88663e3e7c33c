"""Name a miss, and look for one cause behind all of them, as a teaching assistant would."""

from functools import cache

from tictactoe.board import (
    TOP_ROW,
    Line,
    empty_cells,
    fork_cells,
    other,
    place,
    threats,
    winning_cells,
    winning_line,
)
from tictactoe.checking.answers import Answer
from tictactoe.checking.standards import allowed_moves
from tictactoe.dialogue import SAMPLES
from tictactoe.notation import EMPTY, LETTERS, MARKS, Cells, O, as_codes, cell_names, line_name
from tictactoe.players.move import effect
from tictactoe.search.minimax import best_cell, move_results

MISSED_WIN, MISSED_BLOCK, FORK = "a missed win", "a missed block", "a fork allowed"
OUTSIDE, GIVEN_AWAY = "a move outside the top row", "a better result given away"


def kind_of_miss(rule: str, miss: Answer) -> str:
    if miss.cell is None:
        return miss.kind
    if rule == "top-row" and miss.cell not in TOP_ROW:
        return OUTSIDE
    if needed := _needed_lines(rule, miss):
        return MISSED_WIN if needed.issubset(threats(miss.board, miss.board.turn)) else MISSED_BLOCK
    return FORK if _forks_allowed(miss) else GIVEN_AWAY


def what_happened(rule: str, miss: Answer) -> str:
    if miss.cell is None:
        return miss.trouble
    me, kind = miss.board.turn, kind_of_miss(rule, miss)
    played = f"It played {LETTERS[miss.cell]}"
    if kind == OUTSIDE:
        return f"{played}, but the assignment allows only A, B and C."
    if kind in (MISSED_WIN, MISSED_BLOCK):
        line = line_name(min(_needed_lines(rule, miss)))
        if kind == MISSED_WIN:
            return f"{played}, when {MARKS[me]} could have completed {line}."
        return f"{played}, which lets {MARKS[other(me)]} complete {line}."
    if kind == FORK:
        forks = cell_names(_forks_allowed(miss))
        return f"{played}. Then {MARKS[other(me)]} plays {forks}, and has two threats at once."
    best, results = best_cell(miss.board, me), move_results(miss.board, me)
    return f"{played} ({results[miss.cell]}), when {LETTERS[best]} was there ({results[best]})."


def _needed_lines(rule: str, miss: Answer) -> set[Line]:
    """The lines that a right move would have completed, or else blocked."""
    right = allowed_moves(rule, miss.board)
    for side in (miss.board.turn, other(miss.board.turn)):
        if lines := {line for line, gap in threats(miss.board, side).items() if gap in right}:
            return lines
    return set()


def _forks_allowed(miss: Answer) -> list[int]:
    """The forks that the opponent can now make, with no threat of ours left to answer."""
    assert miss.cell is not None
    me = miss.board.turn
    after = place(miss.board, miss.cell, me)
    return [cell for cell in fork_cells(after, other(me)) if {*winning_cells(after, me)} <= {cell}]


def shared_causes(rule: str, answers: list[Answer], misses: list[Answer]) -> list[str]:
    causes = []
    # Falling off the end of a chain is one more way of not seeing the right move.
    blind = [m for m in misses if m.cell is not None or _returned_nothing(m)]
    if len(blind) == len(misses) and 1 < len(misses) < len(answers):
        causes += [_pattern(rule, answers, misses)]
    sampled = [answer for answer in answers if answer.board in SAMPLES]
    passes_samples = len(sampled) == 3 and not any(miss.board in SAMPLES for miss in misses)
    if rule == "top-row" and passes_samples and len(misses) > len(answers) / 5:
        causes += [
            "It is right on the three samples, yet wrong on many other boards. "
            "Test the lines through each cell, and not for particular boards."
        ]
    return [cause for cause in causes if cause]


def _returned_nothing(miss: Answer) -> bool:
    return miss.kind == "no move" or (miss.kind == "no cell" and miss.returned in (None, ""))


def wrong_kind_of_number(answers: list[Answer]) -> str:
    """What the function seems to return, where that is a number but not an index."""
    numbers = [a.returned if a.cell is None else a.cell for a in answers]
    if not any(isinstance(answer.returned, int | float) for answer in answers):
        return ""
    if any(type(number) not in (int, float) for number in numbers):
        return ""
    pairs = list(zip(answers, numbers, strict=True))
    if all(number in [cell + 1 for cell in empty_cells(a.board)] for a, number in pairs):
        return "It looks as if it counts cells 1-9. Code counts them 0-8, so subtract 1."
    if set(numbers) == {EMPTY} or all(number == a.board.turn for a, number in pairs):
        return (
            "It looks as if it returns the cell's content, like board[cell]. "
            "Return which cell it is, and not what is in it."
        )
    seen = {number for number in numbers if isinstance(number, int | float)}
    mostly_illegal = sum(answer.cell is None for answer in answers) > len(answers) / 2
    if len(seen) > 1 and mostly_illegal and (min(seen) < 0 or max(seen) > 9 or seen == {0, 1}):
        return "It looks as if it returns a score. Return the move that has the best score."
    return ""


def _pattern(rule: str, answers: list[Answer], misses: list[Answer]) -> str:
    """The first of the usual causes that fits every miss."""
    kinds = {kind_of_miss(rule, miss) for miss in misses}
    if shared := set.intersection(*(_needed_lines(rule, miss) for miss in misses)):
        return (
            f"Every miss needs the line {line_name(min(shared))}. "
            "Look at how that line is written: a wrong cell, or another line twice?"
        )
    if kinds == {MISSED_WIN} and all(_blocked(miss) for miss in misses):
        return (
            "In every miss it blocked when it could have won. "
            "Look for a win everywhere before you look for a block anywhere."
        )
    if rule == "perfect" and all(_right_if_a_full_board_draws(miss) for miss in misses):
        return (
            "Every miss would be right if a win on the ninth move were a draw. "
            "Test for a winner before you test for a full board."
        )
    if kinds == {FORK}:
        return (
            "Every miss allows a fork. Take the fork cell if there is just one; "
            "otherwise make a threat whose forced answer is not a fork."
        )
    if rule == "perfect" and (fault := _search_pattern(misses, len(answers))):
        return fault
    sides_checked = {answer.board.turn for answer in answers}
    if rule != "never-loses" and len(sides_checked) == 2 and {m.board.turn for m in misses} == {O}:
        return (
            "Every miss is as O. Does it always judge from X's side? "
            "What is good for X is bad for O, so it must use me."
        )
    if rule in ("perfect", "never-loses"):
        return ""
    if kinds in ({MISSED_WIN}, {MISSED_BLOCK}):
        return f"Every miss is {kinds.pop()}, so look at that part first."
    if all(min(empty_cells(m.board)) < min(allowed_moves(rule, m.board)) for m in misses):
        return (
            "In every miss, an earlier cell than the right one is empty too. If an outer branch "
            "tests only that a cell is empty, later cells are never tried."
        )
    return ""


def _search_pattern(misses: list[Answer], checked: int) -> str:
    if len(misses) < checked / 20:
        return (
            "So few misses would slip past a test on sample boards. If it caches alpha-beta's "
            "values: one found under another window may be only a bound."
        )
    if all(m.cell is not None and m.cell > min(allowed_moves("perfect", m.board)) for m in misses):
        return (
            "In every miss it passed over a right move for a later one. If it uses alpha-beta: "
            "a cut branch gives only a bound, which can look like a tie with the best move."
        )
    return ""


def _blocked(miss: Answer) -> bool:
    return miss.cell is not None and effect(miss.board, miss.cell, miss.board.turn) == "block"


def _right_if_a_full_board_draws(miss: Answer) -> bool:
    me = miss.board.turn
    return miss.cell is not None and _mistaken_value(miss.board, me) == -_mistaken_value(
        place(miss.board, miss.cell, me), other(me)
    )


@cache
def _mistaken_value(cells: Cells, mover: int) -> int:
    """Minimax for the mover, with the mistake of testing for a full board first."""
    if EMPTY not in cells:
        return 0
    if winning_line(cells):
        return -1
    return max(-_mistaken_value(place(cells, at, mover), other(mover)) for at in empty_cells(cells))


def dawdling(answers: list[Answer]) -> tuple[str, ...]:
    """A remark on moves that keep a win but put it off."""
    slow = [
        (answer.board, answer.cell, wins)
        for answer in answers
        if (wins := winning_cells(answer.board, answer.board.turn)) and answer.cell not in wins
    ]
    if not slow:
        return ()
    board, cell, wins = slow[0]
    return (
        f"A remark: on {len(slow):,} of them it dawdles where it could win at once. On "
        f"{as_codes(board)} it plays {LETTERS[cell or 0]}, which still wins, but "
        f"{cell_names(wins)} ends the game.",
    )
