"""Exercises in which all the work is the reader's, and which build on each other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from types import ModuleType

from tictactoe.calls.reach import names_for, own_functions, reachable, values_used
from tictactoe.calls.replies import SMALL, Case, Reply
from tictactoe.calls.runner import Runner
from tictactoe.checking.judge import Verdict
from tictactoe.checking.player_task import AsAPlayer
from tictactoe.checking.result import Explanation
from tictactoe.checking.stages import run_and_judge
from tictactoe.diagnosis.budget import found_by
from tictactoe.exercises.marking.exercise import Exercise
from tictactoe.exercises.marking.on_cases import OnCases
from tictactoe.players.move import Function, Move, NoMove

COURSE_PLAYERS = ("tictactoe.players", "tictactoe.search", "tictactoe.report")
# These give the solver's answers. All else in tictactoe.views only draws, plays or counts.
ANSWERING_VIEWS = {"compare", "draw_tree", "draw_values", "explain", "find_boards", "move_results"}


@dataclass(frozen=True)
class CodeRequirement:
    """A task that is about how the function is written. Its one case needs no call."""

    holds: Callable[[Function], bool]
    complaint: Callable[[Function], str]

    def plan(self, runner: Runner) -> Sequence[Case]:
        return [Case(accepts=lambda reply: reply.result is True)]

    def run(self, runner: Runner, cases: Sequence[Case]) -> Sequence[Reply]:
        return [Reply(case, self.holds(runner.function)) for case in cases]

    def explain(self, runner: Runner, verdict: Verdict) -> Explanation:
        return Explanation(() if verdict.passed else (self.complaint(runner.function),))


def _searches_elsewhere(function: Function) -> list[str]:
    """The searches that it uses, if none of them is in its own cell."""
    owns = own_functions(function)
    searches = [own for own in owns if own.__name__ in values_used(own)]
    is_its_own = any(own.__code__.co_filename == owns[0].__code__.co_filename for own in searches)
    return [] if is_its_own else [own.__name__ for own in searches]


# For a search that the lesson has shown, and that a copied line may call by mistake.
CALLS_ITSELF = CodeRequirement(
    lambda function: not _searches_elsewhere(function),
    lambda function: (
        f"Its answers are right, but they come from `{_searches_elsewhere(function)[0]}`, "
        "in another cell. This search has to call itself."
    ),
)
NOT_BORROWED = CodeRequirement(
    lambda function: not _borrows(function),
    lambda function: "It uses the course's own players or solver. Here the work is yours.",
)


def function_for(task: str) -> str:
    return task.removeprefix("own-").replace("-", "_")


def broken_helper(function: Function, earlier: Mapping[str, Exercise]) -> str:
    """The first function from these exercises that it uses, and that fails a quick case, or ""."""
    used = {
        name: thing for own in own_functions(function) for name, thing in values_used(own).items()
    }
    for task, exercise in earlier.items():
        helper = used.get(function_for(task))
        if callable(helper) and found_by(partial(_fails, exercise, helper)):
            return function_for(task)
    return ""


def _fails(task: Exercise, function: Function) -> bool:
    if not isinstance(task, OnCases | AsAPlayer):
        return False
    runner, are_all_quick = Runner(function), isinstance(task, OnCases) and not task.is_search
    quick = [case for case in task.plan(runner) if are_all_quick or case.size <= SMALL]
    return bool(run_and_judge(quick, runner.run).wrong)


def _borrows(function: object) -> bool:
    for thing in reachable(function):
        if thing is Move or thing is NoMove:
            continue
        is_module = isinstance(thing, ModuleType)
        home = getattr(thing, "__name__" if is_module else "__module__", "")
        if (is_module or callable(thing)) and str(home).startswith(COURSE_PLAYERS):
            return True
        if (
            str(home).startswith("tictactoe.views")
            and getattr(thing, "__name__", "") in ANSWERING_VIEWS
        ):
            return True
    for own in own_functions(function):
        modules = [used for used in values_used(own).values() if isinstance(used, ModuleType)]
        imported = [*names_for(own.__code__, "IMPORT_NAME"), *(each.__name__ for each in modules)]
        taken = names_for(own.__code__, "IMPORT_FROM", "LOAD_ATTR", "LOAD_METHOD")
        if any(name.startswith(COURSE_PLAYERS) for name in imported):
            return True
        takes_a_player = any(name in {"players", "solve", *ANSWERING_VIEWS} for name in taken)
        if takes_a_player and any(name.split(".")[0] == "tictactoe" for name in imported):
            return True
    return False
