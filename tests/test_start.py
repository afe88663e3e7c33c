import importlib.util
import re
import shutil
import subprocess
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yaml
from jupyter_server.extension.config import ExtensionConfigManager
from support import ROOT, is_one_sentence

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NEEDED = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["test"]


def test_the_conda_environment_is_in_step():
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    listed = {re.sub("-base|-py", "", name) for name in conda + pip["pip"]}
    assert listed == {*NEEDED, "python=3.12", "pip", "-e ."}


def test_everything_is_pinned_without_a_url():
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8")
    assert "://" not in pins
    for name in NEEDED:
        assert re.search(rf"^{name.split('>')[0].replace('_', '-')}==", pins, re.MULTILINE)


@pytest.fixture
def start(tmp_path, monkeypatch):
    """start.py in a copy of its own, with an installer that does as start.fate says."""
    for name in ("start.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.installs, module.fate = 0, 0

    def run(command, **_):
        if "venv" in command:
            shutil.rmtree(module.ENVIRONMENT, ignore_errors=True)
            module.PROGRAMS.mkdir(parents=True)
            module.PYTHON.touch()
            return subprocess.CompletedProcess(command, 0)
        module.installs += 1
        if module.fate == "interrupted":
            raise KeyboardInterrupt
        return subprocess.CompletedProcess(command, module.fate, b"what pip said")

    monkeypatch.setattr(subprocess, "run", run)
    return module


def test_it_installs_once_and_again_when_the_pins_change(start):
    start.set_up()
    start.set_up()
    assert start.installs == 1
    (start.ROOT / "constraints.txt").write_text("tqdm==5", encoding="utf-8")
    start.set_up()
    assert start.installs == 2


def test_two_starts_at_once_install_once(start, monkeypatch):
    quickly = subprocess.run

    def slowly(command, **options):
        time.sleep(0.2)
        return quickly(command, **options)

    monkeypatch.setattr(subprocess, "run", slowly)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(start.set_up, [start.ENVIRONMENT] * 2))
    assert (start.installs, start.STAMP.exists()) == (1, True)


def test_it_installs_again_when_python_is_upgraded(start, monkeypatch):
    start.set_up()
    monkeypatch.setattr("sys.version_info", (3, 99, 0))
    start.set_up()
    assert start.installs == 2


def test_an_interrupted_or_failed_install_is_done_again(start):
    start.fate = "interrupted"
    with pytest.raises(KeyboardInterrupt):
        start.set_up()
    start.fate = 1
    with pytest.raises(SystemExit) as failure:
        start.set_up()
    assert is_one_sentence(str(failure.value))
    assert (start.ENVIRONMENT / "install.log").read_bytes() == b"what pip said"
    start.fate = 0
    start.set_up()
    assert (start.installs, start.STAMP.exists()) == (3, True)


def test_the_running_python_is_not_cleared_away(start, monkeypatch):
    start.set_up()
    (start.ENVIRONMENT / "in use").touch()
    start.STAMP.unlink()
    monkeypatch.setattr("sys.prefix", str(start.ENVIRONMENT))
    start.set_up()
    assert (start.installs, (start.ENVIRONMENT / "in use").exists()) == (2, True)


def test_on_windows_a_deep_clone_installs_somewhere_short(start, monkeypatch):
    monkeypatch.setenv("LOCALAPPDATA", "local")
    deep = Path("folder" * 16)
    assert start.environment_for(deep, is_windows=True).parent == Path("local")
    assert start.environment_for(deep, is_windows=False).parent == deep
    assert start.environment_for(Path("near"), is_windows=True).parent == Path("near")


@pytest.mark.parametrize(
    ("said", "platform", "cause"),
    [
        ("ERROR: No matching distribution found for typst", "macosx-13.0-x86_64", "not made for"),
        ("ERROR: ResolutionImpossible: for help visit", "win-arm64", "x64 Python"),
        ("after connection broken by 'NewConnectionError\nNo matching distribution", "", "network"),
        ("No matching distribution\nCould not fetch URL: 403 Client Error: No", "", "web filter"),
        ("OSError: [Errno 28] No space left on device", "", "disk is full"),
        ("because ensurepip is not\navailable", "", "python3-venv"),
        ("Collecting x\nERROR: something new\n", "", 'it said "ERROR: something new"'),
    ],
)
def test_the_set_up_says_what_really_failed(said, platform, cause, start, monkeypatch):
    monkeypatch.setattr("sysconfig.get_platform", lambda: platform)
    assert cause in start.why_it_failed(said)


def test_the_server_extension_can_be_turned_off(tmp_path):
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]
    [(ours, installed)] = wheel["targets"]["wheel"]["shared-data"].items()
    folder = tmp_path / "jupyter_server_config.d"
    folder.mkdir()
    shutil.copy(ROOT / ours, folder / Path(installed).name)
    settings = ExtensionConfigManager(
        read_config_path=[str(tmp_path)], write_config_dir=str(folder)
    )
    assert settings.enabled("tictactoe.cli.server_extension")
    settings.disable("tictactoe.cli.server_extension")
    assert not settings.enabled("tictactoe.cli.server_extension")
