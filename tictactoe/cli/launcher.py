"""Give a learner the notebooks, and open them."""

import os
import sys
from pathlib import Path

FIRST_LESSON = "01_board.ipynb"


def shipped_notebooks() -> list[Path]:
    """A wheel holds them inside the package, and a checkout beside it."""
    package = Path(__file__).parent.parent
    inside = package / "notebooks"
    return sorted((inside if inside.is_dir() else package.parent / "notebooks").glob("*.ipynb"))


def copy_missing(folder: Path) -> tuple[list[str], list[str]]:
    """Copy the notebooks that the folder lacks. Return the names copied and the names kept."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = [], []
    for notebook in shipped_notebooks():
        target = folder / notebook.name
        if os.path.lexists(target):
            kept.append(notebook.name)
        else:
            # By way of a second name, so that half a copy is never mistaken for a learner's work.
            unfinished = target.with_name(f".{notebook.name}.part")
            unfinished.write_bytes(notebook.read_bytes())
            unfinished.replace(target)
            copied.append(notebook.name)
    return copied, kept


def open_jupyterlab(folder: Path) -> None:
    """Serve the folder to this machine alone, behind a token, until Ctrl-C."""
    from jupyterlab.labapp import LabApp

    # Prefer this environment's kernel and commands to those of any other Python.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    os.environ["PATH"] = str(Path(sys.executable).parent) + os.pathsep + os.environ.get("PATH", "")
    os.chdir(folder)  # Lab's terminals open here, beside the file that lesson 2 saves
    LabApp.launch_instance(
        [
            "--ip=127.0.0.1",
            "--allow-root",
            f"--ServerApp.root_dir={Path.cwd()}",
            f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        ]
    )
