"""A widget's keys never change the notebook, and a cell that we offered never stops Run All."""

import lab
import pytest
from lab import button
from playwright.sync_api import expect

CELLS = [
    "play(players.minimax)",
    "play_bigger(lambda board, me, lines: board.index(0))",
    "ask('tree-cuts')",
    "def chatty(board):\n    for row in range(40):\n        print('row', row, board)\n"
    "    return board.index(0)\nplayground(chatty)",
]
SOURCES = """() => jupyterapp.shell.currentWidget.content.widgets.map(
    cell => cell.model.sharedModel.getSource())"""
REWRITE = """([at, text]) =>
    jupyterapp.shell.currentWidget.content.widgets.at(at).model.sharedModel.setSource(text)"""
RESTART = "async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }"


@pytest.fixture
def page(open_notebook):
    return open_notebook("keys", cells=CELLS)


def test_keys_in_a_game_leave_the_notebook_alone(page):
    game = page.locator(".ttt-game").first
    page.evaluate(REWRITE, [1, CELLS[0] + "  # something to undo"])
    before = page.evaluate(SOURCES)
    game.get_by_role("status").click()
    page.keyboard.press("b")
    expect(game.get_by_role("status")).to_contain_text("O played")
    expect(button(game, "B holds X")).to_be_visible()
    game.get_by_role("status").click()
    page.keyboard.type("dd")
    for keys in ("Control+z", "Control+Shift+ArrowDown"):
        game.locator(".ttt-cell").last.press(keys)
    page.wait_for_timeout(1500)  # Jupyter waits a second for the rest of a shortcut
    assert page.evaluate(SOURCES) == before


def test_arrows_on_a_bigger_board(page):
    game = page.locator(".ttt-bigger")
    button(game, "cell 0, row 0, column 0, empty").press("ArrowRight")
    page.keyboard.press("ArrowDown")
    expect(button(game, "cell 6, row 1, column 1, empty")).to_be_focused()
    page.keyboard.press("Enter")
    expect(button(game, "cell 6, row 1, column 1, holds X")).to_be_visible()


def test_the_playground_keeps_printed_lines_and_knows_an_impossible_board(page):
    editor = page.locator(".ttt-playground")
    expect(editor).to_contain_text("row 39")
    assert "\nrow 39 [" in editor.inner_text()
    editor.get_by_role("textbox").fill("XXX/OOO/...")
    editor.get_by_role("tab", name="Game tree").click()
    expect(editor.get_by_alt_text("No game reaches this board.")).to_be_visible()


def test_the_task_of_choosing_cuts_is_in_view_in_a_small_window(page):
    page.set_viewport_size({"width": 683, "height": 560})
    question = page.locator(".ttt-question")
    question.evaluate("question => question.scrollIntoView()")
    expect(question.get_by_text("Click the boards that it can skip")).to_be_in_viewport(ratio=0.9)


def test_the_offered_cell_still_runs_once_the_function_is_mended(open_notebook):
    wrong = "def nudge(old, target, rate):\n    return old - rate * (target - old)"
    page = open_notebook("mend", cells=[wrong, "check_exercise('nudge', nudge)", "", "6 * 7"])
    cells = page.locator(".jp-CodeCell .jp-OutputArea")
    expect(cells.nth(2)).to_contain_text("Not right yet.")
    offered = cells.nth(2).locator("pre", has_text="trace(").inner_text()
    page.evaluate(REWRITE, [3, offered])
    lab.run_all(page)
    expect(cells.nth(3).locator(".ttt-trace")).to_be_visible()

    page.evaluate(REWRITE, [1, wrong.replace("old -", "old +")])
    page.evaluate(RESTART)
    page.wait_for_function(lab.KERNEL_IS_IDLE)
    lab.run_all(page)
    expect(cells.nth(3)).to_contain_text("Right.")
    expect(cells.nth(4)).to_contain_text("42")
