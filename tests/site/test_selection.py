"""The site is made of whatever notebooks the teacher has left in the folder."""

import re
import shutil
from random import Random

import nbformat
import pytest
from commands import CannotBuild
from selection import front_page, notebooks_in
from support import LESSONS, NOTEBOOKS, WORKBOOK

OTHERS = [path for path in NOTEBOOKS if path not in LESSONS]
SELECTIONS = {
    "all": NOTEBOOKS,
    "no projects": [path for path in NOTEBOOKS if path.stem != "projects"],
    "six lessons": NOTEBOOKS[:6] + OTHERS,
    "one lesson": NOTEBOOKS[:1],
    "no lesson": OTHERS,
    "at random": sorted(Random(1).sample(NOTEBOOKS, 8)),
}


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("paths", SELECTIONS.values(), ids=SELECTIONS)
def test_only_links_to_what_is_absent_change_and_the_front_page_counts(paths, tmp_path):
    for path in paths:
        shutil.copy(path, tmp_path)
    names, notebooks = {path.name for path in paths}, notebooks_in(tmp_path)
    for path in paths:
        before, after = prose(nbformat.read(path, 4)), prose(notebooks[path.name])
        links = [re.findall(r"\((\w+\.ipynb)", text) for text in (before, after)]
        assert links[1] == [name for name in links[0] if name in names]
        words = [re.sub(r"\]\(\w+\.ipynb[^)]*\)|\[", "", text) for text in (before, after)]
        assert words[0] == words[1]

    page, lessons = front_page(notebooks), len(names & {path.name for path in LESSONS})
    assert sorted(re.findall(r'\?path=([^"]+)', page)) == sorted(names)
    counts = {0: [], 1: ["one"]}.get(lessons, [str(lessons)])
    assert re.findall(r"There (?:is|are) (\w+)\.", page) == counts
    assert ("AlphaZero" in page) == ("12_learnt_judge.ipynb" in names)


def test_the_teachers_own_notebooks_are_listed_with_their_titles_as_text(tmp_path):
    cells = [nbformat.v4.new_markdown_cell("# X < O & co\n[See](https://example.org/a.ipynb)")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "13 Zoë.ipynb")
    nbformat.write(nbformat.v4.new_notebook(), tmp_path / "empty.ipynb")
    notebooks = notebooks_in(tmp_path)
    assert notebooks["13 Zoë.ipynb"].cells[0].source == cells[0].source
    assert '?path=13%20Zo%C3%AB.ipynb">X &lt; O &amp; co</a>' in front_page(notebooks)
    assert '?path=empty.ipynb">empty</a>' in front_page(notebooks)


@pytest.mark.parametrize("answer", ["return True", "return True\n    ...", "if a ==\n    ..."])
def test_a_workbook_with_an_answer_in_it_is_not_published(answer, tmp_path):
    answered = nbformat.read(WORKBOOK, 4)
    task = next(cell for cell in answered.cells if cell.source.startswith("def has_won"))
    task.source = task.source.replace("...", answer)
    nbformat.write(answered, tmp_path / "workbook_old.ipynb")
    with pytest.raises(CannotBuild, match=r"workbook_old\.ipynb has an answer"):
        notebooks_in(tmp_path)


@pytest.mark.parametrize("data", [b"", b"{", b"[]", b"{}", b'{"nbformat": 4}', b"\xff\xfe{"])
def test_a_damaged_notebook_is_named(data, tmp_path):
    (tmp_path / "a.ipynb").write_bytes(data)
    with pytest.raises(CannotBuild, match=r"a\.ipynb is damaged"):
        notebooks_in(tmp_path)


def test_an_empty_folder_makes_no_site(tmp_path):
    with pytest.raises(CannotBuild, match="no notebook"):
        notebooks_in(tmp_path)
