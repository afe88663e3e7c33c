"""Every notebook on the site gives what it gives on a desktop."""

import lab
import nbformat
import project_answers
import pytest
import sites
import workbook_answers
from support import LESSONS, NOTEBOOKS, ROOT

from tictactoe.exercises.lessons.projects import PROJECTS
from tictactoe.exercises.lessons.workbook import STEPS

NO_BARS = "__import__('os').environ['TQDM_DISABLE'] = '1'"  # they depend on the machine's speed
AFRESH = "%reset -f\n__import__('os').chdir(__import__('tempfile').mkdtemp(dir='/drive'))"


def texts(cell):
    said = [
        output.get("text") or output.get("evalue") or output.data["text/plain"]
        for output in cell.get("outputs", [])
    ]
    return "".join(said)


@pytest.fixture(scope="module")
def requests(browser):
    """The address of each request, from the page or from any of its workers."""
    addresses = set()
    browser.on("request", lambda request: addresses.add(request.url))
    return addresses


@pytest.fixture(scope="module")
def run_there(browser, site, requests):
    """Python is slow to start, so the notebooks share a kernel. None inherits a name or a file."""
    page = sites.open_notebook(browser, site[1], "01_board")
    sites.run(page, NO_BARS)
    lab.command(page, "docmanager:toggle-autosave")  # saving and painting only cost time here
    page.add_style_tag(content="#main { opacity: 0 }")

    def run(name, fill_in=lambda notebook: notebook):
        notebook = fill_in(nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4))
        sites.run(page, AFRESH)
        sites.replace_cells(page, notebook)
        lab.command(page, "notebook:run-all-cells")
        return sites.shown(page)

    yield run
    page.close()


def on_the_site(path):
    """The later lessons mostly run their own long searches, which a browser takes minutes over."""
    marks = [pytest.mark.release] if path in LESSONS[6:] else []
    return pytest.param(path, marks=marks, id=path.stem)


@pytest.mark.parametrize("path", [on_the_site(path) for path in NOTEBOOKS])
def test_each_cell_gives_the_committed_text(path, run_there):
    there, committed = run_there(path.stem), nbformat.read(path, 4)
    assert [*map(texts, there.cells)] == [*map(texts, committed.cells)]


@pytest.mark.release
@pytest.mark.parametrize(
    ("name", "answers", "parts"),
    [("workbook", workbook_answers, len(STEPS)), ("projects", project_answers, len(PROJECTS))],
    ids=["workbook", "projects"],
)
def test_with_its_answers_put_in_it_passes(name, answers, parts, run_there):
    there = run_there(name, answers.filled_in)
    assert texts(there.cells[-1]).count("passes") == parts
    assert "Saved" in "".join(map(texts, there.cells))


def test_no_request_leaves_the_site(run_there, requests, site):
    run_there("report")  # which fetches the most
    assert [address for address in requests if address.endswith("/wheels/typst.whl")]
    host = site[1].removesuffix(f"{sites.SUB_PATH}/")
    assert not [
        each for each in requests if not each.startswith((host, "blob:", "data:", "attachment:"))
    ]
