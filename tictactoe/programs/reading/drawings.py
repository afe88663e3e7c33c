"""Learn how a program draws a board, by seeing which printed characters vary with which cells."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from statistics import mode

from tictactoe.board import Board
from tictactoe.notation.cells import EMPTY, Cells, O, X

PADDING = " " * 30  # for a program that trims the ends of its lines
AGREEMENT = 0.8  # of the runs, so that a slip on a few boards does not hide the drawing
FEWEST_CELLS = 6

Spot = tuple[int, int]  # a line, and a column: from the left, or if negative from the right
Sample = tuple[Board, list[str]]


@dataclass(frozen=True)
class Slot:
    """A place in a program's output that shows one cell, with the characters that it uses."""

    spot: Spot
    cell: int
    signs: Mapping[str, int]  # the code for which each character stands there


@dataclass(frozen=True)
class PrintedBoard:
    """A board that was found in a program's output, with the lines that it takes up."""

    cells: Cells
    start: int  # lines, with the end left out
    end: int
    is_in_order: bool = field(default=True, compare=False)  # it looks like these nine cells


@dataclass(frozen=True)
class Drawing:
    """One way in which a program draws a board, as a regular expression for each line."""

    patterns: tuple[re.Pattern[str], ...]
    slots: tuple[Slot, ...]  # in the order of the groups

    @property
    def is_in_order(self) -> bool:
        return [slot.cell for slot in self.slots] == list(range(9))

    @property
    def undrawn(self) -> set[int]:
        return set(range(9)) - {slot.cell for slot in self.slots}

    def find_in(self, lines: Sequence[str], typed: Cells) -> list[PrintedBoard]:
        """Return each board that is drawn in this way in these lines of output.

        A cell that is never drawn is taken to be as it was typed.
        """
        found, start = [], 0
        while start + len(self.patterns) <= len(lines):
            signs: list[str] = []
            for pattern, line in zip(self.patterns, lines[start:], strict=False):
                match = pattern.search(line + PADDING)
                if not match:
                    start += 1
                    break
                signs += match.groups()
            else:
                shown = [slot.signs[sign] for slot, sign in zip(self.slots, signs, strict=True)]
                codes = {slot.cell: code for slot, code in zip(self.slots, shown, strict=True)}
                cells = tuple(codes.get(cell, typed[cell]) for cell in range(9))
                end = start + len(self.patterns)
                found.append(PrintedBoard(cells, start, end, tuple(shown) == cells))
                start = end
        return found


def lines_in(output: str) -> list[str]:
    return [line[-300:] for line in output.lower().split("\n")]


def learn_drawings(runs: Sequence[tuple[Board, str]]) -> list[Drawing]:
    """Return the board formats that a program's outputs share, in the order of printing."""
    alike: dict[int, list[Sample]] = defaultdict(list)
    for board, output in runs:
        lines = lines_in(output)
        alike[len(lines)].append((board, lines))
    samples = max(filter(_vary_every_cell, alike.values()), key=len, default=[])
    if len(samples) < 10:
        return []
    on_each_line = [_slots_on(line, samples) for line in range(len(samples[0][1]))]
    # A sentence can follow one cell by chance, but a row follows several.
    rows = [slots for slots in on_each_line if len({slot.cell for slot in slots}) > 1]
    groups = _grouped([*chain(*on_each_line)]) or _grouped([*chain(*rows)])
    return [_drawing(sorted(group, key=lambda slot: slot.spot), samples) for group in groups[:4]]


def _vary_every_cell(samples: list[Sample]) -> bool:
    """Tell whether the samples have X and O in every cell often enough to learn a drawing from."""
    counts = Counter((cell, board[cell]) for board, _ in samples for cell in range(9))
    return all(counts[cell, mark] >= 2 for cell in range(9) for mark in (X, O))


def _grouped(slots: list[Slot]) -> Sequence[Sequence[Slot]]:
    """Split the slots that were found in the output into one group for each drawing of a board."""
    by_cell: dict[int, list[Slot]] = defaultdict(list)
    for slot in slots:
        by_cell[slot.cell].append(slot)
    counts = [len(its_slots) for its_slots in by_cell.values()]
    if len(by_cell) == 9 and len(set(counts)) == 1:
        # The first slot of every cell belongs to the first drawing, and so on.
        return list(zip(*by_cell.values(), strict=True))
    if len(by_cell) >= FEWEST_CELLS and (size := len(slots) / mode(counts)) in (7, 8, 9):
        # It leaves a cell out, or draws one twice. Its drawings then come one after another.
        return [slots[start : start + int(size)] for start in range(0, len(slots), int(size))]
    return []


def _sign_at(lines: list[str], spot: Spot) -> str:
    line, column = lines[spot[0]], spot[1]
    return line[column] if -len(line) <= column < len(line) else " "


def _slots_on(line: int, samples: list[Sample]) -> list[Slot]:
    """Return the places on one line of output whose character shows a cell.

    Columns count from the left, or from the right if words of varying length come first.
    """
    if len({lines[line] for _, lines in samples}) == 1:
        return []
    width = max(len(lines[line]) for _, lines in samples)
    from_each_end = []
    for columns in (range(width), range(-width, 0)):
        slots = [_slot_at((line, column), samples) for column in columns]
        from_each_end.append([slot for slot in slots if slot])
    return max(from_each_end, key=len)


def _slot_at(spot: Spot, samples: list[Sample]) -> Slot | None:
    """Return the cell that this place in the output shows, as a Slot, or None if it shows none."""
    signs = [_sign_at(lines, spot) for _, lines in samples]
    if len(set(signs)) == 1:
        return None
    for cell in range(9):
        seen: dict[int, Counter[str]] = {EMPTY: Counter(), X: Counter(), O: Counter()}
        for (board, _), sign in zip(samples, signs, strict=True):
            seen[board[cell]][sign] += 1
        (x, xs), (o, noughts) = seen[X].most_common(1)[0], seen[O].most_common(1)[0]
        blanks = [sign for sign, _ in seen[EMPTY].most_common() if sign not in (x, o)]
        fitting = xs + noughts + seen[EMPTY][x] + (seen[EMPTY][blanks[0]] if blanks else 0)
        is_steady = xs >= AGREEMENT * seen[X].total() and noughts >= AGREEMENT * seen[O].total()
        if x != o and is_steady and fitting >= AGREEMENT * len(samples):
            return Slot(spot, cell, dict.fromkeys(blanks[:1], EMPTY) | {x: X, o: O})
    return None


def _drawing(slots: list[Slot], samples: list[Sample]) -> Drawing:
    # A cell that was always taken when free never showed its sign for empty, but others did.
    all_signs = {sign: code for slot in slots for sign, code in slot.signs.items()}
    slots = [replace(slot, signs=all_signs | dict(slot.signs)) for slot in slots]
    numbers = range(slots[0].spot[0], slots[-1].spot[0] + 1)
    on_each_line = [[slot for slot in slots if slot.spot[0] == number] for number in numbers]
    patterns = map(_line_pattern, numbers, on_each_line, [samples] * len(numbers))
    return Drawing(tuple(patterns), tuple(slots))


def _line_pattern(line: int, slots: list[Slot], samples: list[Sample]) -> re.Pattern[str]:
    """Return a regular expression for one line of a drawing, with a group for each cell.

    What never changes on the line is matched exactly, so that other numbers are not read as a
    board.
    """
    texts = [lines[line] for _, lines in samples]
    if not slots:
        return re.compile(f"^{re.escape(texts[0])} *$" if len(set(texts)) == 1 else "")
    by_column = {slot.spot[1]: slot for slot in slots}
    first, last = min(by_column), max(by_column)
    pattern = ""
    for column in range(first, last + 1):
        signs = {_sign_at(lines, (line, column)) for _, lines in samples}
        if column in by_column:
            pattern += f"([{re.escape(''.join(by_column[column].signs))}])"
        else:
            pattern += re.escape(signs.pop()) if len(signs) == 1 else "."
    befores = {text.ljust(first)[:first] for text in texts}
    afters = {text[last + 1 :].rstrip() if last != -1 else "" for text in texts}
    if len(befores) == 1:
        before = f"^{re.escape(befores.pop())}"
    else:
        before = f"^.{{{first}}}" if first >= 0 else ""
    after = f"{re.escape(afters.pop())} *$" if len(afters) == 1 else ""
    return re.compile(before + pattern + after)
