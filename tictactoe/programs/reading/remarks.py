"""Find the flaws in a program's dialogue, such as a win that it does not announce.

The feedback remarks on them, but they do not fail a check.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from tictactoe.board import Board, winning_cells
from tictactoe.judging.judged_moves import JudgedMoves
from tictactoe.notation.cells import O, X
from tictactoe.players.move import effect
from tictactoe.programs.reading.habits import Habits
from tictactoe.programs.reading.sentences import Announcement, Meaning, announcements_in
from tictactoe.programs.running.runs import RunEnding
from tictactoe.programs.session import ProgramReply, Session, program_replies


class Remark(Enum):
    """The kinds of flaw in a program's dialogue, apart from a wrong move."""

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
    """What we saw of a program's dialogue: its prompt, its sentences and their flaws."""

    habits: Habits
    has_a_prompt: bool
    warnings: tuple[str, ...]  # the compiler's
    remarks: Mapping[Remark, list[ProgramReply]]
    announcements: Mapping[Board, Announcement]


def dialogue_findings(
    session: Session, player: JudgedMoves, has_a_prompt: bool
) -> DialogueFindings:
    replies = program_replies(player)
    moves = {reply.board: reply.cell for reply in replies if reply.cell is not None}
    announcements = announcements_in({reply.board: reply.said for reply in replies}, moves)
    remarks: dict[Remark, list[ProgramReply]] = defaultdict(list)
    for reply in replies:
        if reply.cell is not None:
            for remark in remarks_due(reply, reply.cell, announcements[reply.board]):
                remarks[remark].append(reply)
    return DialogueFindings(
        session.habits, has_a_prompt, session.built.warnings, dict(remarks), announcements
    )


def remarks_due(reply: ProgramReply, cell: int, announcement: Announcement) -> list[Remark]:
    """Return the flaws in the dialogue of one run, in which the program played this cell."""
    run, does, meaning = reply.run, effect(reply.board, cell, X), announcement.meaning
    names_another = len(announcement.letters) == 1 and cell not in announcement.letters
    is_reading_on = bool(re.search(r"EOFError|invalid literal for int", run.output))
    says = {Meaning.WIN: "win", Meaning.BLOCK: "block"}.get(meaning)
    if announcement.is_the_assignments:
        says = announcement.claim
    is_unsaid = says != does and meaning is not Meaning.UNCLEAR
    found = {
        Remark.NO_FIRST_BOARD: not reply.said.shows_the_board_first,
        Remark.NO_LETTER: not (announcement.names(cell) or names_another),
        Remark.WRONG_LETTER: names_another,
        Remark.SILENT_WIN: is_unsaid
        and does == "win"
        and meaning in (Meaning.NOTHING, Meaning.BLOCK),
        Remark.SILENT_BLOCK: is_unsaid and does == "block" and meaning is not Meaning.BLOCK,
        Remark.FALSE_WIN: says == "win" and does != "win",
        Remark.FALSE_BLOCK: says == "block" and cell not in winning_cells(reply.board, O),
        Remark.WANTS_MORE: run.status != 0 and is_reading_on,
        Remark.BAD_STATUS: run.status != 0 and not is_reading_on,
        Remark.NEVER_ENDS: run.ending is not RunEnding.EXITED,
    }
    return [remark for remark, is_so in found.items() if is_so]
