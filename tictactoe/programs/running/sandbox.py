"""bubblewrap: no network, no home folder, and nothing to write on but a scratch folder."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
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
SCRATCH_BYTES = 200_000_000


@dataclass(frozen=True)
class Sandbox:
    readable: tuple[Path, ...] = ()
    writable: tuple[Path, ...] = ()

    def wrap(self, command: list[str], *also_readable: Path) -> list[str]:
        words = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent"]
        words += ["--cap-drop", "ALL", "--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev"]
        words += ["--size", str(SCRATCH_BYTES), "--tmpfs", "/tmp", "--dir", "/tmp/work"]
        for path in (*SYSTEM, *_pythons_folders(), *self.readable, *also_readable):
            words += ["--ro-bind-try", str(path), str(path)]
        for path in self.writable:
            words += ["--bind", str(path), str(path)]
        words += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp/work"]
        return [*words, "--setenv", "HOME", "/tmp/work", "--", *command]


def _pythons_folders() -> list[Path]:
    """Its programs and libraries, and not the folders round them, which may hold anything."""
    prefixes = dict.fromkeys([Path(sys.base_prefix), Path(sys.prefix)])
    return [prefix / part for prefix in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")]


def why_no_sandbox() -> str:
    """ "" if there is one that works."""
    if sys.platform != "linux":
        return "it needs Linux"
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed"
    trial = subprocess.run(Sandbox().wrap([sys.executable, "-c", ""]), capture_output=True)
    said = trial.stderr.decode("utf-8", "replace").strip().splitlines()
    return (
        f"bubblewrap does not work here ({said[-1] if said else trial.returncode})"
        if trial.returncode
        else ""
    )
