"""Requirements on how an answer is written: that it recurses, and does not borrow our solver."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FunctionType, ModuleType

from tictactoe.calls.reachable import (
    main_function,
    names_for,
    own_functions,
    reachable,
    values_used,
)
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.judging.judge import JudgedReplies
from tictactoe.judging.verdict import Explanation
from tictactoe.players.move import Function, Move, NoMove

COURSE_PLAYERS = ("tictactoe.players", "tictactoe.search", "tictactoe.report")
# These give the solver's answers. All else in tictactoe.views only draws, plays or counts.
ANSWERING_VIEWS = {"compare", "draw_tree", "draw_values", "explain", "find_boards", "move_results"}


@dataclass(frozen=True)
class CodeRequirement:
    """A task that inspects how the function is written, without calling it."""

    holds: Callable[[Function], bool]
    complaint: Callable[[Function], str]

    def plan(self, runner: FunctionRunner) -> Sequence[Case]:
        return [Case(accepts=lambda reply: reply.result is True)]

    def run(self, runner: FunctionRunner, cases: Sequence[Case]) -> Sequence[Reply]:
        return [Reply(case, self.holds(runner.function)) for case in cases]

    def explain(self, runner: FunctionRunner, judged: JudgedReplies) -> Explanation:
        return Explanation(() if judged.passed else (self.complaint(runner.function),))


def _searches_elsewhere(function: Function) -> list[str]:
    """Return the names of the recursive functions that this one uses from other cells.

    Return none if its own cell has a recursive function too.
    """
    main = main_function(function)
    searches = [own.__code__ for own in own_functions(function) if _leads_back_to_itself(own)]
    is_its_own = main and any(code.co_filename == main.__code__.co_filename for code in searches)
    names = [code.co_name for code in searches if "<locals>" not in code.co_qualname]
    return [] if is_its_own else names


def _leads_back_to_itself(function: FunctionType) -> bool:
    return any(function in own_functions(used) for used in values_used(function).values())


# For a search that the lesson has shown, and that a copied line may call by mistake.
CALLS_ITSELF = CodeRequirement(
    lambda function: not _searches_elsewhere(function),
    lambda function: (
        "Its answers are right, but the search that it uses is "
        f"`{_searches_elsewhere(function)[0]}`, in another cell. This search has to call itself."
    ),
)
IS_RECURSIVE = CodeRequirement(
    lambda function: any(map(_leads_back_to_itself, own_functions(function))),
    lambda function: "Its answers are right, but here it has to find them by calling itself.",
)
NOT_BORROWED = CodeRequirement(
    lambda function: not _borrows(function),
    lambda function: "It uses the course's own players or solver. Here the work is yours.",
)


def function_for(task: str) -> str:
    """Return the name of the function that a task asks for: "own-has-won" gives "has_won"."""
    return task.removeprefix("own-").replace("-", "_")


def _borrows(function: object) -> bool:
    """Tell whether a function uses the course's own players or solver."""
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
