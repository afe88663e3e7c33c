"""Other people's computers, as far as Linux can imitate them."""

import os
import shutil
import subprocess
import sys

import psutil
import pytest
from marks import needs_sandbox
from submissions import CPP, written
from support import needs_compiler

from tictactoe.programs import build as building
from tictactoe.programs.find_program import find_program
from tictactoe.programs.running import sandbox
from tictactoe.programs.running.runs import Launch, RunEnding
from tictactoe.programs.running.subprocess_runner import SubprocessRunner

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they are imitated on Linux")


@pytest.fixture
def on_the_path(tmp_path, monkeypatch):
    def install(name, script):
        written(tmp_path, {f"tools/bin/{name}": f"#!/bin/sh\n{script}"}).chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path / 'tools/bin'}{os.pathsep}{os.environ['PATH']}")
        sandbox._can_limit_a_folder.cache_clear()

    yield install
    sandbox._can_limit_a_folder.cache_clear()


def test_where_every_process_is_called_running_a_sleeper_is_still_stopped(monkeypatch):
    monkeypatch.setattr(psutil, "LINUX", False)
    monkeypatch.setattr(psutil.Process, "status", lambda process: psutil.STATUS_RUNNING)
    with SubprocessRunner() as runner:
        run = runner.run(Launch((sys.executable, "-c", "import time; time.sleep(60)")), "", 0.2)
    assert run.ending is RunEnding.OUT_OF_TIME


def test_apparmor_is_named(on_the_path):
    on_the_path("bwrap", "echo 'bwrap: loopback: Failed RTM_NEWADDR' >&2; exit 1")
    assert "bwrap-userns-restrict" in sandbox.why_no_sandbox()


@needs_sandbox
def test_a_bubblewrap_without_size(on_the_path):
    real = shutil.which("bwrap")
    on_the_path("bwrap", f'case "$*" in *--size*|--help) exit 1;; esac; exec {real} "$@"')
    assert sandbox.why_no_sandbox() == ""


@needs_sandbox
def test_a_python_behind_links(tmp_path):
    for name, target in (("far", os.path.realpath(sys.executable)), ("near", tmp_path / "far")):
        (tmp_path / name).symlink_to(target)
    trial = f"import runpy; print(repr(runpy.run_path({sandbox.__file__!r})['why_no_sandbox']()))"
    assert subprocess.check_output([tmp_path / "near", "-c", trial], text=True) == "''\n"


@needs_sandbox
@needs_compiler
def test_a_compiler_outside_the_systems_folders(on_the_path, tmp_path):
    on_the_path("c++", f'exec {shutil.which("c++")} "$@"')
    source = written(tmp_path, {"work/a.cpp": CPP, "scratch/.keep": ""})
    built = building.build(find_program([source], tmp_path), tmp_path / "scratch", True)
    with SubprocessRunner(built.sandbox) as runner:
        assert "X moves to C" in runner.run(built.launch, "1 1 0 2 0 0 0 2 0", 30).output
