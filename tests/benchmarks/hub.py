"""Take two users of a real JupyterHub from signing in to a played game, in Lab and in Notebook 7.

Run: python tests/benchmarks/hub.py BIN, where BIN is the bin folder of an environment that holds
jupyterhub, notebook and the course's wheel. configurable-http-proxy must be on PATH.
"""

import os
import secrets
import socket
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

import lab
from playwright.sync_api import expect, sync_playwright

CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.Authenticator.allowed_users = {{"one", "two"}}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args = ["--allow-root", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.5)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def an_evening(browser, root, user, password, home):
    page = browser.new_page()
    page.set_default_timeout(120_000)
    page.goto(root)
    page.fill("#username_input", user)
    page.fill("#password_input", password)
    page.click("#login_submit")
    page.locator(".jp-LauncherCard", has_text="Terminal").click()
    page.locator(".xterm-screen").click()
    page.wait_for_timeout(5000)
    page.keyboard.type("tictactoe lessons course > said.txt\n")
    said = home / "said.txt"
    wait_until(lambda: said.exists() and "running already" in said.read_text(encoding="utf-8"))
    lesson = home / "course" / "01_board.ipynb"

    for front_end in ("lab/tree", "notebooks"):
        page.goto(f"{root}/user/{user}/{front_end}/course/01_board.ipynb")
        cell = page.locator(".jp-CodeCell").first
        expect(cell.locator(".jp-OutputArea img")).to_be_visible()  # also after the last save
        expect(
            page.locator(
                ".jp-Notebook-ExecutionIndicator[data-status=idle], .jp-NotebookKernelLogo img"
            ).first
        ).to_be_attached()
        page.wait_for_timeout(5000)
        cell.locator(".cm-content").click()
        page.keyboard.press("Shift+Enter")
        game = page.locator(".ttt-game")
        for letter, answer in (("A", "O played E"), ("B", "O played C"), ("D", "O wins.")):
            lab.button(game, f"{letter} empty").click()
            expect(game.get_by_role("status")).to_contain_text(answer)
        before = lesson.stat().st_mtime
        page.keyboard.press("Control+s")
        wait_until(lambda before=before: lesson.stat().st_mtime > before)
        assert "widget-view" not in lesson.read_text(encoding="utf-8")
        print(f"{user} played and saved a game in /{front_end}", flush=True)
    page.close()


if __name__ == "__main__":
    programs, ports, password = (
        Path(sys.argv[1]),
        [free_port() for _ in range(3)],
        secrets.token_hex(),
    )
    expect.set_options(timeout=120_000)
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        config = CONFIG.format(*ports, password=password, homes=f"{name}/{{username}}")
        Path(name, "jupyterhub_config.py").write_text(config, encoding="utf-8")
        environment = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
        hub = subprocess.Popen([programs / "jupyterhub"], cwd=name, env=environment)
        try:
            wait_until(lambda: is_listening(ports[0]) and is_listening(ports[1]))
            time.sleep(5)  # until the proxy knows the way to the hub
            browser = playwright.chromium.launch(executable_path=lab.find_browser())
            for user in ("one", "two"):
                an_evening(
                    browser, f"http://127.0.0.1:{ports[0]}", user, password, Path(name, user)
                )
        finally:
            hub.terminate()
            hub.wait()
