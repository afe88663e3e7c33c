"""Provide runners for a program, and use them in parallel: subprocesses, or a browser's kernel."""

from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import ExitStack, contextmanager

from tictactoe.host import IN_A_BROWSER
from tictactoe.programs.running.kernel_runner import KernelRunner
from tictactoe.programs.running.runs import ProgramRunner
from tictactoe.programs.running.sandbox import Sandbox


@contextmanager
def runners_for(sandbox: Sandbox | None, count: int = 0) -> Iterator[list[ProgramRunner]]:
    """Open `count` runners for a `with` block, or one for each core. A browser gets just one."""
    if IN_A_BROWSER:
        yield [KernelRunner()]
        return
    from tictactoe.programs.running.subprocess_runner import (
        SubprocessRunner,  # only now, because these need psutil
    )
    from tictactoe.programs.running.usage import cores

    with ExitStack() as stack:
        yield [stack.enter_context(SubprocessRunner(sandbox)) for _ in range(count or cores())]


def all_at_once(
    runners: Sequence[ProgramRunner],
    work: Callable[[ProgramRunner], Iterator[object]],
    show_progress: Callable[[], object] = lambda: None,
) -> None:
    """Run work(runner) for all the runners in parallel, and wait for them to finish.

    `work` yields after each run, so that a browser can show progress.
    """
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
