"""The public function make_report(), which runs a program and assembles its report."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tictactoe.board import Board
from tictactoe.errors import ArgumentError, BoardError, InputError, brief
from tictactoe.judging.rules import Rule, rule_named
from tictactoe.notation.cells import X
from tictactoe.programs.build import build, refuse_what_cannot_run
from tictactoe.programs.find_program import Language, Program, find_program
from tictactoe.programs.likeness import OUR_PROGRAM, is_the_example
from tictactoe.report.board_kinds import seven_boards
from tictactoe.report.chart import Chart, drawn_chart, own_chart
from tictactoe.report.dialogues import Dialogue, record_dialogues
from tictactoe.report.listings import listings_of, sources_of
from tictactoe.report.output import as_a_handout, write_output
from tictactoe.report.own_boards import own_boards
from tictactoe.report.pdf import typeset
from tictactoe.report.result import LazyImage, Report, as_panel, dialogues_text

TITLE = "Tic-tac-toe: choosing a move"


def make_report(
    names: str | Sequence[str] = (),
    *,
    title: str = "",
    seed: int = 0,
    program: str | Path | Sequence[str | Path] | None = None,
    boards: str | Path | Iterable[object] | None = None,
    chart: str | Path | None = None,
    output: str | Path = "report.pdf",
    rule: str = "top-row",
) -> Report:
    """Run a program on seven boards, and write its PDF report, or its dialogues to a .txt file.

    `program` is a file, a folder or a list of sources. `boards` is a file's name or a list of
    boards. The seed fills the kinds that it leaves out.
    """
    several = program if isinstance(program, list | tuple) else [program]
    paths = [_path(each, 'program="my_player.py"') for each in several if each] or [OUR_PROGRAM]
    image = _path(chart, 'chart="chart.png"') if chart else None
    output, own = _path(output, 'output="report.pdf"'), _boards_given(boards)
    _refuse_bad_output(output, [*paths, own, image])
    if not isinstance(seed, int):
        raise InputError(f"The seed must be a whole number, like 7, and not {brief(seed)}.")
    seven, standard = seven_boards(seed, own_boards(own)), rule_named(rule)
    notes = [
        f'Note: no real game reaches the board for "{kind}". {board.problem}'
        for kind, board in seven.items()
        if board.problem
    ]

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        found = find_program(paths, Path(scratch))
        refuse_what_cannot_run(found)

        def run_it() -> list[Dialogue]:
            return record_dialogues(build(found, Path(scratch)), seven, standard)

        if output.suffix.lower() == ".txt":
            dialogues, first_page, shown_chart = run_it(), None, None
            data = as_a_handout(dialogues_text(dialogues))
        else:  # all that can be refused comes before the slow part
            authors, sources = _authors(names), sources_of(found)
            listings, drawing = listings_of(sources), _chart_of(found, sources, image)
            dialogues = run_it()
            content = {
                "names": authors,
                "title": " ".join(str(title or "").split()) or TITLE,
                "is_the_example": is_the_example(found.files[0]),
                "seed": str(seed),
                "rule": rule,
                "listings": listings,
                "dialogues": [vars(dialogue) for dialogue in dialogues],
            }
            made = partial(typeset, content, drawing, [file.read_bytes() for file in found.files])
            data, first_page = made("pdf"), LazyImage(partial(made, "png"), "png", "The title page")
            shown_chart, notes = drawing.shown, [*notes, *drawing.notes]

    notes += write_output(output, data)
    complaints = [
        f"{d.caption}. The program went wrong. {d.complaint}" for d in dialogues if d.complaint
    ]
    if complaints and (wider := _rule_passed(dialogues, seven, standard)):
        complaints.append(
            f'All seven moves are right by the rule "{wider}". If that is the one that you '
            f'meant, add rule="{wider}", or in a terminal --rule {wider}.'
        )

    def save_dialogues(filename: str | Path) -> Report:
        """Write the report's dialogues as plain text, without running the program again."""
        path = _path(filename, '"dialogues.txt"')
        if path.suffix.lower() != ".txt":
            raise InputError(f"I cannot write {path}: name a file like dialogues.txt.")
        _refuse_bad_output(path, [*paths, own])
        kept = write_output(path, as_a_handout(dialogues_text(dialogues)))
        return replace(report, path=path, remarks=(*kept, *complaints))

    shown = as_panel(dialogues), shown_chart, first_page
    report = Report(output, not complaints, *shown, (*notes, *complaints), save_dialogues)
    return report


def _rule_passed(dialogues: list[Dialogue], seven: Mapping[str, Board], failed: Rule) -> str:
    moves = list(zip(dialogues, seven.values(), strict=True))
    for name in failed.neighbours:
        if all(dialogue.cell in rule_named(name).allowed(board, X) for dialogue, board in moves):
            return name
    return ""


def _path(given: object, example: str) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise InputError(
            f"{brief(given)} is not a file's name: give one in quotes, like {example}."
        )
    return Path(given)


def _boards_given(boards: object) -> Path | Iterable[object]:
    example = 'boards=["1 0 1 2 2 0 0 0 0"]'
    if isinstance(boards, Board) or (isinstance(boards, str) and _is_a_board(boards)):
        raise InputError(f"That is one board, and boards wants a list of them, like {example}.")
    if boards is None or (isinstance(boards, str) and not boards):
        return []
    if isinstance(boards, str | Path):
        return Path(boards)
    if not isinstance(boards, Iterable):
        raise InputError(f"boards is a list or a file's name, like {example}, not {brief(boards)}.")
    return boards


def _is_a_board(text: str) -> bool:
    try:
        Board.parse(text)
    except BoardError:
        return False
    return not os.path.exists(text)  # noqa: PTH110 (any text will do)


def _chart_of(program: Program, sources: Mapping[str, str], image: Path | None) -> Chart:
    if image:
        return own_chart(image)
    if program.language is not Language.PYTHON:
        cause = "I can chart only Python: give your own drawing"
        raise ArgumentError(cause, 'chart="chart.png"', "--chart chart.png")
    return drawn_chart(sources)


def _refuse_bad_output(output: Path, inputs: list[object]) -> None:
    for path in inputs:
        if isinstance(path, Path) and path.exists() and output.exists() and output.samefile(path):
            raise InputError(f"{output} is one of the inputs: write to another file, like out.pdf.")
    if output.suffix.lower() not in (".pdf", ".txt"):
        raise InputError(f"I cannot write {output}: name a file like report.pdf or dialogues.txt.")


def _authors(names: object) -> list[str]:
    given = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    authors = [" ".join(str(name).split()) for name in given if name and str(name).strip()]
    if len(authors) not in (1, 2):
        cause = "A report needs one name, or two for a pair"
        raise ArgumentError(cause, 'names=["Zoë Example"]', '--name "Zoë Example"')
    return authors
