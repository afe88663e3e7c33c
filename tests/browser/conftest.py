import os

import lab
import pytest
import sites
from playwright.sync_api import expect, sync_playwright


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


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """Its folder, its address, and the files that have been fetched from it."""
    folder = tmp_path_factory.mktemp("site")
    sites.build(folder)
    with sites.serve(folder) as (address, fetched):
        yield folder / sites.SUB_PATH, address, fetched
