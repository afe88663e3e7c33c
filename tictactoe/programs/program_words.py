"""Write the feedback on a standalone program: why it gave no move, and remarks on its dialogue."""

import errno
import os
import re

from tictactoe.diagnosis.findings import Findings
from tictactoe.display.panel import Part
from tictactoe.judging.judged_moves import JudgedMoves
from tictactoe.judging.moves import MissKind, MoveReply
from tictactoe.judging.player_words import failure_parts, headline, remarks_on_a_pass
from tictactoe.judging.verdict import Explanation
from tictactoe.notation.cells import LETTERS, cell_names
from tictactoe.notation.text import as_codes, as_marks
from tictactoe.programs.find_program import Program
from tictactoe.programs.reading.remarks import DialogueFindings, Remark
from tictactoe.programs.reading.transcript import changed_cells
from tictactoe.programs.running.runs import MOST_OUTPUT, SECONDS, Limits
from tictactoe.programs.session import ProgramReply

REMARKS = {
    Remark.NO_FIRST_BOARD: "does not print the board before its move",
    Remark.NO_LETTER: "says nothing that I can match to the cell",
    Remark.WRONG_LETTER: "names one cell and plays another",
    Remark.SILENT_WIN: "wins, and I found no words there that announce a win",
    Remark.SILENT_BLOCK: "blocks, and I found no words there that announce a block",
    Remark.FALSE_WIN: "uses the words for a win on a move that does not win",
    Remark.FALSE_BLOCK: "uses the words for a block on a move that does not block",
    Remark.BAD_STATUS: "gives its answer, and then ends with an exit status that is not 0",
    Remark.WANTS_MORE: "gives its answer, and then asks for more, and I found no way to leave it",
    Remark.NEVER_ENDS: "gives its answer, and then does not end",
}
NO_BOARD_READ = (
    "On the first boards that I typed, I found nothing in its output that follows the board. "
    "I can judge a program that makes one move on any board, but not a whole game."
)
FILE_TOO_BIG = -25  # the signal for it
SIGNALS = {-11: "a segmentation fault", -8: "an arithmetic error", -6: "an abort"}


def remarks_on(dialogue: DialogueFindings) -> list[str]:
    """Return a sentence for each flaw in a program's dialogue, and for each compiler warning."""
    remarks = [] if dialogue.has_a_prompt else ["A remark: it prints no prompt before it reads."]
    drawings = dialogue.habits.layout.drawings
    if undrawn := {cell for drawing in drawings for cell in drawing.undrawn}:
        remarks.append(f"A remark: it draws a board that never shows {cell_names(undrawn)}.")
    elif not all(drawing.is_in_order for drawing in drawings):
        remarks.append("A remark: it draws a board in another order than A B C, D E F, G H I.")
    for kind, replies in dialogue.remarks.items():
        first = replies[0]
        remark = f"A remark: on {len(replies):,} of the boards, such as {as_codes(first.board)},"
        remark += f" it {REMARKS[kind]}."
        if kind is Remark.WRONG_LETTER and first.cell is not None:
            [named] = dialogue.announcements[first.board].letters
            remark += f" There it says {LETTERS[named]} and plays {LETTERS[first.cell]}."
        if kind is Remark.BAD_STATUS:
            remark += f" There it is {first.run.status}."
        remarks.append(remark)
    return remarks + [
        f"A remark from the compiler: {warning[:200]}" for warning in dialogue.warnings
    ]


def note_on_pdf_pages(program: Program) -> list[str]:
    """Return a note that the program was read from a PDF's pages, or [] if it was not."""
    if program.is_from_pages:
        return [f"Its C++ was read from the pages of {program.found_in}."]
    return []


def what_the_program_did(reply: ProgramReply) -> str:
    """Return a sentence that says why a program's reply holds no legal move."""
    said, run = reply.said, reply.run
    changed = cell_names(changed_cells(reply.board, said.after), "and") if said.after else ""
    match reply.why_no_move:
        case MissKind.DID_NOT_END:
            return (
                "It was stopped with no answer: "
                f"it is in an endless loop, or needs over {SECONDS:.0f} seconds."
            )
        case MissKind.FLOOD:
            return f"It was stopped for printing over {MOST_OUTPUT:,} characters."
        case MissKind.TOO_BIG:
            return "It was stopped for using too much memory, or starting too many processes."
        case MissKind.CRASH if re.search(r"^MemoryError|std::bad_alloc", run.output, re.MULTILINE):
            return "It ran out of memory, and I found no new board in what it printed."
        case MissKind.CRASH if run.status == FILE_TOO_BIG or os.strerror(errno.EFBIG) in run.output:
            return f"It was stopped for writing a file of over {Limits.file_size // 10**6} MB."
        case MissKind.CRASH:
            how = SIGNALS.get(run.status, f"exit status {run.status}")
            return f"It ended with {how}, and I found no new board in what it printed."
        case MissKind.CHANGED_BOARD:
            new_board = as_marks(said.after or ())
            return f'The board was changed in {changed}: its new board is "{new_board}".'
        case MissKind.TAKEN_CELL:
            return f"It wrote over the mark in {changed}."
        case MissKind.WRONG_MARK:
            return f"It put an O in {changed}, not an X."
    unread = "I could not read a board with a move on it in what it printed."
    if said.shows_the_board_first:
        return f"{unread} I read only the board that I had typed."
    return unread


def program_explanation(
    player: JudgedMoves, findings: Findings, dialogue: DialogueFindings, other_rule: str
) -> Explanation:
    hint = f"It passes --rule {other_rule}. Is that the one that you meant?"
    parts: list[Part] = [hint] if other_rule else []
    parts += [] if dialogue.habits.reads_a_board else [NO_BOARD_READ]
    if player.misses:
        parts += failure_parts(player, findings, explain_no_move=_explain_no_move)
        if findings.suspects:
            parts.append("I tried only that copy's moves, and not its words.")
    else:
        parts += remarks_on_a_pass(player)
    return Explanation((*parts, *remarks_on(dialogue)), headline(player), findings.suspects)


def _explain_no_move(reply: MoveReply) -> list[Part]:
    assert isinstance(reply, ProgramReply)
    parts: list[Part] = [what_the_program_did(reply)]
    if reply.why_no_move in (MissKind.CRASH, MissKind.NO_NEW_BOARD):
        lines = ", ".join(f'"{line}"' for line in reply.run.typed.splitlines())
        parts.append(f"The lines that I had ready to type: {lines}.")
    return parts
