from support import NOTEBOOKS, is_one_sentence, tictactoe


def test_copying_restores_what_is_missing_and_overwrites_nothing(tmp_path):
    folder = tmp_path / "my course"
    assert tictactoe("lessons", folder, "--no-open").returncode == 0
    assert sorted(path.name for path in folder.iterdir()) == [path.name for path in NOTEBOOKS]
    assert len(NOTEBOOKS) == 10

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
