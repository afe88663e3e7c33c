"""The runners for one program: processes on a desktop, and the kernel itself in a browser."""

from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import ExitStack, contextmanager

from tictactoe.host import IN_A_BROWSER
from tictactoe.programs.running.in_the_kernel import KernelRunner
from tictactoe.programs.running.runs import ProgramRunner
from tictactoe.programs.running.sandbox import Sandbox


@contextmanager
def runners_for(sandbox: Sandbox | None, count: int = 0) -> Iterator[list[ProgramRunner]]:
    """With no count, one for each core."""
    if IN_A_BROWSER:
        yield [KernelRunner()]
        return
    from tictactoe.programs.running.runner import Runner  # only now, because these need psutil
    from tictactoe.programs.running.usage import cores

    with ExitStack() as stack:
        yield [stack.enter_context(Runner(sandbox)) for _ in range(count or cores())]


def all_at_once(
    runners: Sequence[ProgramRunner],
    work: Callable[[ProgramRunner], Iterator[object]],
    show_progress: Callable[[], object] = lambda: None,
) -> None:
    """Set each runner to the work, which yields after each run."""
    if IN_A_BROWSER:
        for _ in work(runners[0]):
            show_progress()
        return
    with futures.ThreadPoolExecutor(len(runners)) as pool:
        try:
            working = [pool.submit(list, work(runner)) for runner in runners]
            while futures.wait(working, timeout=0.2).not_done:
                show_progress()
            for each in working:
                each.result()
        except BaseException:
            for runner in runners:
                runner.close()
            raise
