import json
import os
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from lab import listening_server
from support import NOTEBOOKS, is_one_sentence, tictactoe


def test_copying_restores_what_is_missing_and_overwrites_nothing(tmp_path):
    folder = tmp_path / "my course"
    assert tictactoe("lessons", folder, "--no-open").returncode == 0
    assert sorted(path.name for path in folder.iterdir()) == [path.name for path in NOTEBOOKS]
    assert (folder / "01_board.ipynb").exists()

    (folder / "01_board.ipynb").write_text("my work", encoding="utf-8")
    (folder / "03_arrays.ipynb").unlink()
    copied, kept = tictactoe("lessons", folder, "--no-open").stdout.splitlines()
    assert copied.endswith(": 03_arrays.ipynb")
    assert "01_board.ipynb" in kept
    assert (folder / "01_board.ipynb").read_text(encoding="utf-8") == "my work"
    assert (folder / "03_arrays.ipynb").read_bytes() == NOTEBOOKS[2].read_bytes()


def test_a_file_in_the_folders_place_gets_one_sentence(tmp_path):
    (tmp_path / "taken").touch()
    done = tictactoe("lessons", tmp_path / "taken", "--no-open")
    assert done.returncode == 2
    assert is_one_sentence(done.stderr)


def test_jupyterlab_opens_in_the_folder_on_loopback_behind_its_token(tmp_path):
    (tmp_path / "jupyter_server_config.py").write_text(
        "c.ServerApp.open_browser = c.LabApp.open_browser = False", encoding="utf-8"
    )
    settings = {"JUPYTER_CONFIG_DIR": str(tmp_path), "JUPYTER_RUNTIME_DIR": str(tmp_path)}
    command = [sys.executable, "-m", "tictactoe", "lessons", "my course"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | settings, stderr=subprocess.PIPE, encoding="utf-8"
    ) as launcher:
        try:
            address = next(line for line in launcher.stderr if "?token=" in line).split()[-1]
            server = listening_server(tmp_path)
            root = f"http://127.0.0.1:{server['port']}"
            assert address == f"{root}/lab/tree/01_board.ipynb?token={server['token']}"
            assert (tmp_path / "my course").samefile(psutil.Process(server["pid"]).cwd())
            fetch = build_opener(ProxyHandler({})).open
            with fetch(f"{root}/api/contents?token={server['token']}", timeout=60) as listing:
                assert len(json.load(listing)["content"]) == len(NOTEBOOKS)
            with pytest.raises(HTTPError, match="403"):
                fetch(f"{root}/api/contents", timeout=60)
        finally:
            for child in psutil.Process(launcher.pid).children(recursive=True):
                child.kill()
            launcher.kill()


def test_on_a_hub_it_copies_and_starts_no_server(tmp_path):
    done = tictactoe("lessons", tmp_path, env=os.environ | {"JUPYTERHUB_USER": "a"}, timeout=60)
    assert "running already" in done.stdout
    assert (tmp_path / "workbook.ipynb").exists()
