"""Nothing that a reader does on the site loses their work, or their place."""

import json
import re

import lab
import nbformat
import pytest
import sites
from playwright.sync_api import expect
from sites import NOTEBOOK, stored
from support import NOTEBOOKS, WORKBOOK, from_git

# The layout of the store that `1d4e2b1` made, as read from a browser that had used its site.
WRITE_A_RELEASED_STORE = """files => new Promise((done) => {
    const opening = indexedDB.open("tictactoe-lessons", 3);
    opening.onupgradeneeded = () => {
        for (const name of ["checkpoints", "local-forage-detect-blob-support"]) {
            opening.result.createObjectStore(name);
        }
        const store = opening.result.createObjectStore("files");
        const time = "2026-12-01T10:00:00.000Z";
        for (const [path, type, format, mimetype, content] of files) {
            const facts = { created: time, last_modified: time, size: 1, writable: true };
            store.put({ name: path, path, type, format, mimetype, content, ...facts }, path);
        }
    };
    opening.onsuccess = () => done(opening.result.close());
})"""


@pytest.fixture
def window(browser, site):
    """A browser with an empty store. Python is slow to start, so it is left out."""
    page = browser.new_page()
    everything_kept = {
        "origin": site[1].split(sites.SUB_PATH)[0],
        "storageTypes": "indexeddb,local_storage",
    }
    browser.new_cdp_session(page).send("Storage.clearDataForOrigin", everything_kept)
    with sites.without(site[0] / "pyodide/files.bin"):
        yield browser
    for page in browser.pages:
        page.close()


@pytest.fixture
def publish_again(site):
    """Give a function that puts "Newer" in the titles of those notebooks, as a teacher would."""
    before = {}

    def publish(*names):
        for path in [site[0] / "files" / f"{name}.ipynb" for name in names]:
            before[path] = path.read_bytes()
            path.write_bytes(before[path].replace(b'"# ', b'"# Newer ', 1))

    yield publish
    for path, data in before.items():
        path.write_bytes(data)


def first_cell(page):
    return page.locator(".jp-NotebookPanel:visible .jp-CodeCell").first


def type_in(page, text):
    first_cell(page).locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.type(text)


def switch_off_autosave(page):
    """So that the test shows what else saves."""
    is_on = "jupyterapp.commands.isToggled('docmanager:toggle-autosave')"
    if page.evaluate(is_on):
        lab.command(page, "docmanager:toggle-autosave")
    page.wait_for_function(f"!{is_on}")


def save(page):
    page.evaluate(f"{NOTEBOOK}.context.save()")


def title(page):
    return page.locator(".jp-NotebookPanel:visible h1")


def upload(page, path):
    with page.expect_file_chooser() as choosing:
        page.get_by_title("Upload Files").first.click()
    choosing.value.set_files(path)
    page.locator(".jp-Dialog .jp-mod-accept").click()


def test_a_cell_is_saved_as_it_is_run_and_comes_back_with_its_picture(browser, site):
    page = sites.open_notebook(browser, site[1], "01_board")
    switch_off_autosave(page)
    type_in(page, "  # mine")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".ttt-play").first).to_be_visible()
    assert "# mine" in stored(page, "01_board.ipynb")
    save(page)
    with sites.without(site[0] / "pyodide/files.bin"):
        page.reload()
        expect(first_cell(page)).to_contain_text("# mine")
    expect(first_cell(page).locator(".jp-RenderedImage img")).to_be_visible()
    expect(page.get_by_text("Loading widget")).to_have_count(0)

    lab.button(page, "Fresh copy").click()
    expect(page.locator("#course-notice")).to_contain_text("kept as 01_board_old.ipynb")
    expect(first_cell(page)).not_to_contain_text("# mine")
    assert "# mine" in stored(page, "01_board_old.ipynb")
    page.close()


def test_links_reloads_and_bookmarks_keep_the_place_and_leaving_saves(window, site):
    page = sites.visit(window, site[1], "02_if_else")
    page.on("dialog", lambda dialog: pytest.fail(f"it asked: {dialog.type}"))
    page.get_by_role("link", name="step 2 of the workbook").click()
    step = page.locator(".jp-NotebookPanel:visible h2", has_text="Step 2")
    expect(step).to_be_in_viewport()
    page.wait_for_timeout(1000)
    expect(step).to_be_in_viewport()
    expect(page).to_have_url(re.compile(r"\?path=workbook\.ipynb$"))

    switch_off_autosave(page)
    type_in(page, "  # mine")
    page.get_by_role("link", name="All lessons").click()
    expect(page.get_by_role("heading", name="The lessons")).to_be_visible()
    page.goto(f"{site[1]}lab/index.html?path=workbook.ipynb#Step-6")
    expect(page.locator(".jp-Notebook h2", has_text="Step 6")).to_be_in_viewport()
    assert "# mine" in stored(page, "workbook.ipynb")


def test_two_tabs_lose_nothing(window, site):
    one, two = (sites.visit(window, site[1], "playground") for _ in range(2))
    type_in(one, "  # one")
    expect(first_cell(two)).to_contain_text("# one")
    type_in(two, " two")
    expect(first_cell(one)).to_contain_text("# one two")
    assert "_old" not in stored(one, "")

    # Now both type before either has saved.
    for page in (one, two):
        switch_off_autosave(page)
    for page, text in ((one, " three"), (two, " four")):
        type_in(page, text)
    save(one)
    expect(two.locator("#course-notice")).to_contain_text("kept as playground_old.ipynb")
    expect(first_cell(one)).to_contain_text("# one two four")
    assert "# one two three" in stored(one, "playground_old.ipynb")
    assert "# one two four" in stored(one, "playground.ipynb")
    assert one.locator(".jp-Dialog").count() == two.locator(".jp-Dialog").count() == 0

    # Nor do saves that overlap take each other for a change from elsewhere.
    type_in(two, " five")
    two.evaluate(f"Promise.all([1, 2, 3, 4].map(() => {NOTEBOOK}.context.save()))")
    assert "_old_2" not in stored(two, "")


def test_an_upload_over_the_open_workbook_is_shown_and_the_other_is_kept(window, site, tmp_path):
    page = sites.visit(window, site[1], "workbook")
    switch_off_autosave(page)
    type_in(page, "  # here")
    notebook, path = nbformat.read(WORKBOOK, 4), tmp_path / "workbook.ipynb"
    notebook.cells[1].source += "  # Zoë's"
    notebook.metadata["padding"] = "x" * 2**20  # so that it goes in pieces
    nbformat.write(notebook, path)
    upload(page, path)
    expect(first_cell(page)).to_contain_text("# Zoë's")
    expect(page.locator("#course-notice")).to_contain_text("kept as workbook_old.ipynb")
    assert "# here" in stored(page, "workbook_old.ipynb")
    type_in(page, " own")
    save(page)
    assert "# Zoë's own" in stored(page, "workbook.ipynb")
    expect(page.locator(".jp-Dialog")).to_have_count(0)

    path.write_bytes(path.read_bytes()[:5000])
    upload(page, path)
    expect(page.locator(".jp-Dialog")).to_contain_text("nothing was replaced")
    assert "# Zoë's own" in stored(page, "workbook.ipynb")


def test_a_correction_reaches_only_what_was_not_edited(window, site, publish_again):
    page = sites.visit(window, site[1], "01_board")
    type_in(page, "  # mine")
    save(page)
    lab.command(page, "docmanager:open", path="playground.ipynb")
    expect(title(page)).to_contain_text("Playground")
    lab.command(page, "notebook:clear-all-cell-outputs")
    lab.command(page, "notebook:insert-cell-below")
    save(page)

    publish_again("01_board", "playground")
    page.reload()
    expect(title(page)).to_contain_text("Newer Playground")
    assert "Newer" in stored(page, "playground.ipynb")
    lab.command(page, "docmanager:open", path="01_board.ipynb")
    expect(first_cell(page)).to_contain_text("# mine")
    expect(title(page)).not_to_contain_text("Newer")
    lab.button(page, "Fresh copy").click()
    expect(title(page)).to_contain_text("Newer 1.")


def test_a_store_from_the_last_release_opens_whole(window, site, publish_again):
    def released(name):
        return nbformat.reads(from_git("show", f"1d4e2b1:notebooks/{name}").decode(), 4)

    names = from_git("ls-tree", "--name-only", "1d4e2b1:notebooks").decode().split()
    notebooks = {name: released(name) for name in names}
    notebooks["workbook.ipynb"].cells[1].source += "  # mine"
    notebooks["workbook_old.ipynb"] = released("workbook.ipynb")
    files = [
        [name, "notebook", "json", "application/x-ipynb+json", each]
        for name, each in notebooks.items()
    ]
    files.append(["my_player.py", "file", "text", "text/x-python", "print('Zoë')\n"])
    files.append(["report.pdf", "file", "base64", "application/pdf", "JVBERi0="])
    page = window.new_page()
    page.goto(site[1])
    page.evaluate(WRITE_A_RELEASED_STORE, json.loads(json.dumps(files)))

    publish_again(*(path.stem for path in NOTEBOOKS))
    page.get_by_role("link", name="Workbook").click()
    expect(first_cell(page)).to_contain_text("# mine")
    as_opened = f"""async path => (await {sites.CONTENTS}
        .get(path, {{ type: "notebook", content: true }})).content.cells.map(cell => cell.source)"""
    for name, notebook in notebooks.items():
        sources = page.evaluate(as_opened, name)
        if name.startswith("workbook"):
            assert sources == [cell.source for cell in notebook.cells]
        else:
            assert sources[0].startswith("# Newer")
    for name, _, _, _, content in files[-2:]:
        assert json.loads(stored(page, name)) == content
