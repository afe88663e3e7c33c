"""Take the files that the course needs from a release of Pyodide, and check their digests."""

import hashlib
import json
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from commands import CannotBuild

VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
PACKAGES = "executing", "ipython", "matplotlib", "pure-eval", "tqdm", "typing-extensions"
# These are SHA-256 digests, taken from Pyodide's npm package of that version.
CORE = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
RELEASED_WHEELS = "bad0e21ed959cca7dfbb946023e761bd19f7182be24426eadf4bb5a2d5e4f46e"
LOCK = "pyodide-lock.json"


def take_from(source: Path | str) -> dict[str, bytes]:
    """Fetch and verify Pyodide's files from a folder or a URL, and return them by name.

    These are its core, its lock file and the wheels that we need. The lock file has each wheel's
    digest. One in the teacher's own folder is trusted, and one from the network must list the
    released wheels.
    """
    files = {name: _checked(source, name, digest) for name, digest in CORE.items()}
    files[LOCK] = _read(source, LOCK)
    try:
        wheels = wheels_needed(json.loads(files[LOCK])["packages"])
    except (ValueError, LookupError, TypeError):
        raise CannotBuild(f"{LOCK} in {source} does not list the packages that we need.") from None
    if isinstance(source, str) and digest_of_list(wheels) != RELEASED_WHEELS:
        raise _not_the_release(source, LOCK)
    return files | {name: _checked(source, name, digest) for name, digest in wheels.items()}


def wheels_needed(packages: dict[str, Any]) -> dict[str, str]:
    """Return the digest of each wheel that PACKAGES depend on, by file name, from a lock file."""
    wheels, waiting = {}, list(PACKAGES)
    while waiting:
        package = packages[waiting.pop().replace("_", "-")]
        if package["file_name"] not in wheels:
            wheels[package["file_name"]] = package["sha256"]
            waiting += package["depends"]
    return wheels


def digest_of_list(wheels: dict[str, str]) -> str:
    return hashlib.sha256(json.dumps(wheels, sort_keys=True).encode()).hexdigest()


def _checked(source: Path | str, name: str, digest: str) -> bytes:
    data = _read(source, name)
    if hashlib.sha256(data).hexdigest() != digest:
        raise _not_the_release(source, name)
    return data


def _not_the_release(source: Path | str, name: str) -> CannotBuild:
    return CannotBuild(f"{name} in {source} is damaged, or is not from Pyodide {VERSION}.")


def _read(source: Path | str, name: str) -> bytes:
    if isinstance(source, Path):
        if not (source / name).is_file():
            raise CannotBuild(f"{source} is not a whole Pyodide: it has no {name}.")
        return (source / name).read_bytes()
    try:
        with urlopen(source + name, timeout=60) as reply:
            return bytes(reply.read())
    except (OSError, HTTPException) as error:
        raise CannotBuild(
            f"I could not fetch {source}{name} ({getattr(error, 'reason', error)}): try again, or "
            f"unpack the full release of Pyodide {VERSION} and name its folder with --pyodide."
        ) from None
