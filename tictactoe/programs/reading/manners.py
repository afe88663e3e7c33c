"""What the assignment asks of a program besides its move. None of it fails a check."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from tictactoe.board import winning_cells
from tictactoe.checking.judge import Findings
from tictactoe.notation.cells import O, X
from tictactoe.players.move import effect
from tictactoe.programs.running.runs import Ending
from tictactoe.programs.session import ProgramAnswer, Session, program_answers


class Lapse(Enum):
    NO_FIRST_BOARD = auto()
    NO_LETTER = auto()
    WRONG_LETTER = auto()
    SILENT_WIN = auto()
    SILENT_BLOCK = auto()
    FALSE_WIN = auto()
    FALSE_BLOCK = auto()
    OUT_OF_ORDER = auto()
    WANTS_MORE = auto()
    BAD_STATUS = auto()
    NEVER_ENDS = auto()


@dataclass(frozen=True)
class Manners:
    has_a_prompt: bool = True
    warnings: tuple[str, ...] = ()  # the compiler's
    lapses: Mapping[Lapse, list[ProgramAnswer]] = field(default_factory=dict)


def manners_of(session: Session, findings: Findings, has_a_prompt: bool) -> Manners:
    lapses: dict[Lapse, list[ProgramAnswer]] = defaultdict(list)
    for answer in program_answers(findings):
        if answer.cell is not None:
            for lapse in lapses_in(answer, answer.cell):
                lapses[lapse].append(answer)
    return Manners(has_a_prompt, session.built.warnings, dict(lapses))


def lapses_in(answer: ProgramAnswer, cell: int) -> list[Lapse]:
    said, run, does = answer.said, answer.run, effect(answer.board, cell, X)
    can_block = cell in winning_cells(answer.board, O)
    is_reading_on = bool(re.search(r"EOFError|invalid literal for int", run.output))
    found = {
        Lapse.OUT_OF_ORDER: not said.draws_in_order,
        Lapse.NO_FIRST_BOARD: not said.shows_the_board_first,
        Lapse.NO_LETTER: cell not in said.letters and len(said.letters) != 1,
        Lapse.WRONG_LETTER: cell not in said.letters and len(said.letters) == 1,
        Lapse.SILENT_WIN: does == "win" and not said.says_win,
        Lapse.SILENT_BLOCK: does == "block" and not said.says_block,
        Lapse.FALSE_WIN: does != "win" and said.claims_a_win,
        Lapse.FALSE_BLOCK: said.says_block and not can_block,
        Lapse.WANTS_MORE: run.status != 0 and is_reading_on,
        Lapse.BAD_STATUS: run.status != 0 and not is_reading_on,
        Lapse.NEVER_ENDS: run.ending is not Ending.EXITED,
    }
    return [lapse for lapse, is_so in found.items() if is_so]
