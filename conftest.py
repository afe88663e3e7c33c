"""Settings for every kernel that the tests start, nbval's included."""

import os
import tempfile
from pathlib import Path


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
