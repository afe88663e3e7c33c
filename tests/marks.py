"""Run grade as a teacher would, and read what it wrote."""

import csv
import io
import os

import pytest
from support import tictactoe

from tictactoe.programs.running.sandbox import why_no_sandbox

HAS_A_SANDBOX = bool(os.environ.get("CI")) or not why_no_sandbox()
needs_sandbox = pytest.mark.skipif(not HAS_A_SANDBOX, reason="install bubblewrap")


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def grade(folder, *options, source="class", **more):
    unsafe = [] if HAS_A_SANDBOX else ["--no-sandbox"]
    done = tictactoe("grade", source, *options, *unsafe, cwd=folder, **more)
    assert done.returncode == 0, done.stderr
    return done, {row["name"]: row for row in table(folder / "marks" / "marks.csv")}
