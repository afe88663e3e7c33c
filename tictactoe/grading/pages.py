"""The page for each student, and the page for the teacher. Students' text stays text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial
from statistics import median

from jinja2 import Environment, PackageLoader, StrictUndefined

from tictactoe.display.board_html import board_html
from tictactoe.display.panel import Panel
from tictactoe.grading.mark import Mark
from tictactoe.grading.parts import MarkPart, Score, points
from tictactoe.grading.submissions import Submission
from tictactoe.notation.text import as_codes

MEANT_TO = {
    MarkPart.PROMPT: "Ask for the board before reading it.",
    MarkPart.FIRST_BOARD: "Print the board before the move.",
    MarkPart.WINS: "Complete each line. Shown: a board for each line that is missed.",
    MarkPart.BLOCKS: "Block each line. Shown: a board for each line that is missed.",
    MarkPart.ORDER: "Win where it could also block. This shows only on lines that it knows.",
    MarkPart.FREE_CELL: "Take a free cell when there is nothing to win or block.",
    MarkPart.SENTENCE: "Name the cell's letter, and say when the move wins or blocks.",
    MarkPart.NEW_BOARD: "Print the board with the move on it.",
}


def number_text(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")


def _rendered(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


@cache
def _templates() -> Environment:
    loader = PackageLoader("tictactoe.grading")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    templates.filters.update(
        number=number_text, codes=as_codes, picture=partial(board_html, size=24)
    )
    return templates


def program_feedback(scores: Mapping[MarkPart, Score], panel: Panel) -> str:
    rows = [(part, points(part, score), score, MEANT_TO[part]) for part, score in scores.items()]
    return _rendered("program.html", rows=rows, panel=panel._repr_html_())


def workbook_feedback(tasks: Mapping[str, tuple[bool, str]]) -> str:
    return _rendered("workbook.html", tasks=tasks)


def student_page(student: Submission, mark: Mark) -> str:
    return _rendered("student.html", title=f"Feedback for {student.name}", mark=mark)


def teacher_page(marks: Sequence[tuple[Submission, Mark, str]]) -> str:
    """Each student comes with the path of their page."""
    totals = [mark.total for _, mark, _ in marks if mark.total is not None]
    tens = Counter(int(total // 10) for total in totals)
    bands = {"100": tens[10]} | {
        f"{10 * n} to under {10 * n + 10}": tens[n] for n in range(9, -1, -1)
    }
    return _rendered(
        "class.html",
        title="The class",
        everybody=marks,
        needing_a_look=[row for row in marks if row[1].needs_a_look],
        totals=totals,
        median=median(totals or [0]),
        bands=bands,
        mistakes=dict(Counter(name for _, mark, _ in marks for name in mark.lost).most_common()),
    )
