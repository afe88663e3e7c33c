"""What the assignment asks of a program besides its move. None of it fails a check."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from tictactoe.board import Board, winning_cells
from tictactoe.checking.judge import Findings
from tictactoe.notation.cells import O, X
from tictactoe.players.move import effect
from tictactoe.programs.reading.habits import Habits
from tictactoe.programs.reading.speech import Heard, Meaning, listen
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
    WANTS_MORE = auto()
    BAD_STATUS = auto()
    NEVER_ENDS = auto()


@dataclass(frozen=True)
class Manners:
    habits: Habits
    has_a_prompt: bool
    warnings: tuple[str, ...]  # the compiler's
    lapses: Mapping[Lapse, list[ProgramAnswer]]
    heard: Mapping[Board, Heard]


def manners_of(session: Session, findings: Findings, has_a_prompt: bool) -> Manners:
    answers = program_answers(findings)
    moves = {answer.board: answer.cell for answer in answers if answer.cell is not None}
    heard = listen({answer.board: answer.said for answer in answers}, moves)
    lapses: dict[Lapse, list[ProgramAnswer]] = defaultdict(list)
    for answer in answers:
        if answer.cell is not None:
            for lapse in lapses_in(answer, answer.cell, heard[answer.board]):
                lapses[lapse].append(answer)
    return Manners(session.habits, has_a_prompt, session.built.warnings, dict(lapses), heard)


def lapses_in(answer: ProgramAnswer, cell: int, heard: Heard) -> list[Lapse]:
    run, does, meaning = answer.run, effect(answer.board, cell, X), heard.meaning
    names_another = len(heard.letters) == 1 and cell not in heard.letters
    is_reading_on = bool(re.search(r"EOFError|invalid literal for int", run.output))
    found = {
        Lapse.NO_FIRST_BOARD: not answer.said.shows_the_board_first,
        Lapse.NO_LETTER: not (cell in heard.letters or names_another or heard.follows_the_move),
        Lapse.WRONG_LETTER: names_another,
        Lapse.SILENT_WIN: does == "win" and meaning in (Meaning.NOTHING, Meaning.BLOCK),
        Lapse.SILENT_BLOCK: does == "block" and meaning not in (Meaning.BLOCK, Meaning.UNCLEAR),
        Lapse.FALSE_WIN: meaning is Meaning.WIN and does != "win",
        Lapse.FALSE_BLOCK: meaning is Meaning.BLOCK and cell not in winning_cells(answer.board, O),
        Lapse.WANTS_MORE: run.status != 0 and is_reading_on,
        Lapse.BAD_STATUS: run.status != 0 and not is_reading_on,
        Lapse.NEVER_ENDS: run.ending is not Ending.EXITED,
    }
    return [lapse for lapse, is_so in found.items() if is_so]
