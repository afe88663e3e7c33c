import doctest
import re
import shlex
import subprocess
import sys

import nbformat
import pytest
from readers import run_cell
from support import NOTEBOOKS, ROOT, needs_compiler
from support import tictactoe as run_command

import tictactoe
from tictactoe import players, report, views

REFERENCE = ROOT / "docs" / "reference.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_examples():
    failed, attempted = doctest.testfile(str(REFERENCE), module_relative=False, encoding="utf-8")
    assert failed == 0 < attempted


@pytest.mark.parametrize("page", [PAGES[0], REFERENCE], ids=lambda page: page.name)
def test_the_command_examples(page, tmp_path):
    blocks = "".join(
        re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    )
    examples = re.findall(r"\$ (?:tictactoe|python start\.py) (.*)\n([^$]*)", blocks)
    assert len(examples) == blocks.count("$ ") > 0
    for words, expected in examples:
        done = run_command(*shlex.split(words), cwd=tmp_path)
        assert done.returncode == 0
        assert doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS)


@needs_compiler
def test_each_cpp_example_prints_what_its_python_prints(tmp_path):
    def printed(*command):
        return subprocess.run(command, input=b"1 2 0\n", capture_output=True, check=True).stdout

    text = (ROOT / "docs" / "cpp.md").read_text(encoding="utf-8")
    start, *examples = re.findall(r"```cpp\n(.*?)```", text, re.DOTALL)
    pythons = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert len(examples) > 5
    source, program = tmp_path / "main.cpp", tmp_path / "main.exe"
    for python, example in zip(pythons, examples, strict=True):
        functions, _, lines = example.rpartition("\n\n")
        source.write_text(f"{start}{functions}\nint main() {{\n{lines}}}\n", encoding="utf-8")
        printed("g++", "-Wall", "-Werror", source, "-o", program)
        assert printed(program) == printed(sys.executable, "-c", python) != b""


def test_the_example_of_feedback_is_what_a_reader_gets():
    text = (ROOT / "docs" / "feedback.md").read_text(encoding="utf-8")
    answer, shown = re.findall(r"```(?:python|text)\n(.*?)\n```", text, re.DOTALL)
    assert repr(views.check_exercise("has-room", run_cell(answer)["has_room"])).startswith(shown)


def test_the_reference_lists_every_public_name():
    text = REFERENCE.read_text(encoding="utf-8")
    for module in (tictactoe, players, views, report):
        assert [name for name in module.__all__ if not re.search(rf"`{name}[`(]", text)] == []


@pytest.mark.parametrize("path", PAGES + NOTEBOOKS, ids=lambda path: path.name)
def test_no_link_is_dead(path):
    if path.suffix == ".ipynb":
        cells = nbformat.read(path, 4).cells
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    else:
        text = path.read_text(encoding="utf-8")
    prose = re.sub(r"```.*?```|`.*?`", "", text, flags=re.DOTALL)
    for target in re.findall(r'(?:\]\(|src=")(?!attachment:)([^)#"]+)', prose):
        assert (path.parent / target).exists(), target
