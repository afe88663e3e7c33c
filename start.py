"""Set the course up on first use, then open it.

python start.py                  open the lessons in JupyterLab
python start.py test [ARGUMENTS] run the quick tests under pytest, or with -m slow the slow ones
python start.py refresh [FILES]  run the notebooks again, ready to commit
python start.py site FOLDER      build the course as a site that needs nothing installed
python start.py move ...         any other words go to the tictactoe command
"""

import hashlib
import os
import re
import sqlite3
import subprocess
import sys
import sysconfig
from contextlib import closing, suppress
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parent  # The course needs Python 3.11 or later: try python3.
LONGEST_ROOT = 85  # Windows allows paths of 259 characters, and the packages add about 170


def environment_for(root: Path, is_windows: bool) -> Path:
    """Return the folder of the virtual environment. Windows may need one with a shorter path."""
    if not is_windows or len(str(root)) <= LONGEST_ROOT:
        return root / ".course-venv"
    short = hashlib.sha256(os.fsencode(root)).hexdigest()[:8]
    return Path(os.environ.get("LOCALAPPDATA") or Path.home()) / f"tictactoe-{short}"


ENVIRONMENT = environment_for(ROOT, os.name == "nt")
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
STAMP = ENVIRONMENT / "installed.txt"
WHEELS_ONLY = ["--only-binary", ":all:"]  # so that nobody waits for a compiler that they lack
COURSE, SITE_TOOLS = ["-e", ".[test]"], ["-r", "tools/site/requirements.txt"]
# Apart from the course, because JupyterLab would try to load the site's kernel.
SITE_ENVIRONMENT = ENVIRONMENT.with_name(f"{ENVIRONMENT.name}-site")
OLDEST_PYTHON = (3, 11)
LONGEST_INSTALL = 900  # seconds


def why_it_failed(said: str) -> str:
    """Return the likely cause of a failed installation, from what pip or venv printed."""
    if re.search(r"No space left|not enough space|quota exceeded", said):
        return "the disk is full"
    if "ensurepip" in said:
        return "this Python lacks its venv module, which Debian and Ubuntu call python3-venv"
    if "CERTIFICATE_VERIFY_FAILED" in said:
        return "pip does not trust the certificate of the package index, or of your proxy"
    if re.search(r"\b40[37] Client Error|HTTP error 40[37]|Tunnel connection failed: 40[37]", said):
        return "the package index, or a web filter on the way, refused pip: try another network"
    if re.search(r"ConnectionError|ProxyError|Read ?[Tt]imed ?out|connection broken", said):
        return "pip cannot reach the package index: check your network"
    if re.search(r"No matching distribution|no matching distributions|ResolutionImpossible", said):
        if sysconfig.get_platform() == "win-arm64":
            return "some packages are not made for Windows on ARM: install the x64 Python"
        version = sys.version.split()[0]
        return f"a package is not made for Python {version} on this system: try an earlier Python"
    errors = [line for line in said.splitlines() if "error" in line.lower()] or ["nothing"]
    return f'it said "{errors[-1].strip()[:200]}"'


def set_up(environment: Path = ENVIRONMENT, packages: "list[str]" = COURSE) -> None:
    """Install the packages into a virtual environment, unless that has been done already.

    It counts as done only if this Python installed these very versions there, to the end.
    """
    python, stamp = environment / PYTHON.relative_to(ENVIRONMENT), environment / STAMP.name
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(recipe + os.fsencode(f"{ROOT} {sys.version_info[:2]}")).hexdigest()

    def is_done() -> bool:
        return python.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == wanted

    if is_done():
        return
    print("Setting up the course. This happens once, and takes a minute or two.", file=sys.stderr)
    # Two at once would clear each other's work. SQLite's lock on a file works on every system,
    # and ends with its process.
    lock_file = environment.with_name(f"{environment.name}.lock")
    lock_file.touch()
    with closing(sqlite3.connect(lock_file, timeout=LONGEST_INSTALL)) as lock:
        with suppress(sqlite3.OperationalError):  # some network drives have no locks
            lock.execute("BEGIN EXCLUSIVE")
        if not is_done():
            install(environment, packages)
            stamp.write_text(wanted, encoding="utf-8")  # last, so a broken-off install starts over


def install(environment: Path, packages: "list[str]") -> None:
    python = environment / PYTHON.relative_to(ENVIRONMENT)
    log = environment / "install.log"
    steps = [
        [sys.executable, "-m", "venv", "--clear", str(environment)],
        [str(python), "-m", "pip", "install", *WHEELS_ONLY, "-c", "constraints.txt", *packages],
    ]
    if Path(sys.prefix).resolve() == environment.resolve():
        del steps[0]  # clearing it would remove the very Python that is running
    for step in steps:
        done = subprocess.run(step, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if done.returncode != 0:
            said = done.stdout
            if b"from versions: none" in said:  # pip tells what the index answered only if pressed
                probe = [str(python), "-m", "pip", "index", "versions", "-vv", "six"]
                said += subprocess.run(
                    probe, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
                ).stdout
            environment.mkdir(parents=True, exist_ok=True)
            log.write_bytes(said)
            cause = why_it_failed(said.decode("utf-8", "replace"))
            sys.exit(f"The set-up failed, because {cause}; the details are in {log}.")


def run(words: "list[str]") -> int:
    """Run what these command-line words ask for in its environment, and return its exit status."""
    python = PYTHON
    if words[:1] == ["site"]:
        python = SITE_ENVIRONMENT / PYTHON.relative_to(ENVIRONMENT)
        arguments, folder = [str(ROOT / "tools" / "site" / "build.py"), *words[1:]], Path.cwd()
    elif words[:1] == ["test"]:
        arguments, folder = ["-m", "pytest", *words[1:]], ROOT
    elif words[:1] == ["refresh"]:
        arguments, folder = [str(ROOT / "tools" / "refresh.py"), *words[1:]], Path.cwd()
    else:
        words = words or ["lessons", str(ROOT / "notebooks")]
        # -P, so that a student's own tictactoe.py in this folder is not taken for the package.
        arguments, folder = ["-P", "-m", "tictactoe", *words], Path.cwd()
    path = str(python.parent) + os.pathsep + os.environ.get("PATH", "")
    child = subprocess.Popen(
        [str(python), *arguments], cwd=folder, env={**os.environ, "PATH": path}
    )
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # the child got the same Ctrl-C, and leaves in its own way


if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        version = sys.version.split()[0]
        sys.exit(f"The course needs Python 3.11 or later, from python.org, and this is {version}.")
    try:
        if sys.argv[1:2] == ["site"]:
            set_up(SITE_ENVIRONMENT, SITE_TOOLS)
        else:
            set_up()
    except KeyboardInterrupt:
        sys.exit("The set-up was interrupted; start again to finish it.")
    except OSError as error:
        sys.exit(f"The set-up cannot use {error.filename}: {error.strerror}.")
    sys.exit(run(sys.argv[1:]))
