import nbformat
import pytest
from support import LESSONS, run_notebook


@pytest.fixture(scope="session")
def saved_program(tmp_path_factory):
    """The file that lesson 2 really saves."""
    folder = tmp_path_factory.mktemp("lesson two")
    run_notebook(nbformat.read(LESSONS[1], 4), folder)
    return folder / "my_player.py"
