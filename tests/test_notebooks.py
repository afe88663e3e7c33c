"""What nbval cannot see. It passes a cell that was never run, for one."""

import ast
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from support import LESSONS, NOTEBOOKS, ROOT


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_ready_to_read(path):
    cells, text = code_cells(path), path.read_text(encoding="utf-8")
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert not re.search(r"widget-view|nbval[-_]|pytest_validate|ipykernel_\d|svg\+xml", text, re.I)
    assert str(ROOT) not in text
    assert not any(out.get("name") == "stderr" for cell in cells for out in cell.outputs)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_has_pictures(path):
    outputs = [output for cell in code_cells(path) for output in cell.outputs]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 3


@pytest.mark.parametrize("path", LESSONS[:2], ids=lambda path: path.stem)
def test_the_first_lessons_use_no_loop_or_list(path):
    tree = ast.parse("\n".join(cell.source for cell in code_cells(path)))
    later = (ast.For, ast.While, ast.comprehension, ast.List, ast.Dict, ast.Subscript)
    assert not [node for node in ast.walk(tree) if isinstance(node, later)]


@pytest.mark.slow
def test_nbval_notices_a_broken_line(tmp_path):
    text = (ROOT / "notebooks" / "03_arrays.ipynb").read_text(encoding="utf-8")
    broken = text.replace(
        "DIAGONALS = [[0, 4, 8], [2, 4, 6]]", "DIAGONALS = [[0, 4, 8], [2, 4, 7]]"
    )
    (tmp_path / "broken.ipynb").write_text(broken, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "broken.ipynb"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 1
    assert b'Failed "full-board"' in done.stdout or b"Failed &quot;full" in done.stdout


@pytest.mark.release
def test_refreshing_twice_changes_nothing(tmp_path):
    copy = tmp_path / "lesson.ipynb"
    shutil.copy(LESSONS[1], copy)
    versions = []
    for _ in range(2):
        subprocess.run([sys.executable, ROOT / "tools" / "refresh.py", copy], check=True)
        versions.append(copy.read_bytes())
    assert versions[0] == versions[1]
    assert list(tmp_path.iterdir()) == [copy]
