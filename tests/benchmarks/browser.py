"""The site's wait and download, and each lesson's time there beside a desktop's.

Run: python tests/benchmarks/browser.py [NOTEBOOK ...]
"""

import sys
import time
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

import lab
import nbformat
import sites
from playwright.sync_api import sync_playwright
from support import LESSONS, ROOT, run_notebook


def seconds_for(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def on_a_desktop(name):
    with TemporaryDirectory() as folder:
        notebook = run_notebook(nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4), folder)
    times = [cell.metadata.execution for cell in notebook.cells if cell.cell_type == "code"]
    began, ended = times[0]["iopub.status.busy"], times[-1]["iopub.status.idle"]
    return (datetime.fromisoformat(ended) - datetime.fromisoformat(began)).total_seconds()


def first_visit(browser, address, fetched):
    page = browser.new_page()
    page.set_default_timeout(120_000)
    started = time.perf_counter()
    page.goto(f"{address}lab/index.html?path=01_board.ipynb")
    page.locator("p", has_text="Can you beat").wait_for()
    readable = time.perf_counter() - started
    sites.wait_for_python(page)
    size = sum(path.stat().st_size for path in map(Path, fetched) if path.is_file()) / 1e6
    ready = time.perf_counter() - started
    print(f"Readable after {readable:.1f} s, ready after {ready:.1f} s, {size:.0f} MB fetched.")
    page.close()


if __name__ == "__main__":
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        print(f"Building takes {seconds_for(lambda: sites.build(Path(name))):.0f} s.")
        options = {"executable_path": lab.find_browser(), "args": ["--disable-gpu"]}
        browser = playwright.chromium.launch(**options).new_context()
        with sites.serve(name) as (address, fetched):
            first_visit(browser, address, fetched)
            print("\n| lesson | on the site | on a desktop |\n|---|---|---|")
            for lesson in sys.argv[1:] or [path.stem for path in LESSONS]:
                page = sites.open_notebook(browser, address, lesson)
                there = seconds_for(lambda page=page: lab.command(page, "notebook:run-all-cells"))
                page.close()
                print(f"| {lesson} | {there:.0f} s | {on_a_desktop(lesson):.0f} s |", flush=True)
