"""Sandbox a program with bubblewrap: no network, no home folder and only scratch to write to."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SYSTEM = (
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
)
INSTALLED = ("bin", "lib", "lib64", "libexec", "include", "*-linux-gnu", "pyvenv.cfg")
SCRATCH_BYTES = 200_000_000


@dataclass(frozen=True)
class Sandbox:
    """The paths that a sandboxed program may read or write, beyond the system's own."""

    readable: tuple[Path, ...] = ()
    writable: tuple[Path, ...] = ()
    programs: tuple[Path, ...] = ()  # besides Python

    def wrap(self, command: list[str], *also_readable: Path) -> list[str]:
        """Return a bubblewrap command that runs this command inside the sandbox."""
        words = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent"]
        words += ["--cap-drop", "ALL", "--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev"]
        words += ["--size", str(SCRATCH_BYTES)] if _can_limit_a_folder() else []
        words += ["--tmpfs", "/tmp", "--dir", "/tmp/work"]
        programs = (Path(sys.executable), *self.programs)
        folders = [*map(Path, SYSTEM), *_installations(programs), *self.readable, *also_readable]
        for path in folders:
            words += ["--ro-bind-try", str(path), str(path)]
        for link in (link for program in programs for link in _links_from(program)):
            if not any(map(link.is_relative_to, folders)):
                words += ["--symlink", str(link.resolve()), str(link)]
        for path in self.writable:
            words += ["--bind", str(path), str(path)]
        words += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp/work"]
        return [*words, "--setenv", "HOME", "/tmp/work", "--", *command]


@cache
def _installations(programs: tuple[Path, ...]) -> list[Path]:
    """Return the folders of binaries and libraries that Python and these programs need.

    The folders that contain those are left out, since they may hold anything.
    """
    prefixes = [Path(sys.base_prefix), Path(sys.prefix)]
    prefixes += [program.resolve().parent.parent for program in programs]
    found = [path for prefix in prefixes for part in INSTALLED for path in prefix.glob(part)]
    return [path for path in dict.fromkeys(found) if not path.is_relative_to("/usr")]


def _links_from(path: Path) -> Iterator[Path]:
    while path.is_symlink():
        yield path
        path = Path(os.path.normpath(path.parent / path.readlink()))


@cache
def _can_limit_a_folder() -> bool:
    """Tell whether bubblewrap can limit the size of a folder, which Ubuntu 22.04's cannot."""
    return b"--size" in subprocess.run(["bwrap", "--help"], capture_output=True).stdout


def why_no_sandbox() -> str:
    """Return why the sandbox cannot be used on this machine, or "" if it works."""
    if sys.platform != "linux":
        return "it needs Linux"
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed"
    trial = subprocess.run(Sandbox().wrap([sys.executable, "-c", ""]), capture_output=True)
    said = trial.stderr.decode("utf-8", "replace").strip().splitlines()
    if trial.returncode == 0:
        return ""
    if b"RTM_NEWADDR" in trial.stderr or b"uid map: Permission denied" in trial.stderr:
        return (
            "AppArmor seems to stop bubblewrap (on Ubuntu 24.04, install apparmor-profiles and "
            "turn on its bwrap-userns-restrict profile)"
        )
    return f"bubblewrap does not work here ({said[-1] if said else trial.returncode})"
