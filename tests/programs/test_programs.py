import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import oracle
import psutil
import pytest
import submissions
from submissions import FAULTLESS, PYTHON, REMARKED, WORDINGS, WRONG, changed, written
from support import CPP_PROGRAM, is_one_sentence, needs_compiler, tictactoe

from tictactoe import check
from tictactoe.dialogue import SAMPLES
from tictactoe.programs.build import build
from tictactoe.programs.find_program import find_program
from tictactoe.programs.program_words import what_the_program_did
from tictactoe.programs.reading.habits import Habits
from tictactoe.programs.running.runs import Launch
from tictactoe.programs.running.subprocess_runner import SubprocessRunner
from tictactoe.programs.session import reply_in, session_with
from tictactoe.programs.shared_process import can_share_a_process

PASSED = 'Passed "top-row": right on all 1,919 positions, playing X.'


def each(programs):
    return [pytest.param(n, marks=[needs_compiler] if n.endswith(".cpp") else []) for n in programs]


@pytest.fixture
def checked(tmp_path):
    return lambda text, name="program.py", rule="top-row": check(
        written(tmp_path, {name: text}), rule
    )


@pytest.fixture
def short_patience(monkeypatch):
    monkeypatch.setattr("tictactoe.programs.session.SECONDS", 0.5)


@pytest.mark.slow
def test_the_file_from_lesson_2_passes(saved_program):
    done = tictactoe("check", saved_program)
    assert (done.returncode, done.stdout, done.stderr) == (0, PASSED + "\n", "")


@pytest.mark.slow
@pytest.mark.parametrize("name", each(FAULTLESS))
def test_a_right_program_passes_whatever_its_style(name, checked):
    assert repr(checked(FAULTLESS[name], name)) == PASSED


@pytest.mark.slow
@pytest.mark.parametrize("name", WORDINGS)
def test_any_wording_will_do(name, checked):
    assert repr(checked(WORDINGS[name], name)) == PASSED


@pytest.mark.slow
@pytest.mark.parametrize("name", each(REMARKED))
def test_manners_get_a_remark_and_never_a_failure(name, checked):
    verdict = checked(REMARKED[name][0], name)
    assert verdict.passed
    assert REMARKED[name][1] in repr(verdict)


@pytest.mark.slow
@pytest.mark.parametrize("name", each(WRONG))
def test_a_wrong_program_is_told_what_is_so(name, checked):
    verdict = checked(WRONG[name][0], name)
    assert not verdict.passed
    assert WRONG[name][1] in repr(verdict)
    assert "changed" not in repr(verdict)


def test_the_count_of_misses_is_the_oracles(checked):
    wrong = [
        b for b in oracle.TOP_ROW_BOARDS if b.index(0) not in oracle.win_block_or_free(b, range(3))
    ]
    assert checked(WRONG["first_free.py"][0]).failed == len(wrong)


def test_a_program_can_be_held_to_never_losing(checked):
    verdict = checked(WRONG["full_board.py"][0], rule="never-loses")

    def its_move(board, me):
        return min(oracle.win_block_or_free(board))

    assert verdict.passed == (oracle.shortest_loss(its_move, 1) is None)
    assert checked(PYTHON, rule="never-loses").game


@needs_compiler
def test_cpp_with_its_own_wording_and_an_awkward_name(checked):
    assert repr(checked(CPP_PROGRAM.read_text(encoding="utf-8"), "-my program.cpp")) == PASSED


@pytest.mark.slow
@needs_compiler
def test_a_folder_of_sources(tmp_path):
    written(tmp_path, submissions.TWO_FILES | {"__MACOSX/._main.cpp": "\0"})
    assert check(tmp_path, "top-row").passed


def test_a_notebook(checked):
    assert checked(submissions.notebook_of("%matplotlib inline", PYTHON), "mine.ipynb").passed


def test_no_run_leaves_a_trace_for_the_next(tmp_path):
    main = "import helper\nhelper.runs.append(1)\nassert helper.runs == [1]\n" + PYTHON
    assert check(written(tmp_path, {"main.py": main, "helper.py": "runs = []"}), "top-row").passed


@pytest.mark.parametrize(
    "line",
    [
        "import math; math.seen = 1",
        "import builtins",
        "import sys; sys.modules.clear()",
        "import os; os._exit(0)",
        "import os; os.system('echo')",
        "import random as r; dice = r",
        "open('notes', 'w')",
        "from sys import path",
    ],
)
def test_a_program_that_could_leave_a_trace_gets_a_process_each_time(line, tmp_path):
    assert not can_share_a_process([written(tmp_path, {"main.py": line})])


@pytest.mark.parametrize(
    "text",
    [
        PYTHON,
        FAULTLESS["until_no.py"],
        "print('a'); exit('b')",
        "import sys; sys.exit(3)",
        "input(); print(1 / 0)",
    ],
)
def test_a_shared_process_gives_what_separate_ones_do(text, tmp_path):
    path = str(written(tmp_path, {"main.py": text}))
    with SubprocessRunner() as runner:
        for board in oracle.TOP_ROW_BOARDS[::400]:
            typed = " ".join(map(str, board)) + "\nno\n"
            shared = runner.run(Launch(script=path), typed, 30)
            alone = runner.run(Launch((sys.executable, "-u", path)), typed, 30)
            assert (shared.output, shared.status) == (alone.output, alone.status)


@needs_compiler
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("int main() { oops }", "oops"),
        ("#include <graphics.h>\nint main() {}", "includes graphics.h, which I cannot find"),
    ],
    ids=["an error", "a header"],
)
def test_what_does_not_build_is_said_plainly(text, words, tmp_path):
    done = tictactoe("check", written(tmp_path, {"bad.cpp": text}))
    assert done.returncode == 2
    assert done.stderr.startswith("bad.cpp ")
    assert words in done.stderr


@pytest.mark.slow
def test_what_cannot_be_run_gets_one_sentence(tmp_path):
    no_path = os.environ | {"PATH": str(tmp_path)}
    written(tmp_path, {"two/a.py": PYTHON, "two/b.py": PYTHON + "print()", "none/a.txt": ""})
    written(tmp_path, {"bad.exe": "no program", "bad.pdf": "", "bad.ipynb": "[]"}).chmod(0o755)
    for done, words in [
        (tictactoe("check", CPP_PROGRAM, env=no_path), "needs a C++ compiler"),
        (tictactoe("check", tmp_path / "absent.py"), "There is no file"),
        (tictactoe("check", tmp_path / "none" / "a.txt"), "no program in a.txt"),
        (tictactoe("check", written(tmp_path, {"a.csv": ""})), "I cannot run"),
        (tictactoe("check", tmp_path / "none"), "no program"),
        (tictactoe("check", tmp_path / "two"), "more than one program in two: a.py and b.py"),
        (tictactoe("check", tmp_path / "bad.exe"), "I cannot start"),
        (tictactoe("check", tmp_path / "bad.pdf"), "not a PDF"),
        (tictactoe("check", tmp_path / "bad.ipynb"), "not a notebook"),
    ]:
        assert done.returncode == 2
        assert is_one_sentence(done.stderr)
        assert words in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("while True: pass", "endless loop"),
        ("import time\ntime.sleep(999)", "endless loop"),
        ("while True: print('x' * 999)", "endless output"),
        ("import sys\nwhile True: print('x' * 999, file=sys.stderr)", "endless output"),
        ("print(input())\nwhile True: print('Hm')", "endless output"),
        ("print(1 / 0)", "ZeroDivisionError"),
        ("if", "SyntaxError"),
    ],
)
def test_a_runaway_is_reported(text, words, checked, short_patience):
    verdict = checked(text)
    assert verdict.failed == verdict.checked
    assert words in repr(verdict)


def test_a_hang_on_a_few_boards_hides_nothing(checked, short_patience):
    hang = "    while b == [1, 2] + [0] * 7 or 0 not in b[:3]: pass\n    cell, why"
    verdict = checked(changed(WRONG["first_free.py"][0], "    cell, why", hang))
    assert verdict.checked == 1_920
    assert "endless loop" in repr(verdict)
    assert "a missed win" in repr(verdict)


@pytest.mark.slow
def test_a_program_that_never_ends_after_its_answer_is_right(tmp_path, short_patience):
    program = find_program([written(tmp_path, {"a.py": PYTHON + "while True: pass"})], tmp_path)
    with session_with(build(program, tmp_path), lambda board: 0) as session:
        assert [answer.cell for answer in session.ask(SAMPLES)] == [2, 1, 0]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have fewer limits")
@pytest.mark.parametrize(
    "text", ["bytearray(2 * 10**9)", "open('big', 'wb').write(bytes(2 * 10**6))"]
)
def test_memory_and_files_are_capped(text):
    with SubprocessRunner() as runner:
        run = runner.run(Launch((sys.executable, "-c", text)), "", 30)
    assert re.search("MemoryError|File too large", run.output)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs to hold a process back")
def test_time_in_which_it_may_not_run_is_not_its_own():
    """A stopped process stands in for one that is waiting for a core."""
    text = "import os, signal; os.kill(os.getpid(), signal.SIGSTOP); print('done')"

    def let_it_go_on():
        while not (held := [p for p in psutil.Process().children(True) if p.status() == "stopped"]):
            time.sleep(0.05)
        time.sleep(1.5)
        held[0].resume()

    with SubprocessRunner() as runner:
        threading.Thread(target=let_it_go_on, daemon=True).start()
        assert runner.run(Launch((sys.executable, "-c", text)), "", 1).output == "done\n"


def is_gone(pid):
    with suppress(psutil.NoSuchProcess):
        for _ in range(200):
            if psutil.Process(pid).status() == "zombie":
                return True
            time.sleep(0.05)
        return False
    return True


@pytest.mark.parametrize("ending", ["", "while True: pass"])
def test_nothing_is_left_behind(ending):
    text = f"""
import os, subprocess, sys
nap = [sys.executable, "-c", "import time; time.sleep(60)"]
child = subprocess.Popen(nap, start_new_session=True)
open("litter.txt", "w").close()
print(child.pid, os.getcwd(), flush=True)
{ending}
"""
    with SubprocessRunner() as runner:
        run = runner.run(Launch((sys.executable, "-c", text)), "", 2)
    pid, folder = run.output.strip().split(" ", 1)
    assert is_gone(int(pid))
    assert not Path(folder, "litter.txt").exists()


@pytest.mark.parametrize("opening", ["", "import json\n"], ids=["shared", "separate"])
def test_killing_the_command_leaves_no_program_running(opening, tmp_path):
    path = written(tmp_path, {"a.py": opening + "while True: pass"})
    with subprocess.Popen([sys.executable, "-m", "tictactoe", "check", path]) as command:
        family = []
        while not any(
            member.cpu_times().user > 0.5
            for member in family
            if "tictactoe" not in member.cmdline()
        ):
            time.sleep(0.1)
            family = psutil.Process(command.pid).children(recursive=True)
        command.kill()
    assert all(is_gone(member.pid) for member in family)


def test_the_help_warns_that_there_is_no_sandbox():
    assert "not sandboxed" in " ".join(tictactoe("check", "--help").stdout.split())


def test_a_run_that_dies_before_its_first_word_is_tried_again(tmp_path):
    flag = str(tmp_path / "has run")
    text = f"import os\nif not os.path.exists({flag!r}): open({flag!r}, 'w'); os._exit(9)\nprint(1)"
    with SubprocessRunner() as runner:
        assert runner.run(Launch((sys.executable, "-c", text)), "", 30).is_clean


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have fewer limits")
@pytest.mark.parametrize(
    ("line", "words"),
    [("bytearray(2 * 10**9)", "out of memory"), ("open('a', 'w').write(' ' * 2**21)", "over 1 MB")],
)
def test_a_limit_is_named(line, words, tmp_path):
    program = find_program([written(tmp_path, {"a.py": line})], tmp_path)
    built = build(program, tmp_path)
    with SubprocessRunner() as runner:
        answer = reply_in(SAMPLES[0], runner.run(built.launch, "", 30), Habits())
    assert words in what_the_program_did(answer)
