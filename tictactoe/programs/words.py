"""What a program did, in words."""

import errno
import os
import re

from tictactoe.checking.moves import Fault, MoveReply
from tictactoe.checking.player_verdict import PlayerVerdict
from tictactoe.checking.result import Explanation
from tictactoe.checking.verdict_words import failure_parts, headline, remarks_on_a_pass
from tictactoe.diagnosis.findings import Findings
from tictactoe.display.panel import Part
from tictactoe.notation.cells import LETTERS, cell_names
from tictactoe.notation.text import as_codes, as_marks
from tictactoe.programs.finding import Program
from tictactoe.programs.reading.lapses import DialogueFindings, Lapse
from tictactoe.programs.reading.transcript import changed_cells
from tictactoe.programs.running.runs import MOST_OUTPUT, SECONDS, Limits
from tictactoe.programs.session import ProgramReply

LAPSES = {
    Lapse.NO_FIRST_BOARD: "does not print the board before its move",
    Lapse.NO_LETTER: "says nothing that I can match to the cell",
    Lapse.WRONG_LETTER: "names one cell and plays another",
    Lapse.SILENT_WIN: "wins, and I found no words there that announce a win",
    Lapse.SILENT_BLOCK: "blocks, and I found no words there that announce a block",
    Lapse.FALSE_WIN: "uses the words for a win on a move that does not win",
    Lapse.FALSE_BLOCK: "uses the words for a block on a move that does not block",
    Lapse.BAD_STATUS: "gives its answer, and then ends with an exit status that is not 0",
    Lapse.WANTS_MORE: "gives its answer, and then asks for more, and I found no way to leave it",
    Lapse.NEVER_ENDS: "gives its answer, and then does not end",
}
NO_BOARD_READ = (
    "On the first boards that I typed, I found nothing in its output that follows the board. "
    "I can judge a program that makes one move on any board, but not a whole game."
)
FILE_TOO_BIG = -25  # the signal for it
SIGNALS = {-11: "a segmentation fault", -8: "an arithmetic error", -6: "an abort"}


def remarks_on(dialogue: DialogueFindings) -> list[str]:
    remarks = [] if dialogue.has_a_prompt else ["A remark: it prints no prompt before it reads."]
    drawings = dialogue.habits.layout.drawings
    if undrawn := {cell for drawing in drawings for cell in drawing.undrawn}:
        remarks.append(f"A remark: it draws a board that never shows {cell_names(undrawn)}.")
    elif not all(drawing.is_in_order for drawing in drawings):
        remarks.append("A remark: it draws a board in another order than A B C, D E F, G H I.")
    for lapse, replies in dialogue.lapses.items():
        first = replies[0]
        remark = f"A remark: on {len(replies):,} of the boards, such as {as_codes(first.board)},"
        remark += f" it {LAPSES[lapse]}."
        if lapse is Lapse.WRONG_LETTER and first.cell is not None:
            [named] = dialogue.announcements[first.board].letters
            remark += f" There it says {LETTERS[named]} and plays {LETTERS[first.cell]}."
        if lapse is Lapse.BAD_STATUS:
            remark += f" There it is {first.run.status}."
        remarks.append(remark)
    return remarks + [
        f"A remark from the compiler: {warning[:200]}" for warning in dialogue.warnings
    ]


def origin_of(program: Program) -> list[str]:
    return [f"Its C++ was read from the pages of {program.found_in}."] * program.is_from_pages


def what_the_program_did(reply: ProgramReply) -> str:
    """Why its answer holds no legal move."""
    said, run = reply.said, reply.run
    changed = cell_names(changed_cells(reply.board, said.after), "and") if said.after else ""
    match reply.fault:
        case Fault.DID_NOT_END:
            return (
                "It was stopped with no answer: "
                f"it is in an endless loop, or needs over {SECONDS:.0f} seconds."
            )
        case Fault.FLOOD:
            return f"It was stopped for printing over {MOST_OUTPUT:,} characters."
        case Fault.TOO_BIG:
            return "It was stopped for using too much memory, or starting too many processes."
        case Fault.CRASH if re.search(r"^MemoryError|std::bad_alloc", run.output, re.MULTILINE):
            return "It ran out of memory, and I found no new board in what it printed."
        case Fault.CRASH if run.status == FILE_TOO_BIG or os.strerror(errno.EFBIG) in run.output:
            return f"It was stopped for writing a file of over {Limits.file_size // 10**6} MB."
        case Fault.CRASH:
            how = SIGNALS.get(run.status, f"exit status {run.status}")
            return f"It ended with {how}, and I found no new board in what it printed."
        case Fault.CHANGED_BOARD:
            new_board = as_marks(said.after or ())
            return f'The board was changed in {changed}: its new board is "{new_board}".'
        case Fault.TAKEN_CELL:
            return f"It wrote over the mark in {changed}."
        case Fault.WRONG_MARK:
            return f"It put an O in {changed}, not an X."
    unchanged = " I read only the board that I had typed." * said.shows_the_board_first
    return f"I could not read a board with a move on it in what it printed.{unchanged}"


def program_explanation(
    player: PlayerVerdict, findings: Findings, dialogue: DialogueFindings, other_rule: str
) -> Explanation:
    hint = f"It passes --rule {other_rule}. Is that the one that you meant?"
    parts: list[Part] = [hint] if other_rule else []
    parts += [] if dialogue.habits.reads_a_board else [NO_BOARD_READ]
    if player.misses:
        parts += failure_parts(player, findings, why_no_move=_why_no_move)
        if findings.suspects:
            parts.append("I tried only that copy's moves, and not its words.")
    else:
        parts += remarks_on_a_pass(player)
    return Explanation((*parts, *remarks_on(dialogue)), headline(player), findings.suspects)


def _why_no_move(reply: MoveReply) -> list[Part]:
    assert isinstance(reply, ProgramReply)
    parts: list[Part] = [what_the_program_did(reply)]
    if reply.fault in (Fault.CRASH, Fault.NO_NEW_BOARD):
        lines = ", ".join(f'"{line}"' for line in reply.run.typed.splitlines())
        parts.append(f"The lines that I had ready to type: {lines}.")
    return parts
