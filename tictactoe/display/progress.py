"""A progress bar that appears only if the work turns out to be slow."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tictactoe.host import notebook_shell


@contextmanager
def progress_bar(
    total: int | None, doing: str = "Checking", unit: str = "boards"
) -> Iterator[Callable[[int], object]]:
    """Show a progress bar for a `with` block, and yield a function that sets the number done."""
    # A notebook paints standard error red, which a beginner would take for a failure.
    in_a_notebook = hasattr(notebook_shell(), "kernel")
    screen = sys.stdout if in_a_notebook else sys.stderr
    is_watched = in_a_notebook or (screen is not None and screen.isatty())
    if not is_watched or threading.current_thread() is not threading.main_thread():
        yield lambda done: None
        return

    from tqdm import tqdm

    tqdm.monitor_interval = 0  # or it would start a thread
    with tqdm(
        total=total, desc=doing, unit=f" {unit}", file=screen, delay=1, leave=False, miniters=0
    ) as bar:
        yield lambda done: bar.update(done - bar.n)
