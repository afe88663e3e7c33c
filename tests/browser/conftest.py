import os

import lab
import pytest
import sites
from playwright.sync_api import expect, sync_playwright
from submissions import written


@pytest.fixture(scope="module")
def browser():
    path = lab.find_browser()
    if path is None:
        excuse = pytest.fail if os.environ.get("CI") else pytest.skip
        excuse("put Chromium or Chrome on PATH; on Debian, apt-get install chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        # One profile for all pages, so that JupyterLab's scripts are fetched and compiled once.
        yield launched.new_context(viewport={"width": 1366, "height": 900})
        launched.close()


@pytest.fixture(scope="module")
def open_notebook(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with lab.serve(folder) as address:
        latest = {}

        def opened(name, run=True, cells=()):
            """One of the course's notebooks, or a new one with these cells.

            Opening is slow, so tests that ask for the same one in turn share it.
            """
            if name in latest:
                return latest[name]
            latest.clear()
            for page in browser.pages:
                page.close()
            if cells:
                lab.write_notebook(folder / "notebooks" / f"{name}.ipynb", cells)
            page = lab.open_notebook(browser, address, f"{name}.ipynb")
            if run:
                lab.run_all(page)
            latest[name] = page
            return page

        yield opened


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """It is built over the remains of an older one, as when a teacher publishes again."""
    folder = tmp_path_factory.mktemp("site")
    written(folder / sites.SUB_PATH, {".tictactoe-site": "", "files/old.ipynb": "", "CNAME": ""})
    sites.build(folder)
    return folder


@pytest.fixture(scope="module")
def site(browser, built_site):
    """Its folder, its address, and the files that have been fetched from it."""
    with sites.serve(built_site) as (address, fetched):
        yield built_site / sites.SUB_PATH, address, fetched
