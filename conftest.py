"""Settings for every kernel that the tests start, nbval's included."""

import os
import tempfile
from pathlib import Path

import pytest


def pytest_configure(config):
    # Each kernel moves to an empty folder, so that a test never touches a learner's own files.
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(scratch.cleanup)
    startup = Path(scratch.name, "profile_default", "startup")
    startup.mkdir(parents=True)
    (startup / "move.py").write_text(
        f'__import__("os").chdir(__import__("tempfile").mkdtemp(dir={scratch.name!r}))\n',
        encoding="utf-8",
    )
    os.environ["IPYTHONDIR"] = scratch.name
    os.environ["TQDM_DISABLE"] = "1"  # whether a progress bar shows depends on the machine


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # A notebook's cells share a kernel and the browser's tests a server, so each stays on one core.
    for item in items:
        if item.path.suffix == ".ipynb" or item.path.parent.name == "browser":
            is_on_the_site = item.path.stem.startswith("test_site")  # which is built only once
            item.add_marker(pytest.mark.xdist_group("site" if is_on_the_site else item.path.stem))
        is_for_a_release = item.get_closest_marker("release")
        if item.path.parent.name in ("browser", "grading") and not is_for_a_release:
            item.add_marker(pytest.mark.slow)
