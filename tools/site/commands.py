"""Run the tools that build the site, and turn a failure into one sentence."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


class CannotBuild(Exception):
    pass


def run(doing: str, *words: object, folder: Path = ROOT) -> None:
    """Run `python -m` with these words, and raise CannotBuild if it fails.

    `doing` finishes the error's sentence, "I could not ...".
    """
    command = [sys.executable, "-m", *map(str, words)]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode != 0:
        said = (done.stderr or done.stdout).strip().splitlines() or ["nothing"]
        errors = [line for line in said if "error" in line.lower()] or said
        raise CannotBuild(f'I could not {doing}: it said "{errors[-1].strip()[:200]}".')
