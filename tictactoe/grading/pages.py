"""Render the HTML page for each student, and the one for the teacher. Users' text is escaped."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from statistics import median

from jinja2 import Environment, PackageLoader, StrictUndefined

from tictactoe.display.board_html import board_html
from tictactoe.display.panel import Panel
from tictactoe.grading.csv_files import number_text
from tictactoe.grading.one_submission.mark_explanations import examples_for, figures_for
from tictactoe.grading.one_submission.part_scores import MarkPart, ScoredRuns
from tictactoe.grading.people import Person
from tictactoe.grading.weights import Scheme
from tictactoe.notation.cells import X
from tictactoe.notation.text import as_codes
from tictactoe.players.move import effect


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


def part_explanation_html(part: MarkPart, scored: ScoredRuns) -> str:
    figures, examples = figures_for(part, scored), examples_for(part, scored)
    return _rendered("part.html", figures=figures, examples=examples)


def program_feedback(scored: ScoredRuns, panel: Panel) -> str:
    """Return HTML with the check's feedback, and the moves on which each sentence was printed."""
    uses: dict[str, tuple[str, str, Counter[str]]] = {}
    for board, said in scored.announcements.items():
        first_use = scored.replies[board].said.words, said.claim, Counter[str]()
        _, _, moves = uses.setdefault(said.sentence, first_use)
        moves[effect(board, scored.moves[board], X)] += 1
    sentences = sorted(uses.values(), key=lambda use: -use[2].total())
    return _rendered("program.html", sentences=sentences, panel=panel._repr_html_())


def student_page(person: Person, scheme: Scheme) -> str:
    title = f"Feedback for {person.name}"
    return _rendered("student.html", title=title, person=person, scheme=scheme)


def teacher_page(people: Sequence[Person], scheme: Scheme, notes: Sequence[str]) -> str:
    totals = [person.total for person in people if person.total is not None]
    tens = Counter(int(total // 10) for total in totals)
    bands = {"100": tens[10]} | {
        f"{10 * n} to under {10 * n + 10}": tens[n] for n in range(9, -1, -1)
    }
    lost = [name for p in people for name in scheme.worth(p.mark) if p.mark.shares[name] < 1]
    return _rendered(
        "class.html",
        title="The class",
        people=people,
        scheme=scheme,
        notes=notes,
        totals=totals,
        median=median(totals or [0]),
        bands=bands,
        mistakes=dict(Counter(lost).most_common()),
    )
