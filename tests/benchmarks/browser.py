"""The site's waits and download, and each lesson's time there beside a desktop's.

Run: python tests/benchmarks/browser.py [--against FOLDER] [NOTEBOOK ...]

FOLDER holds another version's built site. First visits to the two are then timed in turns.
"""

import argparse
import shutil
import statistics
import sys
import time
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

import lab
import nbformat
import sites
from playwright.sync_api import sync_playwright
from support import LESSONS, ROOT, run_notebook

BROWSER = {"executable_path": lab.find_browser(), "args": ["--disable-gpu"]}
READING = 10_000  # milliseconds between one step and the next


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


def wait_for_a_live_board(page):
    """Run lesson 1's first cell as soon as it can be read."""
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.wait_for_function(f"() => {sites.NOTEBOOK}.sessionContext.session?.kernel")
    page.keyboard.press("Shift+Enter")
    lab.button(page.locator(".ttt-play").first, "E empty").wait_for()


def wait_for_an_answer(page):
    page.wait_for_function(f"() => {sites.NOTEBOOK}.sessionContext.session?.kernel")
    sites.run(page, "import tictactoe.views")


def follow_the_next_link(page):
    page.get_by_role("link", name="2. One long if/else").click()
    page.wait_for_function(f"() => {sites.NOTEBOOK}.context.path === '02_if_else.ipynb'")
    wait_for_an_answer(page)


def restart(page):
    page.evaluate(f"{sites.NOTEBOOK}.sessionContext.restartKernel()")
    wait_for_an_answer(page)


def come_from_the_front_page(page, address):
    page.goto(address)
    page.get_by_role("link", name="3. Lists and loops").click()
    page.locator(".jp-Notebook h1").wait_for()
    wait_for_an_answer(page)


def first_visit(chromium, folder):
    """Return the figures of one visit, by a browser that has kept nothing."""
    with TemporaryDirectory() as profile, sites.serve(folder) as (address, fetched):
        browser = chromium.launch_persistent_context(profile, **BROWSER)
        started = time.perf_counter()
        page = sites.visit(browser, address, "01_board")
        figures = {"lesson 1 can be read, s": time.perf_counter() - started}
        wait_for_a_live_board(page)
        figures["its first live board, s"] = time.perf_counter() - started
        page.wait_for_timeout(READING)
        files = [path for path in map(Path, fetched) if path.is_file()]
        figures["fetched, MB"] = sum(path.stat().st_size for path in files) / 1e6
        for name, step in {
            "lesson 2 by its link, s": partial(follow_the_next_link, page),
            "a restart, s": partial(restart, page),
            "lesson 3 by the front page, s": partial(come_from_the_front_page, page, address),
        }.items():
            figures[name] = seconds_for(step)
            page.wait_for_timeout(READING)
        browser.close()
    return figures


def print_the_visits(chromium, folders):
    rounds = [[first_visit(chromium, folder) for folder in folders] for _ in range(3)]
    for name in rounds[0][0]:
        by_site = zip(*([visit[name] for visit in each] for each in rounds), strict=True)
        cells = [f"{statistics.median(all):.1f} ({min(all):.1f}–{max(all):.1f})" for all in by_site]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def print_the_lessons(chromium, folder, lessons):
    print("\n| lesson | on the site | on a desktop |\n|---|---|---|")
    browser = chromium.launch(**BROWSER).new_context()
    with sites.serve(folder) as (address, _):
        for lesson in lessons:
            page = sites.open_notebook(browser, address, lesson)
            page.wait_for_timeout(READING)
            there = seconds_for(partial(lab.command, page, "notebook:run-all-cells"))
            page.close()
            print(f"| {lesson} | {there:.0f} s | {on_a_desktop(lesson):.0f} s |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--against", type=Path)
    parser.add_argument("lessons", nargs="*", default=[path.stem for path in LESSONS])
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folders = [Path(scratch, "ours")]
        print(f"Building takes {seconds_for(lambda: sites.build(folders[0])):.0f} s.")
        if options.against:
            folders.append(Path(scratch, "other"))
            shutil.copytree(options.against, folders[1] / sites.SUB_PATH)
        print_the_visits(playwright.chromium, folders)
        print_the_lessons(playwright.chromium, folders[0], options.lessons)
