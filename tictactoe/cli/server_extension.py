"""A Jupyter server extension that saves our widgets as pictures, and puts our command on PATH.

jupyter.json turns it on, in any server where the course is installed.
"""

import os
import shlex
import sysconfig
from pathlib import Path
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_pictures)
    _put_the_command_on_the_path(server.web_app.settings.get("terminal_manager"))


def keep_pictures(model: dict[str, Any], **_: object) -> None:
    """Remove our widgets from a notebook that is being saved, and keep their still pictures.

    A saved widget is dead without its kernel.
    """
    if model.get("type") != "notebook" or not model.get("content"):
        return
    for cell in model["content"].get("cells", []):
        for output in cell.get("outputs", []):
            about = output.get("metadata", {})
            # The first release did not mark its widgets, but gave their pictures these two keys.
            is_from_the_first_release = set(about.get("image/png", ())) == {"alt", "width"}
            if "tictactoe" in about or is_from_the_first_release:
                output.get("data", {}).pop(WIDGET_VIEW, None)


def _put_the_command_on_the_path(terminals: Any) -> None:
    scripts = sysconfig.get_path("scripts")
    os.environ["PATH"] = os.environ.get("PATH", "") + os.pathsep + scripts
    # A server with no terminal of its own starts login shells, and those set PATH afresh.
    match getattr(terminals, "shell_command", None):
        case [shell, "-l"] if Path(shell).name in ("bash", "zsh", "sh", "dash"):
            then = f'PATH="$PATH":{shlex.quote(scripts)} exec {shlex.quote(shell)}'
            terminals.shell_command = [shell, "-l", "-c", then]
