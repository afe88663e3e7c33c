"""Record the dialogues by really running the program."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tictactoe.board import Board
from tictactoe.checking.rules import RULES
from tictactoe.checking.words.misses import what_went_wrong
from tictactoe.notation.cells import LETTERS, X, cell_names
from tictactoe.notation.text import as_codes
from tictactoe.running.build import command_for
from tictactoe.running.process import run
from tictactoe.running.transcript import answer_in

COLUMNS, MOST_LINES = 80, 90  # a terminal's width, and the most that one page can hold


@dataclass(frozen=True)
class Dialogue:
    caption: str
    text: str
    fault: str  # "" if the move is right


def record_dialogues(program: Path, boards: Mapping[str, Board]) -> list[Dialogue]:
    captions = [f"Dialogue {number}: {kind}" for number, kind in enumerate(boards, start=1)]
    with command_for(program) as command, ThreadPoolExecutor(len(boards)) as pool:
        return list(pool.map(partial(_dialogue, command, program), captions, boards.values()))


def _dialogue(command: list[str], program: Path, caption: str, board: Board) -> Dialogue:
    result = run(command, as_codes(board), as_terminal=True)
    answer, allowed = answer_in(board, result), RULES["top-row"].allowed(board, X)
    if answer.cell in allowed:
        fault = ""
    elif answer.cell is None:
        fault = what_went_wrong(answer)
    else:
        fault = f"It played {LETTERS[answer.cell]}, and should have played {cell_names(allowed)}."
    # A traceback names the program by its whole path, which is nobody else's business.
    text = result.output.replace(str(program.resolve()), program.name)
    return Dialogue(caption, _as_on_a_screen(text), fault)


def _as_on_a_screen(text: str) -> str:
    lines = [
        line[start : start + COLUMNS]
        for line in text.expandtabs().rstrip("\n").split("\n")
        for start in range(0, len(line) or 1, COLUMNS)
    ]
    if len(lines) > MOST_LINES:
        lines = [*lines[: MOST_LINES - 1], "[The rest is left out: it does not fit on a page.]"]
    return "\n".join(lines)
