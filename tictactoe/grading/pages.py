"""The page for each student, and the page for the teacher. Students' text stays text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial
from statistics import median

from jinja2 import Environment, PackageLoader, StrictUndefined

from tictactoe.display.board_html import board_html
from tictactoe.display.panel import Panel
from tictactoe.grading.marking.working import Working
from tictactoe.grading.people import Person
from tictactoe.grading.scheme import Scheme
from tictactoe.grading.sheets import number_text
from tictactoe.notation.text import as_codes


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


def working_html(working: Working) -> str:
    return _rendered("part.html", working=working)


def program_feedback(words: Mapping[str, str], panel: Panel) -> str:
    return _rendered("program.html", words=words, panel=panel._repr_html_())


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
