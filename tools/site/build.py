"""Build the course as a static site: python start.py site FOLDER [--pyodide FOLDER]."""

import argparse
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote
from zipfile import ZipFile

import nbformat

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
# The kernel's script is this far down, and it looks for wheels from there. So any address will do.
UP_TO_THE_SITE = "../../../../"
AT_THE_START = "beautifulsoup4", "comm", "ipywidgets", "soupsieve"  # Pyodide has the rest
FOR_A_PDF = "pypdf", "typst"
FOR_PYODIDE = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
OURS = ".tictactoe-site"  # a file that marks a folder as one that we may replace


class CannotBuild(Exception):
    pass


def run(doing: str, *words: object, folder: Path = ROOT) -> None:
    command = [sys.executable, "-m", *map(str, words)]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode != 0:
        said = (done.stderr or done.stdout).strip().splitlines() or ["nothing"]
        errors = [line for line in said if "error" in line.lower()] or said
        raise CannotBuild(f'I could not {doing}: it said "{errors[-1].strip()[:200]}".')


def gather_wheels(folder: Path) -> list[str]:
    """Put them in the folder, and give the addresses of those that a kernel starts with."""
    new = folder / "new"
    run("pack the course", "hatchling", "build", "-t", "wheel", "-d", new)
    _drop_the_notebooks(next(new.glob("*.whl")))
    wanted = ["--no-deps", "--only-binary", ":all:", "-c", "constraints.txt", *FOR_PYODIDE]
    run("fetch the packages", "pip", "download", "-d", new, *wanted, *AT_THE_START, *FOR_A_PDF)
    for name in FOR_A_PDF:  # tictactoe/host.py fetches these by their plain names
        next(new.glob(f"{name}-*.whl")).rename(folder / f"{name}.whl")
    # Named by its contents, so that no browser pairs new notebooks with a package that it has kept.
    wheels = sorted(new.glob("*.whl"))
    name = hashlib.sha256(b"".join(wheel.read_bytes() for wheel in wheels)).hexdigest()[:12]
    new.rename(folder / name)
    return [f"{UP_TO_THE_SITE}{folder.name}/{name}/{wheel.name}" for wheel in wheels]


def _drop_the_notebooks(wheel: Path) -> None:
    """They are nine tenths of it. The report reads lesson 2, to know the course's own program."""
    with ZipFile(io.BytesIO(wheel.read_bytes())) as whole, ZipFile(wheel, "w") as smaller:
        for entry in whole.infolist():
            if not entry.filename.endswith(".ipynb") or "/02_" in entry.filename:
                smaller.writestr(entry, whole.read(entry))


def title_of(notebook: Path) -> str:
    first_cell = json.loads(notebook.read_bytes())["cells"][0]
    return "".join(first_cell["source"]).splitlines()[0].lstrip("# ")


def links_to(notebooks: list[Path]) -> str:
    return "\n".join(
        f'<li><a href="lab/index.html?path={quote(path.name)}">{escape(title_of(path))}</a></li>'
        for path in notebooks
    )


def front_page() -> str:
    lessons = [path for path in NOTEBOOKS if path.name[0].isdigit()]
    others = [ROOT / "notebooks" / f"{name}.ipynb" for name in ("workbook", "projects")]
    others += [path for path in NOTEBOOKS if path not in lessons + others]
    page = (HERE / "index.html").read_text(encoding="utf-8")
    return page.replace("<!-- lessons -->", links_to(lessons)).replace(
        "<!-- others -->", links_to(others)
    )


def build(scratch: Path, pyodide: Path | None) -> Path:
    settings, site, contents = scratch / "settings", scratch / "site", scratch / "notebooks"
    for folder in (settings, contents):
        folder.mkdir()
    for notebook in NOTEBOOKS:
        # JupyterLite would show the file's lists of lines with commas between. This joins them.
        joined = json.dumps(nbformat.read(notebook, as_version=4))
        (contents / notebook.name).write_text(joined, encoding="utf-8")
    config = json.loads((HERE / "jupyter-lite.json").read_bytes())
    kernel = config["jupyter-config-data"]["litePluginSettings"][KERNEL]
    kernel["loadPyodideOptions"]["packages"] += gather_wheels(scratch / "wheels")
    if pyodide:
        kernel["pyodideUrl"] = "./pyodide/pyodide.mjs"
    (settings / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")
    options = ["--contents", contents, "--output-dir", site, "--apps", "lab", "--no-sourcemaps"]
    run("build JupyterLite", "jupyterlite_core", "build", *options, folder=settings)

    (scratch / "wheels").rename(site / "wheels")
    if pyodide:
        (site / "pyodide").mkdir()
        for file in filter(Path.is_file, pyodide.iterdir()):
            shutil.copyfile(file, site / "pyodide" / file.name)
    for name in ("course.js", "course.css"):
        shutil.copyfile(HERE / name, site / name)
    ours = '<link rel="stylesheet" href="../course.css">'
    ours += '<script type="module" src="../course.js"></script>'
    lab = site / "lab" / "index.html"
    lab.write_text(lab.read_text("utf-8").replace("</head>", f"{ours}</head>"), encoding="utf-8")
    (site / "index.html").write_text(front_page(), encoding="utf-8")
    (site / OURS).touch()
    return site


def main() -> int:
    parser = argparse.ArgumentParser(prog="python start.py site", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where to put the site")
    parser.add_argument("--pyodide", type=Path, metavar="FOLDER", help="a Pyodide to put inside")
    options = parser.parse_args()
    folder = options.folder.resolve()
    try:
        if options.pyodide and not (options.pyodide / "pyodide.mjs").is_file():
            raise CannotBuild(f"{options.pyodide} is not a Pyodide: it has no pyodide.mjs.")
        if folder.exists() and any(folder.iterdir()) and not (folder / OURS).exists():
            raise CannotBuild(f"{options.folder} holds other files: name a new or an empty folder.")
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            site = build(Path(scratch), options.pyodide)
            for old in ("wheels", "files", "pyodide"):  # the rest is written over, or is not ours
                shutil.rmtree(folder / old, ignore_errors=True)
            shutil.copytree(site, folder, dirs_exist_ok=True)
    except CannotBuild as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        print(
            f"I cannot use {error.filename or options.folder}: {error.strerror}.", file=sys.stderr
        )
        return 2
    print(f"Wrote the site in {options.folder}. To try it, run this and open http://localhost:8000")
    print(f'    python -m http.server --bind 127.0.0.1 --directory "{options.folder}"')
    return 0


if __name__ == "__main__":
    os.environ["PYTHONUTF8"] = "1"  # for the tools that we run
    sys.exit(main())
