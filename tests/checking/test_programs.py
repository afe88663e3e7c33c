import os
import sys

import oracle
import psutil
import pytest
from support import CPP_PROGRAM, is_one_sentence, needs_compiler, tictactoe

from tictactoe import Board, check
from tictactoe.checking.words.manners import wording_remarks
from tictactoe.running.process import Run, run
from tictactoe.running.transcript import answer_in, last_board
from tictactoe.views import save_program


def written(folder, source, name="program.py"):
    path = folder / name
    path.write_text(source, encoding="utf-8")
    return path


def test_the_file_from_lesson_2_passes(saved_program):
    done = tictactoe("check", saved_program)
    assert done.stdout == 'Passed "top-row": right on all 1,919 positions, playing X.\n'
    assert done.returncode == 0


@needs_compiler
def test_cpp_with_its_own_wording_passes_without_a_remark():
    done = tictactoe("check", CPP_PROGRAM)
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 1)


@needs_compiler
def test_cpp_with_a_wrong_line_fails_with_that_line(tmp_path):
    source = CPP_PROGRAM.read_text(encoding="utf-8").replace("{1, 4, 7}", "{3, 4, 5}")
    done = tictactoe("check", written(tmp_path, source, "-my program.cpp"))
    assert done.returncode == 1
    assert "Every miss needs the line B–E–H" in done.stdout


@needs_compiler
def test_a_compile_error_is_said_plainly(tmp_path):
    done = tictactoe("check", written(tmp_path, "int main() { oops }", "bad.cpp"))
    assert done.returncode == 2
    assert done.stderr.startswith("bad.cpp does not compile.")
    assert "oops" in done.stderr


def test_a_missing_compiler_or_program_gets_one_sentence(tmp_path):
    no_path = os.environ | {"PATH": str(tmp_path)}
    for done, words in [
        (tictactoe("check", CPP_PROGRAM, env=no_path), "needs a C++ compiler"),
        (tictactoe("check", tmp_path / "absent.py"), "There is no file"),
        (tictactoe("check", written(tmp_path, "notes", "notes.txt")), "I cannot"),
    ]:
        assert done.returncode == 2
        assert is_one_sentence(done.stderr)
        assert words in done.stderr


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("while True: pass", "endless loop"),
        ("while True: print('x' * 999)", "endless output"),
        ("import sys\nwhile True: print('x' * 999, file=sys.stderr)", "endless output"),
        ("print(1 / 0)", "ZeroDivisionError"),
        ("if", "SyntaxError"),
    ],
)
def test_a_runaway_is_reported_at_once(source, words, tmp_path, monkeypatch):
    monkeypatch.setattr("tictactoe.running.programs.SECONDS", 2)
    verdict = check(written(tmp_path, source), "perfect")
    assert (verdict.passed, verdict.checked) == (False, 1)
    assert words in repr(verdict)


@pytest.mark.parametrize("ending", ["", "while True: pass"])
def test_nothing_is_left_behind(ending, tmp_path):
    source = f"""
import os, subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
open("litter.txt", "w").close()
print(child.pid, os.getcwd(), flush=True)
{ending}
"""
    result = run([sys.executable, str(written(tmp_path, source))], "", seconds=3)
    pid, folder = result.output.strip().split(" ", 1)
    assert not psutil.pid_exists(int(pid)) or psutil.Process(int(pid)).status() == "zombie"
    assert not os.path.exists(folder)  # noqa: PTH110


GRIDS = [
    "+-+-+-+\n" + "|{}|{}|{}|\n+-+-+-+\n" * 3,
    "{} {} {}\n" * 3,
    "{} {} {} \n" * 3,
    "{}{}{}\n" * 3,
    "\n-----------\n".join([" {} | {} | {}"] * 3) + "\n",
    "-------\n" + "|{}|{}|{}|\n-------\n" * 3,
    "Result: [" + ", ".join(["{}"] * 9) + "]\n",
]


@pytest.mark.parametrize("signs", ["012", ".XO", " XO", "0XO", "_xo"])
@pytest.mark.parametrize("grid", GRIDS)
def test_the_last_board_is_read_in_any_style(grid, signs):
    for before in oracle.TOP_ROW_BOARDS[::23]:
        after = oracle.put(before, before.index(0), 1)
        first, last = (grid.format(*(signs[code] for code in board)) for board in (before, after))
        assert last_board(f"Enter 9 integers, 0-2: {first}X moves to a\n{last}\nBye!\n") == after


@pytest.mark.parametrize(
    ("printed", "kind"),
    [
        ("X moves to C", "no move"),
        ("110200020", "no move"),
        ("110100020", "a taken cell"),
        ("112200020", "the wrong mark"),
        ("111210020", "a changed board"),
    ],
)
def test_what_is_no_move(printed, kind):
    answer = answer_in(Board("110200020"), Run(printed))
    assert (answer.cell, answer.kind) == (None, kind)


@pytest.mark.parametrize(
    ("before", "sentence", "after", "remark"),
    [
        ("110200020", "x takes c and WINS", "111200020", None),
        ("100020021", "B, to stop O winning", "110020021", None),
        ("110200020", "X moves to C", "111200020", "wins without saying so"),
        ("100020021", "X moves to B", "110020021", "blocks without saying so"),
        ("002000100", "X moves to C", "012000100", "does not name the cell"),
        ("002000100", "X moves to B to win!", "012000100", "says win"),
        ("002000100", "X moves to B to block.", "012000100", "says block"),
    ],
)
def test_wording_gets_remarks(before, sentence, after, remark):
    result = Run(f"{sentence}\n{after}\n")
    remarks = wording_remarks([(answer_in(Board(before), result), result)])
    assert [remark in text for text in remarks] == ([True] if remark else [])


def test_the_help_warns_that_there_is_no_sandbox():
    assert "not sandboxed" in " ".join(tictactoe("check", "--help").stdout.split())


def test_saving_never_overwrites(tmp_path):
    mine = written(tmp_path, "# my own work")
    for _ in range(2):
        save_program(str(mine), written)
    assert mine.read_text(encoding="utf-8") == "# my own work"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["program.py", "program_2.py"]
