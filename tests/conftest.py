import compileall

import nbformat
import pytest
from support import LESSONS, ROOT, run_notebook


def pytest_sessionstart():
    # Hundreds of processes import the package, and Python may be set to keep no bytecode.
    compileall.compile_dir(ROOT / "tictactoe", quiet=2)


@pytest.fixture(scope="session")
def saved_program(tmp_path_factory):
    """The file that lesson 2 really saves."""
    folder = tmp_path_factory.mktemp("lesson two")
    run_notebook(nbformat.read(LESSONS[1], 4), folder)
    return folder / "my_player.py"
