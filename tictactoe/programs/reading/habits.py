"""Find out, from a few trial runs, how a program expects its input and how it answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from random import Random

from tictactoe.board import Board, unfinished
from tictactoe.notation.cells import EMPTY, X
from tictactoe.notation.text import rows_of
from tictactoe.programs.reading.sentences import letters_named
from tictactoe.programs.reading.transcript import (
    Layout,
    before_any_error,
    cell_given_an_x,
    learn_layout,
    parse_output,
)
from tictactoe.programs.running.runs import FLOOD_READ, Launch, ProgramRunner, Run, RunEnding

NO = "n\n" * 4  # also serves as Enter at a pause
GOODBYES = (NO, "", "no\n" * 4, "0\n" * 4, "q\n" * 4, "N\n" * 4, "2\n" * 4, "3\n" * 4)
OPENINGS = ("\n", "1\n", "y\n", "yes\n")
STUDY_BOARDS = 40
FIRST_BOARDS = 3  # enough to see whether the output depends on the board at all

# These are shares of the trial runs. Each is a judgement, for the reason above it.
# A program that has not read the board prints it back only by accident, so a few sightings will do.
BOARDS_SEEN = 0.1
# One fixed letter would name a free cell on at most 24 of the 40 boards, so this is above luck.
FREE_CELLS_NAMED = 0.7
# A program with a slip still answers on most boards, and then no other way of typing is tried.
ANSWERS_GIVEN = 0.8
# With fewer, the program is probably asking "Again?", and has not been given its way to say no.
CLEAN_EXITS = 0.5

# Each run that has to be stopped costs a wait, so this many ways of typing may end like that.
MOST_STALLS = 3
# A program that never ends gets twice the time that its first output took, and this much more.
SPARE_SECONDS = 0.1
MOST_EXTRA_PROMPTS = 3  # that are answered after the board, such as "Again?" and "Press any key"


@dataclass(frozen=True)
class Typing:
    """One way to type a board to a program, with any answers that it needs before and after."""

    per_line: int = 9  # codes
    between: str = " "
    opening: str = ""  # at a welcome screen or a menu
    confirmation: str = ""  # at "Is that right?"
    goodbye: str = NO

    def lines(self, board: Board) -> list[str]:
        rows = rows_of([str(code) for code in board], self.per_line)
        codes = [self.between.join(row) + "\n" for row in rows]
        return [line for line in (self.opening, *codes, self.confirmation) if line]

    def text(self, board: Board) -> str:
        return "".join(self.lines(board)) + self.goodbye


TYPINGS = (
    Typing(),
    Typing(1),
    Typing(3),
    Typing(goodbye=""),  # it reads to the end of its input
    *(Typing(count, opening=opening) for opening in OPENINGS for count in (9, 1, 3)),
    *(Typing(count, confirmation=yes) for yes in ("y\n", "yes\n") for count in (9, 1, 3)),
    Typing(between=","),
    Typing(between=""),
)


@dataclass(frozen=True)
class Habits:
    """What trial runs showed about a program: how to type to it, and how it prints and ends."""

    typing: Typing = TYPINGS[0]
    layout: Layout = field(default_factory=Layout)
    never_ends: bool = False  # even when it has answered
    floods: bool = False  # after its answer
    reads_a_board: bool = True  # something in its output follows what was typed


@cache
def _study_boards() -> list[Board]:
    """Return the boards for a program's trial runs.

    They are half full, so that even a search is quick, and each cell shows every code often.
    """
    boards = [
        b for b in unfinished() if b.turn == X and b.count(EMPTY) in (3, 5) and EMPTY in b[:3]
    ]
    dice = Random(1)
    return sorted(boards, key=lambda _: dice.random())[:STUDY_BOARDS]


def study(runner: ProgramRunner, launch: Launch, seconds: float) -> Habits:
    """Try several ways of typing a board to a program, and return the habits that fit it best."""
    best, best_score, stalls = Habits(reads_a_board=False), (0, -1), 0
    first = runner.run(launch, Typing().text(_study_boards()[0]), seconds)
    patience = SPARE_SECONDS + 2 * first.seconds if first.was_stopped else seconds

    if first.has_flooded:
        launch = replace(launch, cut_at=FLOOD_READ)

    def try_it(typing: Typing, boards: Sequence[Board]) -> list[Run]:
        return [runner.run(launch, typing.text(board), patience) for board in boards]

    for typing in TYPINGS:
        runs = try_it(typing, _study_boards()[:FIRST_BOARDS])
        stalls += all(run.ending is RunEnding.OUT_OF_TIME for run in runs)
        output_varies = len({before_any_error(run.output) for run in runs}) > 1
        if not output_varies:
            if stalls >= MOST_STALLS:
                break
            continue
        runs += try_it(typing, _study_boards()[FIRST_BOARDS:])
        pairs = [(board, run.output) for board, run in zip(_study_boards(), runs, strict=True)]
        layout = learn_layout(pairs)
        readings = {board: parse_output(board, output, layout) for board, output in pairs}
        moves = sum(
            cell_given_an_x(board, said.after) is not None for board, said in readings.items()
        )
        shown = sum(said.shows_the_board_first for said in readings.values())
        letters = letters_named(readings)
        named = sum(len(cells) == 1 and b[cells[0]] == EMPTY for b, cells in letters.items())
        new_boards = sum(said.after is not None for said in readings.values())
        score = moves + shown + named, sum(run.is_clean for run in runs)
        reads_the_board = (
            layout.drawings
            or moves + shown > BOARDS_SEEN * len(runs)
            or named > FREE_CELLS_NAMED * len(runs)
        )
        if reads_the_board and score > best_score:
            answers = max(moves, named, min(shown, new_boards)) > ANSWERS_GIVEN * len(runs)
            never_ends = max(moves, named) > 0 and all(run.was_stopped for run in runs)
            floods = never_ends and all(run.has_flooded for run in runs)
            best, best_score = Habits(typing, layout, never_ends, floods), score
            # If cell A is never drawn, a "press any key" may have taken its code.
            if answers and not any(0 in drawing.undrawn for drawing in layout.drawings):
                break
        stalls += all(run.has_flooded for run in runs)
        if stalls >= MOST_STALLS:
            break

    sightings, clean_exits = best_score
    if sightings and clean_exits < CLEAN_EXITS * STUDY_BOARDS:
        for goodbye in GOODBYES:
            typing = replace(best.typing, goodbye=goodbye)
            if all(run.is_clean for run in try_it(typing, _study_boards()[:1])):
                return Habits(typing, best.layout)
    return best


def converse(
    runner: ProgramRunner, launch: Launch, habits: Habits, board: Board, seconds: float
) -> Run:
    """Run a program on a board, and type each line only when it waits for one.

    The transcript then looks as it would on a screen.
    """
    lines = habits.typing.lines(board)
    no = habits.typing.goodbye.split("\n")[0] or "n"

    def typist(prompts: Sequence[str]) -> str | None:
        if len(prompts) <= len(lines):
            return lines[len(prompts) - 1]
        question = prompts[-1].rstrip().split("\n")[-1].lower()
        keeps_asking = len(prompts) > len(lines) + MOST_EXTRA_PROMPTS
        if keeps_asking or not habits.typing.goodbye or habits.never_ends:
            return None
        is_a_pause = re.search(r"press|hit|any key|^$", question) or not re.search(
            r"[a-z]{3}", question
        )
        return "\n" if is_a_pause and not re.search(r"again|y/n|another", question) else f"{no}\n"

    return runner.run(launch, typist, seconds)


def as_prompted(runner: ProgramRunner, launch: Launch, habits: Habits, seconds: float) -> Habits:
    """Return the habits with one code or one row to a line, if the program prompts for each.

    C++ reads nine numbers however they come, but a person would answer each prompt in turn.
    """
    if habits.typing.per_line != 9 or habits.typing.between != " " or launch.script:
        return habits
    board = _study_boards()[0]
    for per_line in (1, 3):
        typing = replace(habits.typing, per_line=per_line)
        lines = typing.lines(board)
        run = runner.run(launch, partial(_while_prompted, lines), seconds)
        has_moved = (
            cell_given_an_x(board, parse_output(board, run.output, habits.layout).after) is not None
        )
        if len(run.prompts) == len(lines) and (has_moved or run.is_clean):
            return replace(habits, typing=typing)
    return habits


def _while_prompted(lines: list[str], prompts: Sequence[str]) -> str | None:
    is_asked = len(prompts) == 1 or prompts[-1].strip()
    return lines[len(prompts) - 1] if is_asked and len(prompts) <= len(lines) else None
