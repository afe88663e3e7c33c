"""A real JupyterLab in a real browser, as a learner meets it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
import psutil
from support import NOTEBOOKS

# The first has no window system, so it is the quickest.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # draw the cells out of view too
}
CONFIG = {
    "ServerApp": {"open_browser": False},
    "LabApp": {
        "open_browser": False,
        "expose_app_in_browser": True,
        "news_url": None,
        "extension_manager": "readonly",
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    },
}
KERNEL_IS_IDLE = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus === 'connected' && kernel.status === 'idle';
}"""


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def listening_server(runtime):
    """Wait for Jupyter, which announces itself a little before it listens. Give its details."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        if list(runtime.glob("jpserver-*-open.html")):  # written after the .json
            server = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", server["port"])) == 0:
                    return server
        time.sleep(0.1)
    raise TimeoutError("JupyterLab did not start")


@contextmanager
def serve(folder, command=("jupyterlab", "--allow-root", "--ip=127.0.0.1")):
    """Serve a copy of the notebooks on loopback. Give the address, with {} for a notebook.

    A second use of the same folder finds all that the first one saved.
    """
    notebooks, runtime, settings = folder / "notebooks", folder / "runtime", folder / "settings"
    if not notebooks.exists():
        shutil.copytree(NOTEBOOKS[0].parent, notebooks, ignore=shutil.ignore_patterns(".*"))
    shutil.rmtree(runtime, ignore_errors=True)
    (folder / "config").mkdir(exist_ok=True)
    (folder / "config" / "jupyter_server_config.json").write_text(json.dumps(CONFIG), "utf-8")
    no_news = {"apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False}}
    for name, values in (SETTINGS | (no_news if command[0] == "jupyterlab" else {})).items():
        path = settings / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")
    token = secrets.token_hex()
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "data"),
        "JUPYTER_RUNTIME_DIR": str(runtime),
        "JUPYTERLAB_SETTINGS_DIR": str(settings),
        "JUPYTERLAB_WORKSPACES_DIR": str(folder / "workspaces"),
        "JUPYTER_TOKEN": token,
    }
    with (folder / "lab.log").open("wb") as log:
        words = [sys.executable, "-m", *command]
        server = subprocess.Popen(words, cwd=notebooks, env=environment, stdout=log, stderr=log)
    try:
        port = listening_server(runtime)["port"]
        yield f"http://127.0.0.1:{port}/lab/tree/{{}}?reset&token={token}"
    finally:
        if server.poll() is None:
            for process in psutil.Process(server.pid).children(recursive=True):
                process.kill()
        server.kill()
        server.wait()


def open_notebook(browser, address, name):
    page = browser.new_page()
    page.set_default_timeout(120_000)
    page.goto(address.format(name))
    page.wait_for_function(KERNEL_IS_IDLE)
    return page


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args); }",
        [name, arguments],
    )


def run_all(page):
    command(page, "notebook:run-all-cells")
    page.wait_for_function(KERNEL_IS_IDLE)


def write_notebook(path, cells):
    cells = ["from tictactoe import *\nfrom tictactoe.views import *", *cells]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), path)


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)
