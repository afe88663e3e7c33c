"""Set up JupyterLite's kernel for the course. This runs in the browser, before any cell."""

import signal
import sys
import time
from importlib import import_module
from types import FrameType
from typing import Any

MANY_CALLS = 150  # with fewer, what fills the stack is a library's own data, which is harmless


def sleep(seconds: float) -> None:
    """Replace time.sleep with a busy loop, since only running Python can hear the stop button."""
    __tracebackhide__ = True
    end = time.monotonic() + seconds
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    while time.monotonic() < end:
        pass


def write(stream: Any, text: str) -> int:
    """Replace a stream's write(): print through output.js, or to the console during start-up."""
    __tracebackhide__ = True
    if not isinstance(text, str):
        raise TypeError(f"write() argument must be str, not {type(text).__name__}")
    if hasattr(stream, "print"):
        stream.print(stream.name, text)
    else:
        print(text, end="", file=sys.__stderr__, flush=True)
    return len(text)


def refuse_to_go_deeper(number: int, frame: FrameType | None) -> None:
    """Raise RecursionError when signals.js reports that the browser's stack is nearly full."""
    __tracebackhide__ = True
    try:
        sys._getframe(MANY_CALLS)
    except ValueError:
        return
    raise RecursionError("maximum recursion depth exceeded")


def pip(line: str) -> None:
    """Replace the %pip magic with a message that the site cannot install packages."""
    print("The site has only the course's own packages. To add others, install the course.")


def set_up() -> None:
    vars(time)["sleep"] = sleep
    signal.signal(vars(signal)["SIGUSR1"], refuse_to_go_deeper)
    kernel = import_module("pyodide_kernel")
    kernel.LiteStream.write = write
    kernel.kernel_instance.lite_transform_manager.line_transforms.clear()  # its own %pip
    kernel.ipython_shell.register_magic_function(pip)
    kernel.ipython_shell.Completer.use_jedi = (
        False  # it is slow to load, and IPython can do without
    )
    import_module("tictactoe.views")


set_up()
