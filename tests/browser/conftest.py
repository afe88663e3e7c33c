import os

import lab
import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def open_notebook(tmp_path_factory):
    path = lab.find_browser()
    if path is None:
        excuse = pytest.fail if os.environ.get("CI") else pytest.skip
        excuse("put Chromium or Chrome on PATH; on Debian, apt-get install chromium")
    expect.set_options(timeout=30_000)
    with lab.serve(tmp_path_factory.mktemp("lab")) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)

        def opened(name, run=True):
            for page in [page for context in browser.contexts for page in context.pages]:
                page.close()
            page = lab.open_notebook(browser, address, f"{name}.ipynb")
            if run:
                lab.run_all(page)
            return page

        yield opened
        browser.close()
