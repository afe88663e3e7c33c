"""Coming back, stopping things, the keyboard, and small windows."""

import re
from collections import Counter

import lab
import nbformat
import pytest
from lab import button
from playwright.sync_api import expect

LAUNCHER = ("tictactoe", "lessons", ".")
# It thinks until the test lets it go on, by making a file.
WAITS = """
import os, time
def slow(board, me):
    def wait(depth):
        time.sleep(0.02)
        return os.path.exists({gate!r}) or (depth > 0 and any(wait(depth - 1) for _ in range(9)))
    wait(6)
    return board.index(0)
play(slow)
"""


@pytest.mark.parametrize(
    "command",
    [LAUNCHER, ("jupyterlab", "--allow-root", "--ip=127.0.0.1")],
    ids=["launcher", "plain"],
)
def test_saving_shutting_down_and_coming_back(command, browser, tmp_path):
    cells = ["play(players.minimax)", "import ipywidgets\nipywidgets.IntSlider()"]
    with lab.serve(tmp_path, command) as address:
        lab.write_notebook(tmp_path / "notebooks" / "mine.ipynb", cells)
        page = lab.open_notebook(browser, address, "mine.ipynb")
        lab.run_all(page)
        button(page.locator(".ttt-game"), "A empty").click()
        expect(page.locator(".widget-slider")).to_be_visible()
        lab.command(page, "docmanager:save")
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        page.close()
    saved = nbformat.read(tmp_path / "notebooks" / "mine.ipynb", 4).cells
    assert ["widget-view" in str(cell.outputs) for cell in saved] == [False, False, True]

    with lab.serve(tmp_path, command) as address:
        page = browser.new_page()
        page.goto(
            address.replace("/lab/tree/{}?reset&", "/?")
            if command is LAUNCHER
            else address.format("mine.ipynb")
        )
        game = page.locator(".jp-Notebook:visible .jp-CodeCell").nth(1)
        expect(game.locator(".jp-OutputArea img")).to_be_visible(timeout=120_000)
        expect(game).not_to_contain_text("model not found")
        lab.command(page, "terminal:create-new")
        page.locator(".jp-Terminal .xterm-screen").click()
        marker = tmp_path / "notebooks" / "dialogue.txt"
        for _ in range(30):  # the shell may not be listening yet
            page.keyboard.type("tictactoe move 110200020 >> dialogue.txt\n")
            page.wait_for_timeout(1000)
            if marker.exists() and marker.stat().st_size:
                break
        assert "to win!" in marker.read_text(encoding="utf-8")
        page.close()


def test_after_a_restart_a_board_is_whole_and_says_what_to_do(open_notebook):
    page = open_notebook("restart", cells=["play(players.minimax)"])
    game = page.locator(".ttt-game")
    button(game, "A empty").click()
    expect(button(game, "E holds O")).to_be_visible()
    page.evaluate(
        "async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }"
    )
    expect(game.get_by_role("status")).to_be_hidden()
    assert "Run the cells" in game.evaluate("game => getComputedStyle(game, '::before').content")
    tops = game.locator(".ttt-cell").evaluate_all("all => all.map(cell => cell.offsetTop)")
    assert sorted(Counter(tops).values()) == [3, 3, 3]


def test_keys_while_it_thinks_and_an_interrupt(open_notebook, tmp_path):
    page = open_notebook("slow", cells=[WAITS.format(gate=str(tmp_path / "gate"))])
    game, cells = page.locator(".ttt-game"), page.locator(".jp-CodeCell").count()
    status = game.get_by_role("status")
    button(game, "A empty").press("e")
    expect(status).to_contain_text("O is thinking.")
    button(game, "I empty").press("Enter")
    page.keyboard.press("b")
    lab.command(page, "notebook:interrupt-kernel")
    expect(status).to_contain_text("You stopped O.")
    button(game, "Let it go on").click()
    expect(status).to_contain_text("O is thinking.")
    page.keyboard.press("i")
    (tmp_path / "gate").touch()
    expect(status).to_contain_text("O played A")
    page.keyboard.press("8")
    expect(status).to_contain_text("O played B")
    expect(game.locator(".ttt-x")).to_have_count(2)
    expect(page.locator(".jp-CodeCell")).to_have_count(cells)


def test_a_narrow_short_window(open_notebook):
    cells = ["draw_tree('X../.O./..X')", "play_bigger(lambda b, me, lines: b.index(0), 8, 8, 5)"]
    page = open_notebook("narrow", cells=[*cells, "step_through('XXO/O.X/.O.')"])
    page.set_viewport_size({"width": 683, "height": 560})
    tree = page.locator(".jp-RenderedImage img")
    # It is drawn at 1.5 times its size.
    assert tree.evaluate("image => image.clientWidth / image.naturalWidth") > 0.6
    corner = button(page, "cell 63, row 7, column 7, empty")
    corner.scroll_into_view_if_needed()
    assert page.locator(".ttt-grid").evaluate("grid => grid.getBoundingClientRect().right") < 683
    expect(corner).to_be_in_viewport(ratio=0.9)

    search = page.locator(".ttt-search")
    search.evaluate("search => search.scrollIntoView()")
    for _ in range(3):
        button(search, "Next").click()
    expect(search.get_by_role("status")).to_contain_text("After E, G, I")
    expect(search.get_by_role("status")).to_be_in_viewport(ratio=0.9)
    page.wait_for_function("document.querySelector('.ttt-follow').scrollTop > 200")
    search.locator(".widget-readout").fill("99")
    page.keyboard.press("Enter")
    expect(search.get_by_role("status")).to_contain_text("the top is worth 0")


def test_questions_traces_names_and_the_reports_link(open_notebook):
    cells = [
        "ask('tree-ahead')",
        "def twice(n):\n    return 2 * n\ntrace(twice, 4)",
        "compare(['XX./O../.O.'], {'costs $1 or $2': players.rules})",
        "from tictactoe.report import make_report\nmake_report(output='dialogues.txt')",
    ]
    page = open_notebook("small", cells=cells)
    question = page.locator(".ttt-question")
    button(question, "The board after G").click()
    expect(question.get_by_alt_text("G:+1")).to_be_visible()
    button(page.locator(".ttt-trace"), "Next").click()
    expect(page.locator(".ttt-now")).to_contain_text("return 2 * n")
    expect(page.locator("th", has_text="costs $1 or $2")).to_be_visible()
    expect(page.locator(".jp-OutputArea mjx-container")).to_have_count(0)
    expect(page.get_by_text("Download dialogues.txt")).to_have_attribute(
        "href", re.compile("/files/")
    )
