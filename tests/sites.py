"""The course as a static site, from a plain server under a sub-path."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import lab
import nbformat
from support import ROOT

SUB_PATH = "some one/course"
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
CONTENTS = "window.jupyterapp.serviceManager.contents"


def build(folder):
    """TICTACTOE_PYODIDE names a folder that holds Pyodide. Without it, the build asks the CDN."""
    pyodide = os.environ.get("TICTACTOE_PYODIDE")
    command = [sys.executable, ROOT / "start.py", "site", folder / SUB_PATH]
    subprocess.run([*command, *(["--pyodide", pyodide] if pyodide else [])], check=True)


@contextmanager
def serve(folder):
    """Give the site's address, and a list that grows by each file that is fetched."""
    fetched = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, code="-", size="-"):
            if code == 200:
                fetched.append(self.translate_path(self.path))

        def log_error(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/", fetched
        server.shutdown()


@contextmanager
def without(path):
    """Take one of the site's files away for a while."""
    aside = path.rename(path.with_name("aside"))
    try:
        yield
    finally:
        aside.rename(path)


def visit(context, address, name):
    """Open a notebook, and wait only until it can be read."""
    page = context.new_page()
    page.set_default_timeout(120_000)
    page.goto(f"{address}lab/index.html?path={name}.ipynb")
    page.locator(".jp-Notebook h1").first.wait_for()
    return page


def open_notebook(context, address, name):
    page = visit(context, address, name)
    wait_for_python(page)
    return page


def bar(page):
    return page.locator("#course-state")


def stored(page, path):
    """A file in the browser's store, as JSON."""
    return page.evaluate(
        f"async path => JSON.stringify((await {CONTENTS}.get(path, {{content: true}})).content)",
        path,
    )


def wait_until(page, is_so):
    for _ in range(600):
        if is_so():
            return
        page.wait_for_timeout(100)
    raise TimeoutError


def run_in_a_new_cell(page, code):
    lab.command(page, "notebook:insert-cell-below")
    page.evaluate(f"code => {NOTEBOOK}.content.activeCell.model.sharedModel.setSource(code)", code)
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-cell'); }")
    return page.locator(".jp-NotebookPanel:visible .jp-Cell.jp-mod-active")


def wait_for_python(page):
    page.get_by_text("Python is ready.", exact=True).wait_for()


def shown(page):
    """The notebook in front, as it is now."""
    return nbformat.reads(page.evaluate(f"{NOTEBOOK}.model.toString()"), 4)


def put_in(page, notebook):
    """As if the reader had typed these cells' sources."""
    sources = [cell.source for cell in notebook.cells]
    page.evaluate(
        f"all => all.forEach((s, n) => {NOTEBOOK}.model.cells.get(n).sharedModel.setSource(s))",
        sources,
    )


def replace_cells(page, notebook):
    """Put another notebook's cells in the one in front, without their outputs."""
    page.evaluate(
        f"""cells => {{
            const shared = {NOTEBOOK}.model.sharedModel;
            shared.deleteCellRange(0, shared.cells.length);
            shared.insertCells(0, cells);
            shared.deleteCellRange(cells.length, shared.cells.length);
        }}""",
        [{"cell_type": cell.cell_type, "source": cell.source} for cell in notebook.cells],
    )


def run(page, code):
    """Run code in the notebook's kernel, outside any cell. Give what it printed, or its error."""
    return page.evaluate(
        f"""async (code) => {{
            const future = {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{ code }});
            let said = "";
            future.onIOPub = ({{ content }}) => {{ said += content.text ?? content.evalue ?? ""; }};
            const tooLong = new Promise((_, fail) => setTimeout(fail, 120_000, "no answer"));
            await Promise.race([future.done, tooLong]);
            return said;
        }}""",
        code,
    )
