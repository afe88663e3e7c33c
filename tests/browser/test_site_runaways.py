"""A runaway cell on the site can be stopped, and costs neither the page nor the variables."""

from uuid import uuid4

import lab
import pytest
import sites
from playwright.sync_api import expect
from sites import bar, run_in_a_new_cell

LEFT_OUT = "output was left out"
SLOW_PLAYER = "def slow(board, me):\n    time.sleep(0.1)\n    return players.minimax(board, me)\n"
STOPPABLE = {
    "silent": "while True: pass",
    "asleep": "time.sleep(1000)",
    "a long check": f"{SLOW_PLAYER}check(slow, 'perfect')",
    "input": "kept = input('Well? ')",
    "input, again and again": "while input('Well? ') != 'yes': pass",
    "an animation": "while True:\n    clear_output()\n    print(time.time())",
    "widgets": "while True: ipywidgets.Button()",
}
FLOODS = {
    "lines": ("n = 0\nwhile True:\n    n += 1\n    print('line', n)", "line 1\nline 2\n"),
    "one line": ("while True: print('ab', end='')", "ababab"),
    "two streams": ("while True:\n    print('out')\n    print('err', file=sys.stderr)", "out\n"),
    "one huge text": ("print('ab' * 10**7)\nwhile True: pass", "ababab"),
    "displays": ("while True: display(42)", "42"),
}
RECURSIONS = {
    "plain": "def down(n): return down(n + 1)",
    "cache": "@cache\ndef down(n): return down(n + 1)",
    "key": "def down(n): return max([n + 1], key=down)",
}
IMPORTS = """
import sys, time, ipywidgets
from functools import cache
from IPython.display import clear_output
from tictactoe import check, players
from tictactoe.views import play
"""


@pytest.fixture(scope="module")
def open_page(browser, site):
    page = sites.open_notebook(browser, site[1], "playground")
    yield page
    page.close()


@pytest.fixture
def page(open_page):
    sites.run(open_page, f"{IMPORTS}\nkept = 42")
    yield open_page
    lab.command(open_page, "notebook:delete-cell")


def start(page, code):
    """Run it in a cell, and wait until it has begun."""
    sign = uuid4().hex
    cell = run_in_a_new_cell(page, f"open('{sign}', 'w').close()\n{code}")
    sites.wait_until(page, lambda: sign in sites.stored(page, ""))
    return cell


def outputs(page):
    """The active cell's. JupyterLab draws fifty, and has a button for the rest."""
    return page.evaluate(f"{sites.NOTEBOOK}.content.activeCell.model.toJSON().outputs")


def stop(page):
    page.locator(".jp-NotebookPanel:visible [data-command='notebook:interrupt-kernel']").click()
    sites.wait_until(page, lambda: "Interrupt" in str(outputs(page)[-1:]))
    expect(bar(page)).to_have_text("Python is ready.")
    assert sites.run(page, "print(kept)") == "42\n"


@pytest.mark.parametrize("name", STOPPABLE)
def test_the_stop_button_stops_it_and_keeps_the_variables(name, page):
    start(page, STOPPABLE[name])
    expect(bar(page)).to_contain_text("waiting for you" if "input" in name else "is running")
    page.wait_for_timeout(500)
    stop(page)
    expect(page.locator(".jp-Stdin-input")).to_have_count(0)


@pytest.mark.parametrize("name", FLOODS)
def test_a_flood_shows_its_start_and_says_that_the_rest_was_left_out(name, page):
    code, its_start = FLOODS[name]
    start(page, code)
    sites.wait_until(page, lambda: LEFT_OUT in str(outputs(page)[-1:]))
    stop(page)
    first = outputs(page)[0]
    assert (first.get("text") or first["data"]["text/plain"]).startswith(its_start)
    assert len(str(outputs(page))) < 400_000


@pytest.mark.parametrize("code", ["huge", "raise ValueError(huge)", "input(huge)"])
def test_a_huge_value_error_or_prompt_is_cut_short_too(code, page):
    cell = run_in_a_new_cell(page, f"huge = 'ab ' * 10**6\n{code}")
    expect(cell.locator(".jp-OutputArea")).to_contain_text(LEFT_OUT)
    lab.command(page, "notebook:interrupt-kernel")
    expect(bar(page)).to_have_text("Python is ready.")
    assert len(str(outputs(page))) < 700_000


def test_much_that_is_within_the_limit_comes_whole_and_in_order(page):
    printed = sites.run(
        page, "for n in range(5478): print(n, file=[sys.stdout, sys.stderr][n > 9])"
    )
    assert printed.split() == [str(n) for n in range(5478)]


def test_a_cell_that_catches_the_first_stop_hears_the_second(page):
    first = "try:\n    print('begun')\n    time.sleep(1000)\nexcept:\n    print('caught')\n"
    cell = run_in_a_new_cell(page, f"{first}time.sleep(1000)")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("begun")
    lab.button(page, "Stop").click()
    expect(cell.locator(".jp-OutputArea")).to_contain_text("caught")
    stop(page)


def test_a_wait_for_input_can_be_stopped_after_its_box_was_cleared(page):
    start(page, "kept = input('Well? ')")
    expect(page.locator(".jp-Stdin-input")).to_be_visible()
    lab.command(page, "notebook:clear-cell-output")
    lab.button(page, "Stop").click()
    expect(bar(page)).to_have_text("Python is ready.")
    assert sites.run(page, "print(kept)") == "42\n"


def test_a_stop_with_nothing_running_does_not_wait_for_the_next_cell(page):
    lab.command(page, "notebook:interrupt-kernel")
    assert sites.run(page, "time.sleep(0.5); print('whole')") == "whole\n"


def test_a_click_that_runs_away_can_be_stopped(page):
    code = "button = ipywidgets.Button(description='Go')\n"
    cell = run_in_a_new_cell(page, f"{code}button.on_click(lambda _: time.sleep(1000))\nbutton")
    lab.button(cell, "Go").click()
    expect(bar(page)).to_have_text("Python is running.")
    page.wait_for_timeout(500)
    lab.button(page, "Stop").click()
    expect(bar(page)).to_have_text("Python is ready.")
    assert sites.run(page, "print(kept)") == "42\n"


@pytest.mark.parametrize("name", RECURSIONS)
def test_endless_recursion_is_a_recursion_error(name, page):
    assert "maximum recursion depth" in sites.run(page, f"{RECURSIONS[name]}\ndown(0)")
    assert sites.run(page, "print(kept)") == "42\n"


def test_deep_recursion_that_ends_is_left_alone(page):
    count = "def down(n): return n and 1 + down(n - 1)\n"
    assert sites.run(page, f"{count}print(down(900))") == "900\n"
    assert sites.run(page, f"@cache\n{count}print(down(180))") == "180\n"


def test_what_cannot_be_stopped_is_saved_and_the_bar_offers_a_restart(page):
    page.evaluate(f"{sites.NOTEBOOK}.context.save()")
    cell = run_in_a_new_cell(page, "print('begun'), sum(range(10**15))")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("begun")
    page.wait_for_timeout(500)
    assert "sum(range(10**15))" in sites.stored(page, "playground.ipynb")
    lab.button(page, "Stop").click()
    expect(bar(page)).to_contain_text("has not stopped")
    lab.button(page, "Restart").click()
    sites.wait_for_python(page)
    assert sites.run(page, "kept") == "name 'kept' is not defined"


def test_after_a_crash_the_bar_says_so_and_offers_a_restart(page):
    start(page, "__import__('os').abort()")
    expect(bar(page)).to_contain_text("has crashed")
    lab.button(page, "Restart").click()
    sites.wait_for_python(page)
    expect(run_in_a_new_cell(page, "6 * 7").locator(".jp-OutputArea")).to_contain_text("42")
