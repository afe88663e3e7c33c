"""Work out the weight of each part and task, from the options --weight, --steps and --projects."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tictactoe.errors import InputError, brief
from tictactoe.exercises.assigned_notebooks import TABLES, functions_by_number
from tictactoe.exercises.lessons.projects import USUAL_PROJECTS
from tictactoe.exercises.lessons.workbook import STEPS
from tictactoe.grading.csv_files import letters_of, number_in
from tictactoe.grading.mark import Mark
from tictactoe.grading.one_submission.part_scores import MarkPart
from tictactoe.notation.cells import listed

Options = Mapping[str, Sequence[str]]  # what was typed after --weight, --steps and --projects


@dataclass(frozen=True)
class Scheme:
    """The weight of each part and task that counts, and the options that chose them."""

    weights: dict[str, float]  # of a program's parts, and of the notebooks' tasks that count
    options: Options

    @property
    def flags(self) -> list[str]:
        return [option for option in self.options if option in TABLES]

    def worth(self, mark: Mark) -> dict[str, float]:
        """Return the weights of this submission's parts, scaled to add up to 100."""
        its_own = {name: weight for name, weight in self.weights.items() if name in mark.shares}
        return {name: 100 * weight / sum(its_own.values()) for name, weight in its_own.items()}

    def total(self, mark: Mark) -> float | None:
        if not mark.shares:
            return None
        lost = sum(worth * (1 - mark.shares[name]) for name, worth in self.worth(mark).items())
        return min(round(100 - lost, 2), 99.99) if lost else 100  # so that full means faultless


def scheme_from(named: Options, kept: Options) -> Scheme:
    """Return the weights for the options given now, and those kept from an earlier run.

    An option that is given now replaces the one that was kept.
    """
    options = {option: kept[option] for option in kept if option not in named} | dict(named)
    parts = {part.heading: float(part.weight) for part in MarkPart}
    tasks = {task: 1.0 for step in _chosen("steps", options, f"1-{len(STEPS)}") for task in step}
    projects = {
        task: 1 / len(project)
        for project in _chosen("projects", options, USUAL_PROJECTS)
        for task in project
    }
    chosen = parts | tasks | projects
    for weight in options.get("weight", ()):
        name, _, text = weight.partition("=")
        matching = [known for known in chosen if letters_of(known) == letters_of(name)]
        if not matching and "weight" in named:
            names = listed(part.replace(" ", "-") for part in parts)
            raise InputError(f"There is no part {brief(name)}: choose {names}, or a marked task.")
        if (number := number_in(text)) is None or number < 0:
            raise InputError(f"{brief(weight)} needs a number from 0 up, like --weight wins=30.")
        chosen |= dict.fromkeys(matching, number)
    if not all(any(chosen[name] for name in group) for group in (parts, tasks, projects)):
        raise InputError("With every weight at 0 there is nothing to mark: leave one above 0.")
    return Scheme(chosen, options)


def _chosen(flag: str, options: Options, unless_named: str) -> list[list[str]]:
    last, found = len(TABLES[flag]), set[int]()
    [text] = options.get(flag, [unless_named])
    for piece in text.replace(" ", "").split(","):
        ends = re.fullmatch(r"(\d{1,3})(?:[-–](\d{1,3}))?", piece)
        if not ends or not 1 <= int(ends[1]) <= int(ends[2] or ends[1]) <= last:
            raise InputError(
                f"{brief(text)} is not among {flag} 1 to {last}: write it like --{flag} 1-2."
            )
        found.update(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
    return [functions_by_number(flag)[number] for number in sorted(found)]
