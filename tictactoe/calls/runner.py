"""Run a function on many cases, often enough and in such an order that a pass is true."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from types import FrameType

from tictactoe.calls.chance import RandomGenerators
from tictactoe.calls.guard import TimeLimit, Trace, guarding, set_trace
from tictactoe.calls.kept_data import KeptData
from tictactoe.calls.replies import SMALL, Case, Reply, reply_to
from tictactoe.display.progress import progress_bar
from tictactoe.players.move import Function

# Work is counted in steps, each about one line of Python, so that it is the same on any machine.
FEWEST_TRIES, MOST_TRIES = 2, 30  # of a case on which it draws random numbers
STEPS_FOR_CHANCE = 30_000_000  # to share among those cases
CASES_AFTER_A_FAILURE, STEPS_AFTER_A_FAILURE = 5_500, 15_000_000
STEPS_OF_A_CALL = 300  # our own work round it
COUNTED_ONE_IN = 50  # counting is slow, so after a failure one call stands for many


class Runner:
    """A function, and what its calls have shown so far.

    Each case says whether a reply to it is right. After a wrong one the runner has only a small
    budget of work left, unless it `counts_every_failure`.
    """

    def __init__(self, function: Function, seconds: float = 0, counts_every_failure: bool = False):
        self.function, self.seconds = function, seconds
        self.counts_every_failure = counts_every_failure
        self.generators, self.kept_data = RandomGenerators(function), KeptData(function)
        self.next_seed = 0  # it goes up with each call that draws random numbers

    @property
    def has_drawn(self) -> bool:
        return self.next_seed > 0

    def run(self, cases: Sequence[Case], is_search: bool = False) -> list[Reply]:
        """The replies in the order in which they came. With chance, a case has several."""
        if not is_search or self.counts_every_failure:
            return self._run_in_order(cases, is_search)
        # Small boards show a slip soonest. But a faulty cache may go wrong only when it is filled
        # from the empty board down, as in a game, so a search that keeps anything gets that too.
        upwards = sorted(cases, key=lambda case: case.size)
        replies = self._run_in_order(upwards, is_search)
        if self.kept_data.filled() and all(reply.is_right for reply in replies):
            self.kept_data.restore()
            return self._run_in_order(upwards[::-1], is_search)
        return replies

    @contextmanager
    def ready(self) -> Iterator[None]:
        """To put round any calls of reply()."""
        with guarding(), self.generators.borrowed():
            yield

    def reply(
        self,
        case: Case,
        is_search: bool = False,
        instead: Function | None = None,
        on_tick: Callable[[], object] = lambda: None,
    ) -> Reply:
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
        """With other seeds. The less work a case takes, the more tries it gets."""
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
        """A reply, and the steps that it took, as far as `most`."""
        counting, steps = with_a_count(self.function, most - STEPS_OF_A_CALL)
        return self.reply(case, is_search, counting), STEPS_OF_A_CALL + steps()


def with_a_count(function: Function, most: int) -> tuple[Function, Callable[[], int]]:
    """A function that does the same, and one that tells its steps so far, as far as `most`."""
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
