"""The page for each student, and the page for the teacher. Students' text stays text."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from statistics import median
from urllib.parse import quote

from tictactoe.checking.review import Review
from tictactoe.checking.words.verdicts import verdict_panel
from tictactoe.display.board_html import board_html
from tictactoe.grading.mark import Mark
from tictactoe.grading.parts import MarkPart, Score, points
from tictactoe.grading.submissions import Submission
from tictactoe.notation.text import as_codes

PAGE_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em; }
table.list { border-collapse: collapse; }
.list > tbody > tr > * {
  text-align: left; vertical-align: top; padding: 4px 16px 4px 0; border-bottom: 1px solid #ddd;
}
.bar { background: #0072b2; height: 1em; display: inline-block; margin-right: 6px; }
.board { display: inline-block; margin-right: 12px; font-size: 12px; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; line-height: 1.25; }
"""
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


def _page(title: str, body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(title)}</title><style>{PAGE_STYLE}</style><h1>{escape(title)}</h1>{body}</html>\n"
    )


def _list(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The rows are HTML already."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f'<table class="list"><tr>{head}</tr>{body}</table>'


def program_feedback(scores: Mapping[MarkPart, Score], review: Review) -> str:
    rows = []
    for part, score in scores.items():
        boards = [
            f'<div class="board">{board_html(board, size=24)}{as_codes(board)}</div>'
            for board in score.failing[:4]
        ]
        advice = f"{escape(MEANT_TO[part])}<br>{''.join(boards)}" if score.share < 1 else ""
        rows.append(
            [part.heading, f"{number_text(points(part, score))}&nbsp;of&nbsp;{part.weight}", advice]
        )
    table = _list(["part", "mark", "what to do, and boards where it went wrong"], rows)
    return f"{table}<h2>What the check found</h2>{verdict_panel(review)._repr_html_()}"


def workbook_feedback(tasks: Mapping[str, tuple[bool, str]]) -> str:
    rows = [[task, f"<pre>{escape(said)}</pre>"] for task, (_, said) in tasks.items()]
    return _list(["task", "what its check said"], rows)


def student_page(student: Submission, mark: Mark) -> str:
    result = "No mark yet" if mark.total is None else f"{number_text(mark.total)} out of 100"
    return _page(
        f"Feedback for {student.name}",
        f"<h2>{result}</h2><p>{escape(mark.note)}</p>{mark.feedback}",
    )


def teacher_page(marks: Sequence[tuple[Submission, Mark, str]]) -> str:
    """Each student comes with the path of their page."""
    totals = [mark.total for _, mark, _ in marks if mark.total is not None]
    middle = f" The median is {number_text(median(totals))}." if totals else ""
    tens = Counter(int(total // 10) for total in totals)
    bands = {
        f"{10 * n} to under {10 * n + 10}" if n < 10 else "100": tens[n] for n in range(10, -1, -1)
    }
    mistakes = Counter(heading for _, mark, _ in marks for heading in mark.lost)

    def students(chosen: Iterable[tuple[Submission, Mark, str]]) -> str:
        rows = []
        for student, mark, page in chosen:
            link = f'<a href="{quote(page)}">{escape(student.name)}</a> {student.id}'
            rows.append(
                [link, "none" if mark.total is None else number_text(mark.total), escape(mark.note)]
            )
        return _list(["student", "mark", "note"], rows) if rows else "<p>Nobody.</p>"

    return _page(
        "The class",
        f"<p>Submissions: {len(marks)}. With a mark: {len(totals)}.{middle}</p>"
        f"<h2>Who needs a look</h2>{students(row for row in marks if row[1].needs_a_look)}"
        f"<h2>The spread of marks</h2>{_bars('mark', bands)}"
        f"<h2>The commonest mistakes</h2>{_bars('marks lost on', dict(mistakes.most_common()))}"
        f"<h2>Everybody</h2>{students(marks)}",
    )


def _bars(heading: str, counts: Mapping[str, int]) -> str:
    longest = max([1, *counts.values()])
    rows = [
        [escape(name), f'<span class="bar" style="width:{300 * count // longest}px"></span>{count}']
        for name, count in counts.items()
    ]
    return _list([heading, "students"], rows)
