"""What the assignment asks of a program besides its move. None of it fails a check."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from tictactoe.board import Board, winning_cells
from tictactoe.checking.player_verdict import PlayerVerdict
from tictactoe.notation.cells import O, X
from tictactoe.players.move import effect
from tictactoe.programs.reading.habits import Habits
from tictactoe.programs.reading.sentences import Announcement, Meaning, announcements_in
from tictactoe.programs.running.runs import Ending
from tictactoe.programs.session import ProgramReply, Session, program_replies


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
class DialogueFindings:
    habits: Habits
    has_a_prompt: bool
    warnings: tuple[str, ...]  # the compiler's
    lapses: Mapping[Lapse, list[ProgramReply]]
    announcements: Mapping[Board, Announcement]


def dialogue_findings(
    session: Session, player: PlayerVerdict, has_a_prompt: bool
) -> DialogueFindings:
    replies = program_replies(player)
    moves = {reply.board: reply.cell for reply in replies if reply.cell is not None}
    announcements = announcements_in({reply.board: reply.said for reply in replies}, moves)
    lapses: dict[Lapse, list[ProgramReply]] = defaultdict(list)
    for reply in replies:
        if reply.cell is not None:
            for lapse in lapses_in(reply, reply.cell, announcements[reply.board]):
                lapses[lapse].append(reply)
    return DialogueFindings(
        session.habits, has_a_prompt, session.built.warnings, dict(lapses), announcements
    )


def lapses_in(reply: ProgramReply, cell: int, announcement: Announcement) -> list[Lapse]:
    run, does, meaning = reply.run, effect(reply.board, cell, X), announcement.meaning
    names_another = len(announcement.letters) == 1 and cell not in announcement.letters
    is_reading_on = bool(re.search(r"EOFError|invalid literal for int", run.output))
    says = {Meaning.WIN: "win", Meaning.BLOCK: "block"}.get(meaning)
    if announcement.is_the_assignments:
        says = announcement.claim
    is_unsaid = says != does and meaning is not Meaning.UNCLEAR
    found = {
        Lapse.NO_FIRST_BOARD: not reply.said.shows_the_board_first,
        Lapse.NO_LETTER: not (announcement.names(cell) or names_another),
        Lapse.WRONG_LETTER: names_another,
        Lapse.SILENT_WIN: is_unsaid
        and does == "win"
        and meaning in (Meaning.NOTHING, Meaning.BLOCK),
        Lapse.SILENT_BLOCK: is_unsaid and does == "block" and meaning is not Meaning.BLOCK,
        Lapse.FALSE_WIN: says == "win" and does != "win",
        Lapse.FALSE_BLOCK: says == "block" and cell not in winning_cells(reply.board, O),
        Lapse.WANTS_MORE: run.status != 0 and is_reading_on,
        Lapse.BAD_STATUS: run.status != 0 and not is_reading_on,
        Lapse.NEVER_ENDS: run.ending is not Ending.EXITED,
    }
    return [lapse for lapse, is_so in found.items() if is_so]
