import nbformat
import pytest

from tictactoe.files import read_source
from tictactoe.programs.embedded_sources import as_python
from tictactoe.programs.find_program import find_program
from tictactoe.programs.running.screen_text import as_plain_text


@pytest.mark.parametrize(
    "line", ["import sys; import helper", "from helper import (\n    f,\n)", "if 1: import helper"]
)
def test_a_helper_is_found_however_it_is_imported(line, tmp_path):
    (tmp_path / "main.py").write_text(f'{line}\n"""\nimport other\n"""\n', encoding="utf-8")
    for name in ("helper", "other"):
        (tmp_path / f"{name}.py").touch()
    files = find_program([tmp_path / "main.py"], tmp_path).files
    assert [file.name for file in files] == ["main.py", "helper.py"]


def test_python_source_is_read_as_it_declares(tmp_path):
    text = "# coding: cp1251\n# Крестики-нолики\n"
    (tmp_path / "a.py").write_bytes(text.encode("cp1251"))
    assert read_source(tmp_path / "a.py") == text


def test_one_bad_byte_spoils_only_itself():
    assert as_plain_text("│×│".encode() + b"\xff" + "│○│".encode()) == "│×│\ufffd│○│"


@pytest.mark.parametrize(
    "cell",
    [
        "winner?\nn = 4",
        "n = 4\n??winner",
        "%%time\nn = 4",
        "%time n = 4",
        "!pip install nothing\nif True:\n    %matplotlib inline\n    n = 9 \\\n    % 5",
        "files = !ls\nn = 4",
    ],
)
def test_magics_go_and_the_code_stays(cell):
    names = {}
    exec(as_python(cell), names)
    assert names["n"] == 4


def test_a_notebook_that_writes_a_file_gives_that_file(tmp_path):
    cell = nbformat.v4.new_code_cell("%%writefile game.py\nprint(input())\n")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    [file] = find_program([tmp_path / "a.ipynb"], tmp_path).files
    assert (file.name, read_source(file)) == ("game.py", "print(input())\n")
