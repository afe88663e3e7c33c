"""A progress bar that appears only if the work turns out to be slow."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(total: int | None) -> Iterator[Callable[[int], object]]:
    """Give a function to call with the number of boards done so far."""
    from tqdm import tqdm

    # A notebook paints standard error red, which a beginner would take for a failure.
    screen = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    with tqdm(
        total=total, desc="Checking", unit=" boards", file=screen, delay=1, leave=False, miniters=0
    ) as bar:
        yield lambda done: bar.update(done - bar.n)
