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

import psutil
from support import NOTEBOOKS

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # draw the cells out of view too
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
def serve(folder):
    """Serve a copy of the notebooks on loopback. Give the address, with {} for a notebook."""
    notebooks, runtime, settings = folder / "notebooks", folder / "runtime", folder / "settings"
    notebooks.mkdir()
    for path in NOTEBOOKS:
        shutil.copy(path, notebooks)
    for name, values in SETTINGS.items():
        path = settings / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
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
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with (folder / "lab.log").open("wb") as log:
        command = [sys.executable, "-m", "jupyterlab", *options]
        server = subprocess.Popen(command, cwd=notebooks, env=environment, stdout=log, stderr=log)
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
    page = browser.new_page(viewport={"width": 1366, "height": 900})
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
