"""Run a reader's function on many cases, with other seeds and from cold where a pass needs that."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from types import FrameType

from tictactoe.calls.best_effort import best_effort
from tictactoe.calls.cold_copies.remembered import Remembered, StateSnapshot
from tictactoe.calls.guard.guarded_calls import guarding, set_trace
from tictactoe.calls.guard.limits import TimeLimit
from tictactoe.calls.guard.line_ticks import Trace
from tictactoe.calls.reachable import own_functions
from tictactoe.calls.replies import SMALL, Case, Reply, reply_to
from tictactoe.calls.seeding import RandomGenerators
from tictactoe.display.progress import progress_bar
from tictactoe.players.move import Function

# Work is counted in steps, each about one line of Python, so that it is the same on any machine.
FEWEST_TRIES, MOST_TRIES = 2, 30  # of a case on which it draws random numbers
STEPS_FOR_CHANCE = 30_000_000  # to share among those cases
CASES_AFTER_A_FAILURE, STEPS_AFTER_A_FAILURE = 5_500, 15_000_000
STEPS_OF_A_CALL = 300  # our own work round it
COUNTED_ONE_IN = 50  # counting is slow, so after a failure one call stands for many


class FunctionRunner:
    """Runs one reader's function on cases, and tracks its use of randomness and of saved state.

    Each case says whether a reply to it is right. After a wrong one the runner has only a small
    budget of work left, unless it `counts_every_failure`.
    """

    def __init__(self, function: Function, seconds: float = 0, counts_every_failure: bool = False):
        self.function, self.seconds = function, seconds
        self.counts_every_failure = counts_every_failure
        self.generators = RandomGenerators(function)
        self.next_seed = 0  # it goes up with each call that draws random numbers
        self.remembered = Remembered()
        self.was_not_tried_cold = False  # though it may remember
        self.failed_copy: FunctionRunner | None = (
            None  # which started cold, and gave the wrong replies
        )

    @cached_property
    def memory(self) -> StateSnapshot | None:
        """Return a snapshot of the function's data from before its first run, or None."""
        if not own_functions(self.function):
            return None
        with self.ready():
            return best_effort(partial(StateSnapshot, self.function))

    @property
    def has_drawn(self) -> bool:
        return self.next_seed > 0

    def run(self, cases: Sequence[Case], is_search: bool = False) -> list[Reply]:
        """Run the function on the cases, and return its replies in the order in which they came.

        A case has several replies if the function uses random numbers or keeps state.
        """
        memory, orders = self.memory, [cases]
        if is_search and not self.counts_every_failure:
            # Small boards show a slip soonest. But a faulty cache may go wrong only when it is
            # filled from the empty board down, as in a game. That is left to a copy, if one can be.
            upwards = sorted(cases, key=lambda case: case.size)
            orders = (
                [upwards, upwards[::-1]] if not memory or memory.can_be_copied else [upwards[::-1]]
            )
        replies = self._run_in_order(orders[0], is_search)
        if not (own_functions(self.function) and all(reply.is_right for reply in replies)):
            return replies
        remembered = self.examine(cases)
        if not remembered.was_warm:  # so its own run was from cold
            orders = orders[1:]
        for order in orders if remembered else ():
            from_cold = self._run_from_cold(order, is_search)
            if self.failed_copy:
                return from_cold
            replies += from_cold
        return replies

    def examine(self, cases: Sequence[Case]) -> Remembered:
        """Find and return the state that the function keeps, after its calls on these cases."""

        def ask(copy: Function, case: Case) -> Reply:
            self.generators.seed(0)
            return reply_to(copy, case, TimeLimit(max(case.size, 8), self.seconds))

        with self.ready():
            found = best_effort(partial(self.memory.examined, cases, ask)) if self.memory else None
        self.remembered = Remembered(has_doubts=True) if found is None else found
        self.was_not_tried_cold |= self.remembered.has_doubts
        return self.remembered

    def cold_copy(self, remembered: Remembered) -> "FunctionRunner | None":
        """Return a runner for a copy of the function with its state reset, or None."""
        with self.ready():
            copy = self.memory and best_effort(partial(self.memory.copy, remembered.starts))
        return FunctionRunner(copy, self.seconds, self.counts_every_failure) if copy else None

    def is_sure_of_its_copies(self) -> bool:
        """Tell whether a cold copy starts as the function itself would in a restarted kernel."""
        memory, starts = self.memory, self.remembered.starts
        return bool(memory and best_effort(lambda: all(map(memory.is_sure_of, starts))))

    def _run_from_cold(self, cases: Sequence[Case], is_search: bool) -> list[Reply]:
        """Run the cases on a copy with its state reset, and return the replies.

        Return none if they prove nothing. An error proves nothing, since it may come from the way
        in which we made the copy.
        """
        if copy := self.cold_copy(self.remembered):
            replies = copy._run_in_order(cases, is_search)
            if all(reply.is_right for reply in replies):
                return replies
            answers = [reply for reply in replies if reply.error is None]
            if not all(reply.is_right for reply in answers) and self.is_sure_of_its_copies():
                self.failed_copy = copy
                return answers
        self.was_not_tried_cold = True
        return []

    @contextmanager
    def ready(self) -> Iterator[None]:
        """Set up the limits and save the random state, for a `with` block that calls reply()."""
        with guarding(), self.generators.borrowed():
            yield

    def reply(
        self,
        case: Case,
        is_search: bool = False,
        instead: Function | None = None,
        on_tick: Callable[[], object] = lambda: None,
    ) -> Reply:
        """Call the function once with a known seed, or call `instead` in its place."""
        # Only a search's time follows its board. Any other call has that of a search of eight
        # cells, or of nine on the empty board, where it may be solving the whole game.
        limit = TimeLimit(case.size if is_search or case.size == 9 else 8, self.seconds)
        self.generators.seed(self.next_seed)
        reply = reply_to(instead or self.function, case, limit, on_tick)
        if self.generators.has_drawn(self.next_seed):
            reply, self.next_seed = replace(reply, seed=self.next_seed), self.next_seed + 1
        return reply

    def _run_in_order(self, cases: Sequence[Case], is_search: bool) -> list[Reply]:
        with progress_bar(len(cases)) as show, self.ready():
            replies = self._once_each(cases, is_search, show)
            by_chance = [reply.case for reply in replies if reply.seed is not None]
            if by_chance and all(reply.is_right for reply in replies):
                replies += self._more_tries(by_chance, is_search, show)
        return replies

    def _once_each(
        self, cases: Sequence[Case], is_search: bool, show: Callable[[int], object]
    ) -> list[Reply]:
        """Run each case once. After a failure, go on only within a small budget."""
        replies: list[Reply] = []
        failed_at, steps_left = None, STEPS_AFTER_A_FAILURE

        def show_progress() -> None:
            show(len(replies))

        for number, case in enumerate(cases):
            if failed_at is not None and is_search and case.size > SMALL:
                continue
            if failed_at is not None and (number - failed_at) % COUNTED_ONE_IN == 1:
                reply, steps = self._counted(case, is_search, steps_left // COUNTED_ONE_IN)
                steps_left -= steps * COUNTED_ONE_IN
            else:
                reply = self.reply(case, is_search, on_tick=show_progress)
            replies.append(reply)
            show_progress()
            if reply.was_stopped or steps_left < COUNTED_ONE_IN:
                break
            if failed_at is None and not (reply.is_right or self.counts_every_failure):
                failed_at = number
            if failed_at is not None and number - failed_at >= CASES_AFTER_A_FAILURE:
                break
        return replies

    def _more_tries(
        self, cases: Sequence[Case], is_search: bool, show: Callable[[int], object]
    ) -> list[Reply]:
        """Run cases that used random numbers again, with other seeds.

        The less work a case takes, the more tries it gets.
        """
        replies: list[Reply] = []
        share = STEPS_FOR_CHANCE // max(len(cases), 1_000)
        for number, case in enumerate(cases):
            reply, steps = self._counted(case, is_search, share // FEWEST_TRIES)
            replies.append(reply)
            for _ in range(min(share // steps, MOST_TRIES) - FEWEST_TRIES):
                if replies[-1].is_right:
                    replies.append(self.reply(case, is_search))
            if not replies[-1].is_right:
                break
            show(number + 1)
        return replies

    def _counted(self, case: Case, is_search: bool, most: int) -> tuple[Reply, int]:
        """Run one case, and return its reply with the number of steps it took, up to `most`."""
        counting, steps = with_a_count(self.function, most - STEPS_OF_A_CALL)
        return self.reply(case, is_search, counting), STEPS_OF_A_CALL + steps()


def with_a_count(function: Function, most: int) -> tuple[Function, Callable[[], int]]:
    """Wrap a function so that its steps are counted, up to `most`.

    Return the wrapper, and a function that returns the count so far.
    """
    steps = 0

    def count(frame: FrameType, event: str, argument: object) -> Trace | None:
        nonlocal steps
        steps += 1
        if steps >= most:
            set_trace(None)
            return None
        return count

    def counting(*inputs: object) -> object:
        set_trace(count)
        try:
            return function(*inputs)
        finally:
            set_trace(None)

    return counting, lambda: steps
