"""From a lesson into the workbook, and keys that must stay inside a widget."""

import lab
from lab import button
from playwright.sync_api import expect
from workbook_answers import ANSWERS

RUN = """async ([start, source]) => {
    const panel = jupyterapp.shell.currentWidget, notebook = panel.content;
    const at = notebook.widgets.findIndex(cell => cell.model.sharedModel.source.includes(start));
    if (source) notebook.widgets[at].model.sharedModel.setSource(source);
    notebook.activeCellIndex = at;
    notebook.deselectAll();
    await jupyterapp.commands.execute("notebook:run-cell");
    return JSON.stringify(notebook.widgets[at].model.outputs.toJSON());
}"""


def run(page, start, source=""):
    """Run the first cell that holds this text, perhaps with a new source. Give its output."""
    return page.evaluate(RUN, [start, source])


def test_the_link_to_step_1_and_saving_a_broken_program(open_notebook):
    page = open_notebook("01_board", run=False)
    page.get_by_role("link", name="step 1 of the workbook").click()
    page.wait_for_function("jupyterapp.shell.currentWidget.context?.path === 'workbook.ipynb'")
    page.wait_for_function(lab.KERNEL_IS_IDLE)
    run(page, "def print_board", ANSWERS["print_board"])
    assert "Right." in run(page, "print_board_check =")

    run(page, "import make_report")
    for name in ("find_move", "respond"):
        run(page, f"def {name}", ANSWERS[name])
        assert "Right." in run(page, f"{name}_check =")
    run(page, "def main")
    run(page, "def find_move", ANSWERS["find_move"].replace("b == 1", "b == 2"))
    assert "Nothing is saved" in run(page, 'save_program("my_assignment.py"')


CELLS = [
    "play(players.full_board)",
    "ask('tree-cuts')",
    "play_bigger(lambda board, me, lines: board.index(0))",
    "def count(board, me):\n    free = [at for at in range(9) if not board[at]]\n"
    + "    pass\n" * 12
    + "    return 1 + sum(count(board[:at] + [me] + board[at + 1 :], 3 - me) for at in free)\n"
    "trace(count, [1, 2, 2, 0, 2, 1, 0, 1, 0], 1)",
    "draw_tree('X../.O./..X')",
]


def test_no_key_in_a_widget_edits_the_notebook(open_notebook):
    page = open_notebook("keys", cells=CELLS)
    game = page.locator(".ttt-game")
    for control, key, square in (("Undo", "d", "D"), ("Start again", "b", "B"), ("O", "e", "E")):
        button(game, control).click()
        expect(game.get_by_role("status")).to_contain_text(f"as {'O' if control == 'O' else 'X'}")
        expect(game.locator(".ttt-x")).to_have_count(int(control == "O"))
        page.keyboard.press(key)
        expect(button(game, f"{square} holds {'O' if control == 'O' else 'X'}")).to_be_visible()
    button(page.locator(".ttt-question"), "Check").click()
    page.keyboard.type("ddaabbxm")
    page.get_by_label("Rows", exact=True).press("ArrowDown")
    expect(page.locator(".ttt-bigger .ttt-cell")).to_have_count(30)
    expect(page.locator(".jp-CodeCell")).to_have_count(len(CELLS) + 1)


def test_cutting_a_board_below_a_cut(open_notebook):
    question = open_notebook("keys", cells=CELLS).locator(".ttt-question")
    for name in ("F, I", "F, I, H", "I, H"):
        button(question, f"The board after {name}").click()
    button(question, "Check").click()
    expect(question.get_by_role("status")).to_contain_text("never comes to the board just above")


def test_in_a_narrow_window_trees_scroll_and_the_line_stays_in_view(open_notebook):
    page = open_notebook("keys", cells=CELLS)
    page.set_viewport_size({"width": 683, "height": 700})
    tree = page.locator(".jp-RenderedImage")
    tree.press("ArrowRight")
    page.wait_for_function("document.querySelector('.jp-RenderedImage').scrollLeft > 0")
    trace = page.locator(".ttt-trace")
    trace.evaluate("trace => trace.scrollIntoView()")
    trace.locator(".widget-readout").fill("14")
    page.keyboard.press("Enter")
    expect(page.locator(".ttt-now")).to_contain_text("return 1")
    expect(page.locator(".ttt-now")).to_be_in_viewport(ratio=0.9)


MORE_CELLS = [
    "def f():\n    pass\ntrace(f)",
    "play_connect_four(lambda board, me: 6)",
    "import ipywidgets\nlen(ipywidgets.widgets.widget._instances)",
]


def test_running_a_cell_again_closes_its_old_widgets(open_notebook):
    page = open_notebook("more", cells=MORE_CELLS)
    before = run(page, "_instances").split("text/plain")[1][:9]
    run(page, "trace(f)")
    assert run(page, "_instances").split("text/plain")[1][:9] == before


def test_connect_four_by_mouse_and_keys(open_notebook):
    page = open_notebook("more", cells=MORE_CELLS)
    page.locator(".ttt-cell").nth(9).click()
    for count, keys in enumerate((["2"], ["ArrowRight", "ArrowLeft", "Enter"], ["2"]), start=1):
        expect(page.locator(".ttt-o")).to_have_count(count)
        expect(page.locator(".ttt-thinking")).to_have_count(0)
        for key in keys:
            page.keyboard.press(key)
    expect(page.locator(".ttt-play").get_by_role("status")).to_contain_text("X wins.")
    expect(page.locator(".ttt-won")).to_have_count(4)
