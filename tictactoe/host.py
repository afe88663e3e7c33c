"""What differs between Python on a desktop and Python in a browser, which has no threads."""

import _thread
import io
import signal
import sys
import sysconfig
import threading
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, lru_cache, partial
from importlib import import_module, invalidate_caches
from importlib.util import find_spec
from types import FrameType
from typing import Any

from tictactoe.errors import InputError

IN_A_BROWSER = sys.platform == "emscripten"
DEEPEST = 180 if IN_A_BROWSER else 1_000  # calls; through @cache, 365 would kill a browser's Python
TICK = 0.05  # seconds
# Any signal will do that nothing else uses, and each system has one of these.
TICK_SIGNAL = vars(signal).get("SIGURG") or vars(signal)["SIGBREAK"]
processor_time = time.perf_counter if IN_A_BROWSER else time.thread_time


def notebook_shell() -> Any:
    """Return the IPython shell that is running this code, or None."""
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def refuse_in_a_browser(what: str) -> None:
    if IN_A_BROWSER:
        raise InputError(f"{what} needs the installed course, and cannot run in a browser.")


def how_to_get_a_fresh_lesson() -> str:
    if IN_A_BROWSER:
        return "press Fresh copy"
    return "rename it and get a fresh one, with `tictactoe lessons` or from a new download"


def late_import(name: str) -> Any:
    """Import a package that only PDFs need, and in a browser first fetch it from the site."""
    if IN_A_BROWSER and not find_spec(name):
        request = import_module("js").XMLHttpRequest.new()
        request.open("GET", f"../wheels/{name}.whl", False)  # from the kernel's script
        request.responseType = "arraybuffer"
        try:
            request.send()
            wheel = zipfile.ZipFile(io.BytesIO(request.response.to_bytes()))
        except Exception:  # JavaScript's errors, or a page in place of the file
            raise InputError(f"I cannot fetch {name}, which a PDF needs: are you online?") from None
        wheel.extractall(sysconfig.get_path("purelib"))
        invalidate_caches()
    return import_module(name)


def memory_in_use() -> int:
    if IN_A_BROWSER:  # it has to walk the whole heap, so four times a second will do
        return _heap_in_use(int(4 * time.monotonic()))
    return int(_this_process().memory_info().rss)


@lru_cache(maxsize=1)
def _heap_in_use(moment: int) -> int:
    """Return the bytes that Python has allocated in a browser. `moment` is only the cache's key.

    The heap's own size would not do, as that never shrinks.
    """
    heap = import_module("pyodide_js")._module
    figures = heap._malloc(40)
    heap._mallinfo(figures)
    in_use = heap.HEAPU32[figures // 4 + 7]  # C calls it uordblks
    heap._free(figures)
    return int(in_use)


@cache
def _this_process() -> Any:
    return import_module("psutil").Process()


@contextmanager
def timer(on_tick: Callable[[int, FrameType | None], None]) -> Iterator[bool]:
    """Call on_tick as a signal handler at each tick of a timer, during a `with` block.

    Yield False if that cannot be done: only the main thread receives signals.
    """
    with ExitStack() as stack:
        is_ticking = False
        with suppress(ValueError, RuntimeError):  # not the main thread, or no other can start
            earlier = signal.signal(TICK_SIGNAL, on_tick)
            stack.callback(signal.signal, TICK_SIGNAL, earlier or signal.SIG_DFL)
            stack.enter_context(_ticks_in_a_browser() if IN_A_BROWSER else _ticks_from_a_thread())
            is_ticking = True
        yield is_ticking


@contextmanager
def _ticks_from_a_thread() -> Iterator[None]:
    send = partial(_thread.interrupt_main, TICK_SIGNAL)
    if sys.platform != "win32":  # a real signal also wakes code that waits
        send = partial(signal.pthread_kill, threading.get_ident(), TICK_SIGNAL)
    is_over = threading.Event()

    def tick() -> None:
        while not is_over.wait(TICK):
            send()

    thread = threading.Thread(target=tick, daemon=True)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


@contextmanager
def _ticks_in_a_browser() -> Iterator[None]:
    ticks = import_module("site_ticks")  # from tools/site/worker/signals.js
    ticks.send_every(TICK * 1000, int(TICK_SIGNAL))
    try:
        yield
    finally:
        ticks.stop()
