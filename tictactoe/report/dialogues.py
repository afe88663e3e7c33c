"""Record the report's dialogues, by running the program on each board."""

from collections.abc import Mapping
from dataclasses import dataclass

from tictactoe.board import Board
from tictactoe.judging.rules import RULES, Rule
from tictactoe.notation.cells import LETTERS, X, cell_names
from tictactoe.programs.build import Built
from tictactoe.programs.program_words import what_the_program_did
from tictactoe.programs.reading.habits import as_prompted
from tictactoe.programs.session import ProgramReply, reply_in, session_with

COLUMNS, MOST_LINES = 80, 90  # a terminal's width, and the most that one page can hold


@dataclass(frozen=True)
class Dialogue:
    """One run of the program as the report shows it, with a complaint if its move is wrong."""

    caption: str
    text: str
    complaint: str  # "" if the move is right
    cell: int | None


def record_dialogues(built: Built, boards: Mapping[str, Board], rule: Rule) -> list[Dialogue]:
    captions = [f"Dialogue {number}: {kind}" for number, kind in enumerate(boards, start=1)]
    # A runner each, whatever the cores: most of a dialogue is waiting for the program to wait.
    with session_with(built, rule.extra_seconds, len(boards)) as session:
        habits = as_prompted(session.runners[0], built.launch, session.habits, session.seconds)
        runs = session.dialogues(list(boards.values()), habits)
    dialogues = []
    for caption, board, run in zip(captions, boards.values(), runs, strict=True):
        text, reply = run.screen.replace(session.folder, ""), reply_in(board, run, habits)
        dialogues.append(
            Dialogue(caption, _as_on_a_screen(text), _complaint(reply, rule), reply.cell)
        )
    return dialogues


def _complaint(reply: ProgramReply, rule: Rule) -> str:
    allowed = rule.allowed(reply.board, X)
    if rule.plays_on:  # it may never meet this board in a game, so a sound move will do
        allowed = sorted({*allowed, *RULES["full-board"].allowed(reply.board, X)})
    if reply.cell is None:
        return what_the_program_did(reply)
    if reply.cell in allowed:
        return ""
    wanted = f'the rule "{rule.name}" asks for {cell_names(allowed)}'
    return f"It played {LETTERS[reply.cell]}, and {wanted}."


def _as_on_a_screen(text: str) -> str:
    lines = [
        line[start : start + COLUMNS]
        for line in text.expandtabs().rstrip("\n").split("\n")
        for start in range(0, len(line) or 1, COLUMNS)
    ]
    if len(lines) > MOST_LINES:
        lines = [*lines[: MOST_LINES - 1], "[The rest is left out: it does not fit on a page.]"]
    return "\n".join(lines)
