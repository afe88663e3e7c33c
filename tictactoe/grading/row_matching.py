"""Match each row of teacher.csv to a person in the class, and refuse a row that is ambiguous."""

from collections.abc import Callable
from fnmatch import fnmatchcase

from tictactoe.errors import InputError, brief
from tictactoe.grading.csv_files import escape_formula, letters_of
from tictactoe.grading.people import Person, Ruling
from tictactoe.grading.submissions import without_endings
from tictactoe.grading.teacher_csv import TeachersRow


def _same_name(person: Person, name: str) -> bool:
    """Tell whether a name from teacher.csv is this person's, whatever its case and punctuation.

    A ? matches any character, since a spreadsheet saves one for each letter that it cannot encode.
    """
    pattern = name.replace("[", "[[]").replace("*", "[*]")
    is_spelt_alike = bool(letters_of(name)) and letters_of(person.name) in map(
        letters_of, (name, without_endings(name))
    )
    return is_spelt_alike or fnmatchcase(person.name, pattern)


def _is_retyped(person: Person, name: str) -> bool:
    """Tell whether a name is empty or shares a word with this person's.

    That is enough when the row has the right id.
    """
    words = {*map(letters_of, name.split())}
    return not name or not words.isdisjoint(map(letters_of, person.name.split()))


def _has_moodles_id(person: Person) -> bool:
    """Tell whether this person's id came from Moodle.

    If not, their row may hold any number of the teacher's own.
    """
    return bool(person.submitted_as if person.submission else person.id)


# The surest first. A group's id may be the same number as somebody else's.
WAYS_TO_MATCH: tuple[Callable[[Person, str, str], bool], ...] = (
    lambda person, name, id: (escape_formula(person.name), person.id) == (escape_formula(name), id),
    lambda person, name, id: person.id == id and _same_name(person, name),
    lambda person, name, id: bool(id) and person.id == id and _is_retyped(person, name),
    lambda person, name, id: not (id and _has_moodles_id(person)) and _same_name(person, name),
)


def apply_rulings(rows: list[TeachersRow], people: list[Person]) -> list[str]:
    """Give each person their override from teacher.csv, and return notes for the teacher."""
    notes = []
    for row in rows:
        matches = ([p for p in people if fits(p, row.name, row.id)] for fits in WAYS_TO_MATCH)
        found = next(filter(None, matches), [])
        if row.ruling != Ruling():
            _refuse_if_unsure(row, found, people)
            if not found:
                found = [Person(row.name, row.id)]
                people += found
                notes.append(f"Note: {row.place}, {row.name or row.id} matches no submission.")
            found[0].ruling = row.ruling
        for person in found:
            person.has_a_row = True
    return notes


def _refuse_if_unsure(row: TeachersRow, found: list[Person], people: list[Person]) -> None:
    """Raise InputError unless this row of teacher.csv is clearly about at most one person."""
    named = [person for person in people if _same_name(person, row.name)]
    if named and set(named).isdisjoint(found):
        raise InputError(
            f"{row.place}, the id {brief(row.id)} is not that of {brief(row.name)}: "
            f"it should be {named[0].id or 'empty'}."
        )
    numbered = [person for person in people if person.is_a_participant and person.id == row.id]
    if numbered and not found:
        raise InputError(
            f"{row.place}, the id {row.id} is that of {brief(numbered[0].name)}, and not of "
            f"{brief(row.name)}: mend one of them."
        )
    if not (row.name or row.id):
        raise InputError(f"{row.place} has no name and no id: say whom it is for.")
    if len(found) > 1 or (found and found[0].ruling not in (Ruling(), row.ruling)):
        raise InputError(
            f"{row.place}, I cannot tell which row is for which {brief(row.name or row.id)}: "
            "give each student one row, with their id."
        )
