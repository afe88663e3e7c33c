"""Copy the notebooks to a learner's folder, and open them in JupyterLab."""

import json
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from tictactoe.files import shipped_notebooks, write_whole

FIRST_LESSON = "01_board.ipynb"
CHECKPOINTS = ".ipynb_checkpoints"  # Jupyter's own hidden folder
WORKSPACES = Path(CHECKPOINTS, "workspaces")  # so that each copy of the course has its own tabs


def copy_missing(folder: Path) -> tuple[list[str], list[str]]:
    """Copy the notebooks that the folder lacks. Return the names copied and the names kept."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = [], []
    for notebook in shipped_notebooks():
        target = folder / notebook.name
        if os.path.lexists(target):
            kept.append(notebook.name)
        else:
            write_whole(target, notebook.read_bytes())
            copied.append(notebook.name)
    return copied, kept


def is_on_a_hub() -> bool:
    return any(name in os.environ for name in ("JUPYTERHUB_USER", "JUPYTERHUB_SERVICE_PREFIX"))


def where_they_left_off(folder: Path) -> str:
    """Return the notebook to open: the last active tab, or the last saved, or else lesson 1."""
    for workspace in (folder / WORKSPACES).glob("default-*.jupyterlab-workspace"):
        with suppress(OSError, ValueError, KeyError, TypeError):
            tab = json.loads(workspace.read_bytes())["data"]["layout-restorer:data"]["main"][
                "current"
            ]
            kind, _, name = str(tab).partition(":")
            if kind == "notebook" and (folder / name).is_file():
                return name
    opened = [
        path
        for path in folder.glob("*.ipynb")
        if (folder / CHECKPOINTS / f"{path.stem}-checkpoint.ipynb").exists()
    ]
    return max(opened, key=lambda path: path.stat().st_mtime).name if opened else FIRST_LESSON


def open_jupyterlab(folder: Path) -> None:
    """Run JupyterLab in this folder until Ctrl-C, on localhost and behind a token."""
    from jupyterlab.labapp import LabApp

    # Prefer this environment's kernel and commands to those of any other Python.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    os.environ["PATH"] = str(Path(sys.executable).parent) + os.pathsep + os.environ.get("PATH", "")
    os.chdir(folder)  # Lab's terminals open here, beside the files that the notebooks save
    options = [
        "--ip=127.0.0.1",
        "--allow-root",
        f"--ServerApp.root_dir={Path.cwd()}",
        f"--LabApp.default_url=/lab/tree/{quote(where_they_left_off(Path.cwd()))}",
        f"--LabApp.workspaces_dir={Path.cwd() / WORKSPACES}",
        f"--LabApp.app_settings_dir={Path(__file__).with_name('lab_settings')}",
    ]
    if os.name != "nt":  # not a login shell, which would lose this Python from PATH
        shell = {"shell_command": [os.environ.get("SHELL") or shutil.which("bash") or "sh"]}
        options.append(f"--ServerApp.terminado_settings={shell!r}")
    LabApp.launch_instance(options)
