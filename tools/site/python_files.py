"""Pack the site's Python: every file that it can import, in one archive, ready compiled.

A browser would spend half of each start on compiling, and much of the rest on unzipping wheels.
"""

import gzip
import io
import json
import shutil
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from commands import HERE, ROOT, run
from pyodide_files import LOCK

Files = dict[str, bytes]  # by their paths in the browser
LIBRARY = "/lib/python3.14"
PACKAGES = f"{LIBRARY}/site-packages"
FROM_THE_INDEX = "beautifulsoup4", "comm", "ipywidgets", "soupsieve"  # Pyodide has the rest
FOR_A_PDF = "pypdf", "typst"
FOR_PYODIDE = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
KERNEL = "extensions/@jupyterlite/pyodide-kernel-extension/static"
ONLY_FOR_DEVELOPERS = ".pyi", ".pxd", ".h", ".a"


def add_python(site: Path, pyodide: Files, scratch: Path) -> None:
    """Write the folders pyodide, wheels and worker in a site that JupyterLite has built."""
    shutil.copytree(HERE / "worker", site / "worker", ignore=shutil.ignore_patterns("*.py", "__*"))
    shutil.copyfile(next((site / KERNEL).glob("comlink.worker.*.js")), site / "worker" / "lite.js")
    _write_core(site / "pyodide", pyodide)

    wheels = [data for name, data in pyodide.items() if name.endswith(".whl")]
    wheels += _from_the_index(scratch / "wheels", site / "wheels")
    for name in ("ipykernel", "pyodide_kernel"):
        wheels.append(next((site / KERNEL / "pypi").glob(f"{name}-*.whl")).read_bytes())
    files = _unzipped(pyodide["python_stdlib.zip"], LIBRARY) | _course_files()
    for wheel in wheels:
        files |= _unzipped(wheel, PACKAGES)

    archive, compiled = site / "pyodide" / "files.bin", scratch / "compiled.zip"
    archive.write_bytes(packed(files, level=0))
    rights = "--allow-read", f"--allow-write={compiled}", "--no-config"
    run("compile Python's modules", "deno", "run", *rights, HERE / "rehearse.js", site, compiled)
    archive.write_bytes(packed(files | _unzipped(compiled.read_bytes(), ""), level=6))


def packed(files: Files, level: int) -> bytes:
    """Pack files into one gzip: a line of JSON with each file's size, and then their contents."""
    sizes = json.dumps({path: len(data) for path, data in files.items()})
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), level, mtime=0)


def _write_core(folder: Path, pyodide: Files) -> None:
    """Write Pyodide's runtime to a folder, with an empty standard library and list of packages.

    Pyodide insists on those two, but the site's own archive has all that they would hold.
    """
    folder.mkdir()
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        (folder / name).write_bytes(pyodide[name])
    ZipFile(folder / "python_stdlib.zip", "w").close()
    lock = json.loads(pyodide[LOCK]) | {"packages": {}}
    (folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")


def _from_the_index(downloads: Path, for_later: Path) -> list[bytes]:
    """Download wheels with pip, and return those that a kernel starts with.

    Those that only a PDF needs are put in the folder `for_later`.
    """
    options = ["-d", downloads, "--no-deps", "--only-binary", ":all:", "-c", "constraints.txt"]
    run(
        "fetch the packages", "pip", "download", *options, *FOR_PYODIDE, *FROM_THE_INDEX, *FOR_A_PDF
    )
    for_later.mkdir()
    for name in FOR_A_PDF:  # tictactoe/host.py fetches these by their plain names
        next(downloads.glob(f"{name}-*.whl")).rename(for_later / f"{name}.whl")
    return [wheel.read_bytes() for wheel in sorted(downloads.glob("*.whl"))]


def _course_files() -> Files:
    """Return the tictactoe package's files for the site, by their paths in the browser.

    grading/ is left out, because it has answers and cannot run in a browser.
    """
    files = {f"{PACKAGES}/site_kernel.py": (HERE / "worker" / "site_kernel.py").read_bytes()}
    for path in sorted((ROOT / "tictactoe").rglob("*")):
        inside = path.relative_to(ROOT)
        if path.is_file() and not {"grading", "__pycache__"} & set(inside.parts):
            files[f"{PACKAGES}/{inside.as_posix()}"] = path.read_bytes()
    # The report reads lesson 2, to know the course's own program.
    for lesson in (ROOT / "notebooks").glob("02_if_else.ipynb"):
        files[f"{PACKAGES}/tictactoe/notebooks/{lesson.name}"] = lesson.read_bytes()
    return files


def _unzipped(data: bytes, folder: str) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if _is_needed(name)]
        return {f"{folder}/{name}": archive.read(name) for name in names}


def _is_needed(name: str) -> bool:
    is_a_test = "tests" in PurePosixPath(name).parts
    return not is_a_test and not name.endswith(("/", *ONLY_FOR_DEVELOPERS))
