"""Parse a program's output into the boards that it printed, and the words between them."""

import functools
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from tictactoe.board import Board
from tictactoe.dialogue import NEW_BOARD
from tictactoe.errors import BoardError
from tictactoe.notation.cells import EMPTY, Cells, X
from tictactoe.programs.reading.drawings import (
    AGREEMENT,
    Drawing,
    PrintedBoard,
    learn_drawings,
    lines_in,
)

TALLEST_GRID = 13  # lines
SOME_BOARD = Board("X../.../...")


@dataclass(frozen=True)
class ParsedOutput:
    """What one run printed: the board before the move, the new board and the words."""

    after: Cells | None = None  # the new board
    shows_the_board_first: bool = False
    words: str = ""
    # With a cell missing or out of its place:
    misdraws_first: bool = False
    misdraws_new: bool = False


@dataclass(frozen=True)
class Layout:
    """The format of a program's output, learnt from trial runs: its drawings and fixed text."""

    drawings: tuple[Drawing, ...] = ()
    reads_any_grid: bool = True  # for signs of unequal width, which no drawing fits
    prompt: str = ""
    fixed_lines: frozenset[str] = frozenset()  # the same on every board
    # An example in the prompt, or a row of scores that never changes, is no run's own board.
    fixed_boards: tuple[PrintedBoard, ...] = ()


def learn_layout(runs: Sequence[tuple[Board, str]]) -> Layout:
    """Work out the format of a program's output, from its runs on some boards."""
    outputs = [output for _, output in runs if output.strip()]
    if len(outputs) < 10:
        return Layout()
    columns = takewhile(lambda signs: len(set(signs)) == 1, zip(*outputs, strict=False))
    common = "".join(signs[0] for signs in columns)
    prompt = common[: max(common.rfind(sign) for sign in "\n:?>") + 1]
    counts = Counter(line for output in outputs for line in set(lines_in(output)))
    fixed = frozenset(line for line, count in counts.items() if count == len(outputs))
    layout = Layout(tuple(learn_drawings(runs)), False, prompt, fixed)
    with_any_grid = _with_fixed_boards(replace(layout, reads_any_grid=True), outputs)
    layout = _with_fixed_boards(layout, outputs)

    def moves_read(layout: Layout) -> int:
        return sum(
            cell_given_an_x(board, parse_output(board, output, layout).after) is not None
            for board, output in runs
        )

    if moves_read(layout) >= len(runs) / 2:
        return layout
    # Believe the general reader only if its boards are nearly always close to those typed.
    news = [(board, parse_output(board, output, with_any_grid).after) for board, output in runs]
    close = [len(changed_cells(board, after)) <= 2 for board, after in news if after]
    return with_any_grid if sum(close) >= AGREEMENT * max(1, len(close)) else layout


def _with_fixed_boards(layout: Layout, outputs: list[str]) -> Layout:
    first, *others = (_boards_in(lines_in(output), layout, SOME_BOARD) for output in outputs[:10])
    fixed = [
        seen for seen in first if all(seen.cells in [b.cells for b in boards] for boards in others)
    ]
    return replace(layout, fixed_boards=tuple(fixed))


def _boards_in(lines: list[str], layout: Layout, typed: Cells) -> list[PrintedBoard]:
    found = [seen for drawing in layout.drawings for seen in drawing.find_in(lines, typed)]
    if layout.reads_any_grid:  # to which a few ruled lines can look like the empty board
        found += [seen for seen in _any_grids(lines) if any(seen.cells) or not any(typed)]
    return sorted(dict.fromkeys(found), key=lambda seen: seen.start)


def changed_cells(before: Cells, after: Cells) -> list[int]:
    return [cell for cell in range(9) if before[cell] != after[cell]]


def cell_given_an_x(before: Cells, after: Cells | None) -> int | None:
    """Return the cell that got an X, if the new board differs by only that, or else None."""
    changed = changed_cells(before, after) if after else []
    is_a_move = (
        after and len(changed) == 1 and (before[changed[0]], after[changed[0]]) == (EMPTY, X)
    )
    return changed[0] if is_a_move else None


def parse_output(board: Board, output: str, layout: Layout) -> ParsedOutput:
    lines = lines_in(output)
    boards = _boards_in(lines, layout, board)
    for fixed in layout.fixed_boards:
        if alike := [seen for seen in boards if seen.cells == fixed.cells]:
            boards.remove(fixed if fixed in alike else alike[-1])
    changed = [seen for seen in boards if seen.cells != board]
    # Trial moves come before the real one, and the rest of a game comes after it.
    moves = [seen for seen in changed if cell_given_an_x(board, seen.cells) is not None]
    new = moves[-1] if moves else next(iter(changed), None)
    same_again = [seen for seen in moves if new and seen.cells == new.cells]
    new = same_again[0] if same_again else new
    firsts = [
        seen for seen in boards if seen.cells == board and (not new or seen.start <= new.start)
    ]
    later = [seen.start for seen in boards if new and seen.start >= new.end]
    words = _words(output, layout, boards, min(later, default=len(lines)))
    misdraws_first = bool(firsts) and not any(seen.is_in_order for seen in firsts)
    misdraws_new = new is not None and not new.is_in_order
    return ParsedOutput(
        new.cells if new else None, bool(firsts), words, misdraws_first, misdraws_new
    )


def _words(output: str, layout: Layout, boards: list[PrintedBoard], end: int) -> str:
    """Return the words of one run's output, without its prompt, boards and unchanging lines."""
    asked = layout.prompt if output.startswith(layout.prompt) else ""
    text = "\n" * asked.count("\n") + before_any_error(output)[len(asked) :]
    in_a_grid = {number for seen in boards for number in range(seen.start, seen.end)}
    kept = []
    for number, line in enumerate(text.split("\n")[:end]):
        # The assignment's heading is not among the fixed lines if some runs end before it.
        if line.lower() in layout.fixed_lines or line.strip().lower() == NEW_BOARD.lower():
            continue
        if number not in in_a_grid:
            kept += line[:300].split()
        elif re.search(r"[^\W\d_xoXO]{2}", line):  # a sentence shares its line with a row
            kept += re.sub(r"\b[\dxoXO]\b|[^\w\s]", " ", line[:300]).split()
    return " ".join(kept)


def before_any_error(output: str) -> str:
    return output.split("Traceback (most recent call last)")[0]


def _any_grids(lines: list[str]) -> list[PrintedBoard]:
    """Return each stretch of lines that Board.parse can read as a board."""
    bare = [re.sub(r"^.*[a-z]{3}.*[:=?] ?", "", line) for line in lines]
    is_words = [
        not line.strip() or bool(re.search(r"[^\W\d_xo]{3}", line.replace("none", "")))
        for line in bare
    ]
    found, start = [], 0
    while start < len(lines):
        last = min(len(lines), start + TALLEST_GRID)
        reach = next((at for at in range(start, last) if is_words[at]), last)
        for end in range(reach, start, -1):
            if cells := _parsed("\n".join(bare[start:end])):
                found.append(PrintedBoard(cells, start, end))
                start = end - 1
                break
        start += 1
    return found


@functools.lru_cache(maxsize=1000)
def _parsed(text: str) -> Cells | None:
    # A program that prints X and 0 means empty by 0, so try its marks as codes too.
    for spelling in (text, text.translate(str.maketrans("xo", "12"))):
        with suppress(BoardError):
            return Board.parse(spelling)
    return None
