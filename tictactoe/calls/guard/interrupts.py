"""Delay a KeyboardInterrupt until the reader's code has ended, since that code may catch it."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from types import FrameType

from tictactoe.errors import Interrupted

_held: list[BaseException] = []


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Note any interrupt that comes during the block, and raise it at the end."""
    with ExitStack() as stack:
        stack.callback(_raise_the_held)
        with suppress(ValueError):  # only the main thread is ever interrupted
            if callable(usual := signal.getsignal(signal.SIGINT)):
                signal.signal(signal.SIGINT, partial(_hold, usual))
                stack.callback(signal.signal, signal.SIGINT, usual)
        yield


def is_interrupted() -> bool:
    return bool(_held)


def _hold(usual: Callable[..., object], number: int, frame: FrameType | None) -> None:
    try:
        usual(number, frame)
    except BaseException as interrupt:
        _held.append(interrupt)


def _raise_the_held() -> None:
    if _held:
        interrupt = _held.pop()
        _held.clear()
        raise (Interrupted if type(interrupt) is KeyboardInterrupt else interrupt) from None
