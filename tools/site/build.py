"""Build the course as a static site: python start.py site FOLDER [--pyodide FOLDER]."""

import argparse
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import HERE, ROOT, CannotBuild, run
from pyodide_files import CDN, take_from
from python_files import add_python
from selection import front_page, notebooks_in, write_notebooks

OURS = ".tictactoe-site"  # a file that marks a folder as one that we may replace
REPLACED_WHOLE = "files", "page", "pyodide", "wheels", "worker"  # the rest is only written over


def build(scratch: Path, pyodide_source: Path | str) -> Path:
    notebooks = notebooks_in(ROOT / "notebooks")
    pyodide = take_from(pyodide_source)
    settings, site, contents = scratch / "settings", scratch / "site", scratch / "notebooks"
    write_notebooks(notebooks, contents)
    settings.mkdir()
    shutil.copy(HERE / "jupyter-lite.json", settings)
    options = ["--contents", contents, "--output-dir", site, "--apps", "lab", "--no-sourcemaps"]
    run("build JupyterLite", "jupyterlite_core", "build", *options, folder=settings)
    add_python(site, pyodide, scratch)
    add_our_page(site)
    (site / "index.html").write_text(front_page(notebooks), encoding="utf-8")
    (site / OURS).touch()
    (site / ".nojekyll").touch()  # or GitHub Pages would leave out names that begin with _
    return site


def add_our_page(site: Path) -> None:
    """Make JupyterLab's page run course.js before it starts JupyterLab."""
    shutil.copytree(HERE / "page", site / "page")
    lab = site / "lab" / "index.html"
    page = lab.read_text(encoding="utf-8")
    page = page.replace("await import(", "await import('../page/course.js'); await import(")
    page = page.replace("</head>", '<link rel="stylesheet" href="../page/course.css"></head>')
    lab.write_text(page, encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python start.py site", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where to put the site")
    parser.add_argument("--pyodide", type=Path, metavar="FOLDER", help="take Pyodide from here")
    options = parser.parse_args()
    folder = options.folder.resolve()
    try:
        if folder.exists() and any(folder.iterdir()) and not (folder / OURS).exists():
            raise CannotBuild(f"{options.folder} holds other files: name a new or an empty folder.")
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            os.environ["DENO_DIR"] = str(Path(scratch, "deno"))
            site = build(Path(scratch), options.pyodide or CDN)
            for old in REPLACED_WHOLE:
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
    os.environ.update(PYTHONUTF8="1", DENO_NO_UPDATE_CHECK="1", NO_COLOR="1")  # for our tools
    sys.exit(main())
