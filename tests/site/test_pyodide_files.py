"""The build takes only what it needs of Pyodide, and only if that is what was released."""

import json
from hashlib import sha256
from pathlib import Path

import pyodide_files
import pytest
import sites
from commands import CannotBuild
from pyodide_files import CORE, LOCK, PACKAGES, take_from

DEPENDS = dict.fromkeys(PACKAGES, ()) | {
    "ipython": ["prompt_toolkit", "executing"],
    "prompt-toolkit": ["wcwidth"],
    "wcwidth": [],
    "pandas": ["wcwidth"],
}
NEEDED = [*CORE, LOCK, *(f"{name}.whl" for name in DEPENDS if name != "pandas")]


def write_release(folder, wheel=b"a wheel"):
    packages = {}
    for name, depends in DEPENDS.items():
        (folder / f"{name}.whl").write_bytes(wheel)
        digest = sha256(wheel).hexdigest()
        packages[name] = {"file_name": f"{name}.whl", "sha256": digest, "depends": depends}
    (folder / LOCK).write_text(json.dumps({"packages": packages}), encoding="utf-8")


@pytest.fixture
def cdn(tmp_path, monkeypatch):
    """A small release on a server of our own: its folder, its address and what was fetched."""
    folder = tmp_path / "full"
    folder.mkdir()
    write_release(folder)
    for name in CORE:
        (folder / name).write_bytes(name.encode())
        monkeypatch.setitem(CORE, name, sha256(name.encode()).hexdigest())
    wheels = {name: sha256(b"a wheel").hexdigest() for name in NEEDED if name.endswith(".whl")}
    monkeypatch.setattr(pyodide_files, "RELEASED_WHEELS", pyodide_files.digest_of_list(wheels))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with sites.serve(tmp_path) as (address, fetched):
        yield folder, address.replace(sites.SUB_PATH, "full"), fetched


def test_just_the_needed_files_are_fetched_and_a_folder_gives_the_same(cdn):
    folder, address, fetched = cdn
    expected = {name: (folder / name).read_bytes() for name in NEEDED}
    assert take_from(address) == take_from(folder) == expected
    assert sorted(Path(path).name for path in fetched) == sorted(NEEDED)


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", LOCK, "wcwidth.whl"])
@pytest.mark.parametrize("harm", [lambda path: path.write_bytes(b"<h1>Blocked"), Path.unlink])
def test_a_changed_or_missing_file_is_named(name, harm, cdn):
    harm(cdn[0] / name)
    for source in cdn[:2]:
        with pytest.raises(CannotBuild, match=name):
            take_from(source)


def test_a_lock_file_from_the_network_cannot_vouch_for_other_wheels(cdn):
    write_release(cdn[0], wheel=b"another wheel")
    with pytest.raises(CannotBuild, match="not from Pyodide"):
        take_from(cdn[1])
    assert take_from(cdn[0])["wcwidth.whl"] == b"another wheel"


def test_a_server_that_has_gone_leads_to_the_other_way(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with sites.serve(tmp_path) as (address, _):
        pass
    with pytest.raises(CannotBuild, match=r"could not fetch .* --pyodide"):
        take_from(address.replace(sites.SUB_PATH, "full"))
