"""What a program did, in words."""

from dataclasses import replace

from tictactoe.checking.answers import Answer, Fault
from tictactoe.checking.review import Review
from tictactoe.checking.verdict_words import verdict_panel
from tictactoe.display.panel import Panel, Part
from tictactoe.notation.cells import LETTERS, cell_names
from tictactoe.notation.text import as_codes, as_marks
from tictactoe.programs.reading.manners import Lapse, Manners
from tictactoe.programs.reading.transcript import changed_cells
from tictactoe.programs.running.runs import MOST_OUTPUT, SECONDS
from tictactoe.programs.session import ProgramAnswer

LAPSES = {
    Lapse.NO_FIRST_BOARD: "does not print the board before its move",
    Lapse.NO_LETTER: "does not name the cell's letter",
    Lapse.WRONG_LETTER: "names one cell and plays another",
    Lapse.SILENT_WIN: 'wins without saying "win"',
    Lapse.SILENT_BLOCK: 'blocks without saying "block"',
    Lapse.FALSE_WIN: 'says "win" for a move that does not win',
    Lapse.FALSE_BLOCK: 'says "block" for a move that does not block',
    Lapse.BAD_STATUS: "gives its answer, and then ends with an exit status that is not 0",
    Lapse.OUT_OF_ORDER: "draws the cells in another order than A B C, D E F, G H I",
    Lapse.WANTS_MORE: "gives its answer, and then asks for more, and I found no way to leave it",
    Lapse.NEVER_ENDS: "gives its answer, and then does not end",
}
SIGNALS = {-11: "a segmentation fault", -8: "an arithmetic error", -6: "an abort"}


def remarks_on(manners: Manners) -> list[str]:
    remarks = [] if manners.has_a_prompt else ["A remark: it prints no prompt before it reads."]
    for lapse, answers in manners.lapses.items():
        first = answers[0]
        remark = f"A remark: on {len(answers):,} of the boards, such as {as_codes(first.board)},"
        remark += f" it {LAPSES[lapse]}."
        if lapse is Lapse.WRONG_LETTER and first.cell is not None:
            remark += (
                f" There it says {LETTERS[first.said.letters[0]]} and plays {LETTERS[first.cell]}."
            )
        if lapse is Lapse.BAD_STATUS:
            remark += f" There it is {first.run.status}."
        remarks.append(remark)
    return remarks + [
        f"A remark from the compiler: {warning[:200]}" for warning in manners.warnings
    ]


def what_the_program_did(answer: ProgramAnswer) -> str:
    """Why its answer holds no legal move."""
    said, run = answer.said, answer.run
    changed = cell_names(changed_cells(answer.board, said.after), "and") if said.after else ""
    match answer.fault:
        case Fault.DID_NOT_END:
            return (
                "It was stopped with no answer: "
                f"it is in an endless loop, or needs over {SECONDS:.0f} seconds."
            )
        case Fault.FLOOD:
            return f"It was stopped for printing over {MOST_OUTPUT:,} characters."
        case Fault.TOO_BIG:
            return "It was stopped for using too much memory, or starting too many processes."
        case Fault.CRASH:
            how = SIGNALS.get(run.status, f"exit status {run.status}")
            return f"It ended with {how}, and I found no new board in what it printed."
        case Fault.CHANGED_BOARD:
            new_board = as_marks(said.after or ())
            return f"The board was changed in {changed}: its new board is {new_board}."
        case Fault.TAKEN_CELL:
            return f"It wrote over the mark in {changed}."
        case Fault.WRONG_MARK:
            return f"It put an O in {changed}, not an X."
    names = f"It names {LETTERS[said.letters[0]]}, but " if len(said.letters) == 1 else ""
    return f"{names}I could not read a board with a move on it in what it printed."


def program_panel(review: Review, manners: Manners) -> Panel:
    panel = verdict_panel(replace(review, also_passes=""), why_no_move=_why_no_move)
    other_rule = f"It passes --rule {review.also_passes}. Is that the one that you meant?"
    first = [other_rule] if review.also_passes else []
    return replace(panel, details=(*first, *panel.details, *remarks_on(manners)))


def _why_no_move(answer: Answer) -> list[Part]:
    assert isinstance(answer, ProgramAnswer)
    parts: list[Part] = [what_the_program_did(answer)]
    if answer.fault in (Fault.CRASH, Fault.NO_NEW_BOARD):
        lines = ", ".join(f'"{line}"' for line in answer.run.typed.splitlines())
        parts.append(f"The lines that I had ready to type: {lines}.")
    return parts
