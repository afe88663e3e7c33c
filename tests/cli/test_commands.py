import io
import os
import subprocess
import sys

import oracle
import pytest
from support import is_one_sentence, tictactoe

from tictactoe import Board, players
from tictactoe.cli import terminal
from tictactoe.dialogue import reply

PROMPT = "Enter board state as 9 integers, 0-2:\n"


def grid(codes):
    return ("+-+-+-+\n" + "|{}|{}|{}|\n+-+-+-+\n" * 3).format(*codes.split())


@pytest.mark.parametrize(
    ("typed", "sentence", "after"),
    [
        ("1 1 0 2 0 0 0 2 0", "X moves to C to win!", "1 1 1 2 0 0 0 2 0"),
        ("1 0 0 0 2 0 0 2 1", "X moves to B to block.", "1 1 0 0 2 0 0 2 1"),
        ("0 0 2 0 0 0 1 0 0", "X moves to B", "0 1 2 0 0 0 1 0 0"),
    ],
)
def test_the_samples_byte_for_byte(typed, sentence, after):
    expected = f"Current board:\n{grid(typed)}{sentence}\nNew board:\n{grid(after)}"
    asked = tictactoe("move", typed=typed + "\n")
    assert (asked.returncode, asked.stdout, asked.stderr) == (0, PROMPT + expected, "")
    assert tictactoe("move", typed).stdout == tictactoe("move", *typed.split()).stdout == expected


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ("1 2 1 0 2 0 0 0 0", "X has no move in the top row."),
        ("1 1 1 2 2 0 0 0 0", "The game is over: X has won."),
        ("1 1 0 2 2 2 1 0 0", "The game is over: O has won."),
        ("1 2 1 1 2 2 2 1 1", "The game is over: it is a draw."),
    ],
)
def test_boards_with_no_move(typed, sentence):
    done = tictactoe("move", typed)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == f"Current board:\n{grid(typed)}{sentence}\n"


def test_x_moves_on_an_impossible_board_with_a_note():
    done = tictactoe("move", "1 1 0 0 0 0 0 0 0")
    assert done.returncode == 0
    assert done.stdout.endswith(f"to win!\nNew board:\n{grid('1 1 1 0 0 0 0 0 0')}")
    assert "take turns" in done.stderr


def test_win_and_block_are_read_off_the_board():
    player = players.random(0)
    for board in oracle.TOP_ROW_BOARDS:
        sentence = reply(Board(board), player).splitlines()[8]
        cell = "ABCDEFGHI".index(sentence.split()[3])
        wins = cell in oracle.wins(board, 1)
        assert sentence.endswith("to win!") == wins
        assert sentence.endswith("to block.") == (not wins and cell in oracle.wins(board, 2))


@pytest.mark.parametrize("typed", ["", "1 1 0\n", "1 1 0 2 0 3 0 2 0\n", "hello\n", "1 " * 10])
def test_bad_input_gets_one_sentence(typed):
    done = tictactoe("move", typed=typed)
    assert (done.returncode, done.stdout) == (2, PROMPT)
    assert is_one_sentence(done.stderr)
    assert "1 1 0 2 0 0 0 2 0" in done.stderr


def test_a_board_may_begin_with_a_dash():
    assert "X moves to A\n" in tictactoe("move", "--O---X--", "--player", "minimax").stdout


def test_two_people_with_slips():
    done = tictactoe("play", "--o", "human", typed="a\n1\nzz\n0\n4\nB\ne\n3\n")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "X wins.")
    assert done.stderr.count("A is taken") == 1
    assert done.stderr.count("is not a cell") == 2


def test_computers_play_each_other():
    assert tictactoe("play", "--x", "rules").stdout.endswith("It is a draw.\n")
    assert "no move in the top row" in tictactoe("play", "--x", "top-row", "--o", "top-row").stdout


def test_the_end_of_input_leaves_cleanly():
    done = tictactoe("play", typed="A\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "O plays E" in done.stdout
    assert done.stdout.endswith("left unfinished.\n")


def test_ctrl_c_leaves_cleanly(monkeypatch, capsys):
    class Interrupted(io.StringIO):
        def readline(self):
            raise KeyboardInterrupt

    monkeypatch.setattr("sys.stdin", Interrupted())
    terminal.play_in_a_terminal(terminal.human, players.minimax)
    assert capsys.readouterr().out.endswith("left unfinished.\n")


@pytest.mark.skipif(os.name == "nt", reason="it closes a file descriptor")
@pytest.mark.parametrize("command", ["move", "play"])
def test_closed_input_and_output_give_no_traceback(command):
    words = [sys.executable, "-m", "tictactoe", command]
    closed = subprocess.run(words, preexec_fn=lambda: os.close(0), capture_output=True, text=True)
    assert "Traceback" not in closed.stderr
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    piped = subprocess.run(words, input=b"", stdout=writing_end, stderr=subprocess.PIPE)
    os.close(writing_end)
    assert piped.stderr == b""
