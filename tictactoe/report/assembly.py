"""Put a report together."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from tictactoe.notation.errors import InputError, brief
from tictactoe.report.calls import chart_of
from tictactoe.report.dialogues import record_dialogues
from tictactoe.report.kinds import seven_boards
from tictactoe.report.own_boards import own_boards
from tictactoe.report.pdf import as_svg, typeset
from tictactoe.report.result import Report, Shown, as_panel, as_text
from tictactoe.running.build import CPP_ENDINGS
from tictactoe.running.files import read_bytes, read_text, write_whole

OUR_PROGRAM = Path(__file__).with_name("top_row_program.py")
TITLE = "Tic-tac-toe: choosing a move"
IMAGE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".svg": "svg+xml"}


def make_report(
    names: str | Sequence[str] = (),
    *,
    title: str = "",
    seed: int = 0,
    program: str | Path | None = None,
    boards: str | Path | Iterable[object] | None = None,
    chart: str | Path | None = None,
    output: str | Path = "report.pdf",
) -> Report:
    """Run a program on seven boards. Write the PDF, or to a .txt file just the dialogues.

    `boards` is a file's name or a list of boards. The seed fills the kinds that it leaves out.
    """
    program, output = Path(program or OUR_PROGRAM), Path(output)
    boards = Path(boards) if boards and isinstance(boards, str) else boards or []
    image = Path(chart) if chart else None
    _refuse_bad_output(output, [program, boards, image])
    if not isinstance(seed, int):
        raise InputError(f"The seed must be a whole number, like 7, and not {brief(seed)}.")
    seven = seven_boards(seed, own_boards(boards))

    first_page = shown_chart = None
    if output.suffix.lower() == ".txt":
        dialogues = record_dialogues(program, seven)
        data = as_text(dialogues).encode("utf-8")
    else:
        front = {"names": _authors(names), "title": " ".join(str(title).split()) or TITLE}
        listing = _listing(program)
        shown_chart, drawing, ending = _chart(program, listing["source"], image)
        dialogues = record_dialogues(program, seven)
        content = {**front, **listing, "dialogues": [vars(dialogue) for dialogue in dialogues]}
        data = typeset(content, drawing, ending, "pdf")
        first_page = Shown(
            partial(typeset, content, drawing, ending, "png"), "png", "The title page"
        )
    write_whole(output, data)

    faults = [f"{d.caption}. The program went wrong. {d.fault}" for d in dialogues if d.fault]
    notes = [
        f'Note: no real game reaches the board for "{kind}". {board.problem}'
        for kind, board in seven.items()
        if board.problem
    ]
    return Report(
        output, not faults, as_panel(dialogues), shown_chart, first_page, (*notes, *faults)
    )


def _refuse_bad_output(output: Path, inputs: list[object]) -> None:
    for path in inputs:
        if isinstance(path, Path) and path.exists() and output.exists() and output.samefile(path):
            raise InputError(f"{output} is one of the inputs: write to another file, like out.pdf.")
    if output.suffix.lower() not in (".pdf", ".txt"):
        raise InputError(f"I cannot write {output}: name a file like report.pdf or dialogues.txt.")


def _authors(names: str | Sequence[str]) -> list[str]:
    given = [names] if isinstance(names, str) else names
    authors = [" ".join(str(name).split()) for name in given if str(name).strip()]
    if len(authors) not in (1, 2):
        raise InputError('A report needs one name, or two for a pair, like --name "Zoë Example".')
    return authors


def _listing(program: Path) -> dict[str, str]:
    ending = program.suffix.lower()
    if ending not in (".py", *CPP_ENDINGS):
        raise InputError(f"A report prints the source, so give a .py or .cpp file, not {program}.")
    source = read_text(program).replace("\f", "").rstrip("\n")
    return {
        "filename": program.name,
        "source": source,
        "language": "py" if ending == ".py" else "cpp",
    }


def _chart(program: Path, source: str, image: Path | None) -> tuple[object, bytes, str]:
    """The chart for a notebook to show, the bytes of its file, and that file's ending."""
    if image:
        ending = image.suffix.lower()
        if ending not in IMAGE_TYPES:
            raise InputError(f"I cannot use {image} as the chart: give a PNG, JPEG or SVG file.")
        data = read_bytes(image, megabytes=30)
        return Shown(lambda: data, IMAGE_TYPES[ending], "The structure chart"), data, ending
    if program.suffix.lower() != ".py":
        raise InputError("I can chart only Python: give your own drawing, like --chart chart.png.")
    picture = chart_of(source, program.name)
    return picture, as_svg(picture), ".svg"
