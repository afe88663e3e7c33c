"""What a reader meets on the site, apart from the notebooks' own cells."""

import gzip
import io
import json
import re
from pathlib import Path

import lab
import nbformat
import project_answers
import pypdf
import pytest
import sites
from marks import grade
from playwright.sync_api import expect
from sites import run_in_a_new_cell
from submissions import PYTHON, REMARKED
from support import NOTEBOOKS, WORKBOOK
from workbook_answers import ANSWERS, filled_in

from tictactoe.report import make_report

RUNAWAYS = {
    "def f(board):\n    while True: pass": "did not end",
    "def f(board):\n    return f(board)": "calls itself without end",
    "from functools import cache\ndown = cache(lambda n: down(n + 1))\ndef f(board): down(0)": (
        "calls itself without end"
    ),
    "def f(board):\n    kept = []\n    while True: kept.append(0)": "filling the computer's memory",
    "def f(board):\n    kept = []\n    while True: kept.append(board * 99)": (
        "filling the computer's memory"
    ),
}
SAVED_LINES = "|1|1|0|\n+-+-+-+\n"  # an output of lesson 1
PROGRAMS = {
    "plain": PYTHON,
    "no_prompt": REMARKED["no_prompt.py"][0],
    "nine_prompts": "codes = [input(f'Cell {n}? ') for n in range(9)]\nprint(*codes)\n"
    "codes[codes.index('0')] = '1'\nprint(*codes)\nif input('Again? ') == 'n': exit('Bye')\n",
    "floods": "input('Board? ')\nwhile True: print('more')\n",
}


@pytest.fixture(scope="module")
def page(browser, site):
    """One kernel for the tests that only run code, as it is slow to start."""
    page = sites.open_notebook(browser, site[1], "playground")
    sites.run(
        page, "from pathlib import Path\nfrom tictactoe import *\nfrom tictactoe.views import *"
    )
    sites.run(page, "from tictactoe.report import make_report")
    yield page
    page.close()


def outputs_shown(page):
    """As JupyterLab holds them. Reading them with nbformat would mend a list of lines."""
    cells = page.evaluate(f"{sites.NOTEBOOK}.model.toJSON().cells")
    return [output for cell in cells for output in cell.get("outputs", [])]


def download(page, what, name):
    with page.expect_download() as coming:
        what.click()
    assert coming.value.suggested_filename == name
    return Path(coming.value.path()).read_bytes()


def test_the_front_page_leads_to_each_notebook_which_can_be_read_without_python(browser, site):
    page = browser.new_page()
    page.goto(site[1])
    links = page.locator("li a").evaluate_all("all => all.map(a => a.search)")
    assert sorted(links) == [f"?path={path.name}" for path in NOTEBOOKS]
    with sites.without(site[0] / "pyodide/files.bin"):
        page.get_by_role("link", name="1. The board").click()
        expect(page.locator("p", has_text="Can you beat the computer?")).to_be_visible()
        expect(sites.bar(page)).to_contain_text("Python did not load.")
    expect(page.get_by_text("kept in this browser only")).to_be_visible()
    assert SAVED_LINES in [out.get("text") for out in outputs_shown(page)]
    lab.button(page, "Reload").click()
    expect(sites.bar(page)).to_contain_text("Python is loading.")
    sites.wait_for_python(page)
    page.go_back()
    expect(page.get_by_role("heading", name="The lessons")).to_be_visible()
    page.close()


@pytest.mark.parametrize("name", ["pyodide/pyodide.mjs", "pyodide/pyodide.asm.wasm"])
def test_a_file_that_a_filter_has_replaced_is_a_failed_load(name, browser, site):
    window = browser.browser.new_context()
    with sites.without(site[0] / name):
        (site[0] / name).write_text("<h1>Blocked</h1>", encoding="utf-8")
        try:
            page = sites.visit(window, site[1], "playground")
            expect(sites.bar(page)).to_contain_text("Python did not load.")
        finally:
            (site[0] / name).unlink()
    window.close()


def test_a_window_without_files_says_so_and_can_still_stop_a_cell(browser, site):
    window = browser.browser.new_context(service_workers="block")
    page = sites.visit(window, site[1], "playground")
    expect(sites.bar(page)).to_contain_text("no files or input()", timeout=120_000)
    assert "cannot be used in this window" in sites.run(page, "input()")
    cell = run_in_a_new_cell(page, "print('begun')\nwhile True: pass")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("begun")
    lab.button(page, "Stop").click()
    expect(cell).to_contain_text("KeyboardInterrupt")
    window.close()


def test_the_built_folder_holds_no_answer_to_a_task(site):
    tasks = [
        cell.source.split("(")[0]
        for name in ("workbook", "projects")
        for cell in nbformat.read(site[0] / "files" / f"{name}.ipynb", 4).cells
        if "task" in cell.metadata.get("tags", ())
    ]
    assert len(tasks) == len(ANSWERS) + len(project_answers.ANSWERS)
    sizes, _, packed = gzip.decompress((site[0] / "pyodide/files.bin").read_bytes()).partition(
        b"\n"
    )
    stream, defined = io.BytesIO(packed), set()
    for path, size in json.loads(sizes).items():
        text = stream.read(size).decode("utf-8", "replace")
        if "/tictactoe/" in path and path.endswith(".py"):
            defined |= {(Path(path).name, task) for task in tasks if f"\n{task}(" in text}
    # These are the course's own program and searches, which the lessons work through.
    assert {name for name, _ in defined} == {"top_row_program.py", "solver_moves.py", "minimax.py"}
    assert not list(site[0].rglob("tictactoe*"))


def test_building_again_replaces_only_what_is_ours(site):
    assert not (site[0] / "files/old.ipynb").exists()
    assert (site[0] / "CNAME").exists()


def test_on_a_phone_the_menus_answer_a_finger_and_the_code_has_the_width(browser, site):
    phone = browser.browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True)
    with sites.without(site[0] / "pyodide/files.bin"):
        page = sites.visit(phone, site[1], "01_board")
    expect(page.locator("#filebrowser")).to_be_hidden()
    assert page.locator(".jp-CodeCell .jp-InputArea-editor").first.bounding_box()["width"] > 340
    lab.button(page, "Files").tap()
    expect(page.locator("#filebrowser")).to_be_visible()
    lab.button(page, "Files").tap()
    page.locator(".lm-MenuBar-itemLabel", has_text="Edit").tap()
    page.locator(".lm-Menu").get_by_text("Clear Outputs of All Cells").tap()
    expect(page.locator(".jp-OutputArea-child")).to_have_count(0)
    page.locator(".lm-MenuBar-itemLabel", has_text="Kernel").tap()
    page.locator(".lm-Menu").get_by_text("Restart Kernel…").tap()
    page.wait_for_timeout(1000)
    expect(page.locator(".jp-Dialog")).to_be_visible()
    phone.close()


@pytest.mark.parametrize(("code", "words"), RUNAWAYS.items(), ids=range(len(RUNAWAYS)))
def test_a_runaway_is_stopped_in_a_check_and_in_a_game(code, words, page):
    assert words in sites.run(page, f"{code}\nprint(check_exercise('own-winner', f))")
    game = run_in_a_new_cell(page, "play(f)")
    lab.button(game, "E empty").click()
    expect(game).to_contain_text(words)
    assert sites.run(page, "print(6 * 7)") == "42\n"


def test_names_are_completed_and_other_packages_are_said_to_be_absent(page):
    asking = f"""async () => (await {sites.NOTEBOOK}.sessionContext.session.kernel
        .requestComplete({{ code: "players.mini", cursor_pos: 12 }})).content.matches"""
    assert [name.split(".")[-1] for name in page.evaluate(asking)] == ["minimax"]
    assert "only the course's own packages" in sites.run(page, "%pip install pandas")
    assert sites.run(page, "import pandas") == "No module named 'pandas'"


def test_a_slow_check_shows_its_progress(page):
    slow = "import time\ndef f(a, b, c):\n    time.sleep(0.1)\n    return 0 in (a, b, c)"
    said = sites.run(page, f"{slow}\nprint(check_exercise('has-room', f))")
    assert re.search(r"Checking.*/27.*Right", said, re.DOTALL)


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_dialogues_are_the_desktops(name, page, tmp_path):
    (tmp_path / f"{name}.py").write_text(PROGRAMS[name], encoding="utf-8")
    make_report(program=tmp_path / f"{name}.py", output=tmp_path / "here.txt")
    code = f"Path('{name}.py').write_text({PROGRAMS[name]!r})\n"
    code += f"made = make_report(program='{name}.py', output='{name}.txt')"
    sites.run(page, code)
    there = sites.run(page, f"print(Path('{name}.txt').read_bytes().hex())")
    assert bytes.fromhex(there) == (tmp_path / "here.txt").read_bytes()


def test_a_saved_program_can_be_run_and_checked(page):
    sites.run(page, f"Path('mine.py').write_text({PYTHON!r})")
    assert 'Passed "top-row"' in sites.run(page, "%run -m tictactoe check mine.py")
    cell = run_in_a_new_cell(page, "%run -i mine.py")
    cell.locator(".jp-Stdin-input").fill("1 1 0 2 0 0 0 2 0")
    page.keyboard.press("Enter")
    expect(cell).to_contain_text("X moves to C to win!")


def test_typst_is_fetched_for_the_first_pdf_which_can_be_downloaded(page, site):
    assert not [path for path in site[2] if "typst" in path]
    for _ in range(2):
        cell = run_in_a_new_cell(page, "make_report('Zoë Example')")
        expect(cell).to_contain_text("The report is written.", timeout=120_000)
    expect(cell).not_to_contain_text("kept as")
    link = cell.get_by_text("Download report.pdf")
    # JupyterLab shows the link first, and points it at the stored file a moment later.
    expect(link).to_have_attribute("href", re.compile("^blob:"))
    pdf = pypdf.PdfReader(io.BytesIO(download(page, link, "report.pdf")))
    text = "".join(each.extract_text() for each in pdf.pages)
    assert "Zoë Example" in text
    assert "X moves to C to win!" in text
    assert len([path for path in site[2] if "typst" in path]) == 1


@pytest.mark.parametrize(
    "code",
    [
        "check(Path('a.cpp'), 'top-row')",
        "make_report('A', program='a.cpp')",
        "%run -m tictactoe grade .",
    ],
)
def test_what_needs_the_installed_course_says_so(code, page):
    said = sites.run(page, f"Path('a.cpp').write_text('int main() {{}}')\n{code}")
    assert "needs the installed course" in said.splitlines()[0]


def test_a_workbook_goes_from_a_desktop_to_the_site_and_on_to_be_marked(page, tmp_path):
    nbformat.write(filled_in(nbformat.read(WORKBOOK, 4), ["print_board"]), tmp_path / "mine.ipynb")
    with page.expect_file_chooser() as choosing:
        page.get_by_title("Upload Files").first.click()
    choosing.value.set_files(tmp_path / "mine.ipynb")
    page.locator(".jp-DirListing-item", has_text="mine.ipynb").dblclick()
    expect(page.locator("h1", has_text="Workbook")).to_be_visible()
    sites.wait_for_python(page)
    assert not any("\n," in str(output.get("text")) for output in outputs_shown(page))
    assert not any(isinstance(output.get("text"), list) for output in outputs_shown(page))
    sites.put_in(page, filled_in(sites.shown(page), ["has_won"]))
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "a.ipynb").write_bytes(
        download(page, lab.button(page, "Download"), "mine.ipynb")
    )

    notebook = nbformat.read(tmp_path / "class" / "a.ipynb", 4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert grade(tmp_path, "--steps", "1")[1]["a"]["mark"] == "100"
