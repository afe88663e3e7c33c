"""Find out whether a call failed because of state that earlier calls had left behind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tictactoe.calls.cold_copies.initial_values import Start
from tictactoe.calls.runner import FunctionRunner
from tictactoe.diagnosis.failed_call import FailedCall


@dataclass(frozen=True)
class LeftBehind:
    """The finding that a failing case comes out right once the function's state is reset."""

    names: Sequence[str]  # of the data that made the difference, where that is known
    is_from_before: bool  # the check, since a cold copy passes the whole task


def left_behind(failed: FailedCall, passes: Callable[[FunctionRunner], bool]) -> LeftBehind | None:
    """Return a finding if resetting the function's state mends the failing call, or else None.

    `passes` runs the whole task on a copy.
    """
    runner, remembered = failed.runner, failed.remembered
    if not (remembered and failed.from_cold and failed.from_cold.reply.is_right):
        return None
    copy = runner.cold_copy(remembered) if remembered.was_warm and not runner.failed_copy else None
    return LeftBehind(_names_that_matter(failed), copy is not None and passes(copy))


def _names_that_matter(failed: FailedCall) -> Sequence[str]:
    memory, remembered = failed.runner.memory, failed.remembered

    def is_right_with(starts: Sequence[Start]) -> bool:
        return memory is not None and failed.recorded(memory.copy(starts)).reply.is_right

    if len(remembered.names) == 1:
        return remembered.names
    if is_right_with([]):  # so its data has moved on since the call, and shows nothing
        return []
    return [start.variable.label for start in remembered.starts if is_right_with([start])]
