"""Set up JupyterLite's kernel for the course. This runs in the browser, before any cell."""

import sys
import time
from importlib import import_module
from typing import Any


def sleep(seconds: float) -> None:
    """Wait in a loop, since only running Python code can hear the stop button."""
    __tracebackhide__ = True
    end = time.monotonic() + seconds
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    while time.monotonic() < end:
        pass


def write(stream: Any, text: str) -> int:
    """Print through output.js, or to the console while Python is still starting."""
    __tracebackhide__ = True
    if not isinstance(text, str):
        raise TypeError(f"write() argument must be str, not {type(text).__name__}")
    if hasattr(stream, "print"):
        stream.print(stream.name, text)
    else:
        print(text, end="", file=sys.__stderr__, flush=True)
    return len(text)


def pip(line: str) -> None:
    print("The site has only the course's own packages. To add others, install the course.")


def set_up() -> None:
    vars(time)["sleep"] = sleep
    kernel = import_module("pyodide_kernel")
    kernel.LiteStream.write = write
    kernel.kernel_instance.lite_transform_manager.line_transforms.clear()  # its own %pip
    kernel.ipython_shell.register_magic_function(pip)
    kernel.ipython_shell.Completer.use_jedi = False  # it is slow to load, and IPython can do without
    import_module("tictactoe.views")


set_up()
