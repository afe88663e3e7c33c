"""Flag the marks that the teacher should look at, given the options and the rest of the class.

These reasons are never shown to the student.
"""

from collections import Counter
from collections.abc import Sequence

from tictactoe.exercises.assigned_notebooks import functions_by_number
from tictactoe.grading.mark import Mark
from tictactoe.grading.one_submission.program_or_notebook import CALLED
from tictactoe.grading.people import Person
from tictactoe.grading.weights import Scheme

THE_ASSIGNMENT = {*functions_by_number("steps")[1], *functions_by_number("steps")[2]}


def raise_doubts(people: list[Person], scheme: Scheme) -> list[str]:
    """Add to each person the reasons why their mark needs a look by the teacher.

    Return a note for each guess that we made about what work was set.
    """
    marks, guesses = [person.mark for person in people], Counter[str]()
    for person in [person for person in people if person.ours is not None]:
        mark, flags = person.mark, scheme.flags
        guess = _guess_at_the_kind(mark, marks, flags) or _guess_at_the_tasks(mark, marks, scheme)
        if guess:
            person.doubts.append(guess)
            guesses[guess] += 1
        if mark.wrong_share >= 0.1 and (person.ours or 0) > 95:
            person.doubts.append(
                "It gets over 95, but some part of it, if only its words, is wrong on a tenth of "
                "the boards or more."
            )
        if mark.close_to:
            person.doubts.append(f"Its code is very like {mark.close_to}. Honest work can be, too.")
    return [f"Note: marks that rest on a guess: {n}. {guess}" for guess, n in guesses.items()]


def _guess_at_the_kind(mark: Mark, marks: list[Mark], flags: Sequence[str]) -> str:
    """Return a warning if we may have marked the wrong kind of work, or else ""."""
    marked = f"I marked {CALLED[mark.flag]}"
    if flags and mark.flag not in flags:
        return f"{marked}, since none of the work that --{flags[-1]} asks for is begun."
    for other in sorted(mark.begun.keys() - {mark.flag}):
        if other in flags:
            return f"{marked}, and not {CALLED[other]}: --steps and --projects both apply here."
        is_usual = 2 * sum(each.flag == other for each in marks) >= len(marks)
        if not flags and (mark.flag or is_usual or {*mark.begun[other]} - THE_ASSIGNMENT):
            return f"{marked}, and not {CALLED[other]}. If you set that, add --{other}."
    return ""


def _guess_at_the_tasks(mark: Mark, marks: list[Mark], scheme: Scheme) -> str:
    """Return a warning if marks were lost on tasks that most of the class did not begin."""
    if not mark.flag or mark.flag in scheme.flags:
        return ""
    begun = [{*other.begun[mark.flag]} for other in marks if other.flag == mark.flag]
    lost, usual = {task for task in scheme.worth(mark) if not mark.shares[task]}, []
    for number, tasks in functions_by_number(mark.flag).items():
        if 2 * sum(not each.isdisjoint(tasks) for each in begun) >= len(begun):
            usual.append(str(number))
            lost -= {*tasks}
    if not lost:
        return ""
    return (
        f"It loses marks for {mark.flag} that most of the class did not begin. Name those that you "
        f"set, like --{mark.flag} {','.join(usual) or 1}."
    )
