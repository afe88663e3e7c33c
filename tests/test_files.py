import errno
from pathlib import Path

import pytest

from tictactoe.errors import InputError
from tictactoe.files import read_text, write_and_keep_the_older


@pytest.mark.parametrize("text", ["−10 for lateness", "Zoë’s café"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_is_read_as_it_was_typed(text, encoding, tmp_path, caplog):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert (read_text(tmp_path / "a.txt"), caplog.text) == (text, "")


def test_an_empty_file_is_read_without_complaint(tmp_path, caplog):
    (tmp_path / "a.txt").touch()
    assert (read_text(tmp_path / "a.txt"), caplog.text) == ("", "")


def test_on_a_full_disk_the_older_file_keeps_its_name(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a.txt").write_bytes(b"mine")
    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(InputError, match="No space"):
        write_and_keep_the_older(tmp_path / "a.txt", b"ours")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a.txt": b"mine"}
