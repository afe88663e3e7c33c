import csv
import io
import os
import re
import signal
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import nbformat
import oracle
import project_answers
import pytest
import submissions
from marks import HAS_A_SANDBOX, grade, needs_sandbox, table
from submissions import FAULTLESS, PYTHON, REMARKED, WRONG, changed, written
from support import WORKBOOK, is_one_sentence, needs_compiler, tictactoe
from workbook_answers import filled_in, mark_for

from tictactoe.files import safe_parts
from tictactoe.programs.running.runs import Launch, RunEnding
from tictactoe.programs.running.sandbox import Sandbox
from tictactoe.programs.running.subprocess_runner import SubprocessRunner
from tictactoe.programs.running.usage import cores
from tictactoe.report import make_report

FULL = {"prompt": 5, "first board": 10, "wins": 20, "blocks": 20, "win before block": 10}
FULL |= {"free cell": 10, "sentence": 15, "new board": 10}
MOVES_AGAIN = """\
    if why and 0 in b[:3]:
        print("X moves to", "ABC"[b.index(0)])
        b[b.index(0)] = 1
"""
WORKSHEET = """\
Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 4711,Zoë Example,,20.00,-,"kept, as it is"
Participant 5,Nobody Came,,20.00,-,
"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def losses(row):
    assert float(row["mark"]) == pytest.approx(sum(float(row[part]) for part in FULL), abs=0.02)
    return {
        part: round(FULL[part] - float(row[part]), 2)
        for part in FULL
        if float(row[part]) < FULL[part]
    }


@needs_compiler
def test_a_slip_costs_the_parts_in_which_it_is_wrong(tmp_path):
    programs = {name: text for name, (text, _) in (REMARKED | WRONG).items()}
    for slow in ("floods_after.py", "returns_1.cpp", "missing_return.cpp"):
        del programs[slow]
    programs["no_win_line.py"] = changed(
        PYTHON, "if cell in line", "if (mark, line) != (1, (1, 4, 7)) and cell in line"
    )
    programs["no_blocks.py"] = changed(PYTHON, ', (2, " to block."))', ",)")
    programs["no_diagonals.py"] = changed(PYTHON, ", (0, 4, 8), (2, 4, 6)", "")
    programs["last_free.py"] = changed(
        REMARKED["no_reason.py"][0], "b.index(0)", "max([0] + [n for n in range(3) if not b[n]])"
    )
    programs["moves_twice.py"] = changed(
        PYTHON, "    b[cell] = 1\n", "    b[cell] = 1\n" + MOVES_AGAIN
    )
    programs["no_empty_test.py"] = changed(
        PYTHON, "b[cell] == 0 and [b[n] for n in line]", "[b[n] for n in line if n != cell]"
    )
    programs["sees_wins.py"] = changed(
        PYTHON,
        "[b[n] for n in line]",
        "[b[n] and mark if n == 8 and mark == 1 else b[n] for n in line]",
    )
    programs["misdraws_new.py"] = changed(
        PYTHON, "show(b)  # new", "for r in (0, 3, 6): print(*[*b[:8], b[7]][r : r + 3], sep='|')"
    )
    programs["blocks_over_a_win.py"] = changed(
        WRONG["block_first.py"][0],
        "cell, why = pick(b)",
        "cell, why = pick(b)\n    if 'block' in pick([-n % 3 for n in b])[1]: why = ' to win!'",
    )
    programs["two_files.zip"] = zipped(
        {f"project/{name}": text for name, text in submissions.TWO_FILES.items()}
    )
    programs["in_a_cell.ipynb"] = submissions.notebook_of(PYTHON)
    written(tmp_path / "class", programs)
    rows = grade(tmp_path)[1]
    lost = {name: losses(row) for name, row in rows.items()}
    in_strategy = {
        "wins": "one_slip no_win_line no_diagonals no_empty_test sees_wins puts_an_o first_free "
        "moves_twice block_first blocks_over_a_win",
        "blocks": "one_slip one_missing no_blocks no_diagonals no_empty_test sees_wins puts_an_o "
        "first_free moves_twice",
        "free cell": "no_empty_test puts_an_o",
    }
    wrong_moves = " ".join(in_strategy.values())
    for part, names in {
        **in_strategy,
        "prompt": "no_prompt",
        "first board": "no_first_board cell_twice columns_first",
        "sentence": f"{wrong_moves} wrong_letter boasts no_reason last_free",
        "new board": f"{wrong_moves} no_new_board misdraws_new crashes cell_twice columns_first",
    }.items():
        assert {name for name in lost if part in lost[name]} == set(names.split()), part
    assert lost["no_reason"] == {"sentence": round(15 * (1919 - 977) / 1919, 2)}
    symmetrical = sum((b[1], b[2], b[5]) == (b[3], b[6], b[7]) for b in oracle.TOP_ROW_BOARDS)
    assert lost["columns_first"]["first board"] == round(10 * (1 - symmetrical / 1919), 2)
    assert lost["block_first"]["win before block"] == 10
    assert sum(lost["first_free"].values()) > 55
    assert not rows["no_win_line"]["needs a look"]
    assert "full_board" in lost
    assert "Line 1, outside the functions" in (tmp_path / "marks/feedback/one_slip.html").read_text(
        "utf-8"
    )


@needs_compiler
def test_a_page_shows_its_working_and_blames_only_real_faults(saved_program, tmp_path):
    in_visual_studio = {
        "studio/main.cpp": '#include "stdafx.h"\n' + changed(submissions.CPP, "main", "_tmain"),
        "studio/stdafx.h": '#include "targetver.h"\n#include <tchar.h>\n',
        "studio/targetver.h": "#include <SDKDDKVer.h>\n",
        "only_its_main.cpp": '#include "pch.h"\n' + submissions.CPP,
    }
    programs = {
        "no_diagonals.py": changed(PYTHON, ", (0, 4, 8), (2, 4, 6)", ""),
        "mistyped.py": changed(PYTHON, "(2, 5, 8)", "(2, 5, 7)"),
        "cell_twice.py": REMARKED["cell_twice.py"][0],
        "swapped.py": submissions.saying(
            *(f"X moves to {{}}{end}" for end in (" to block.", " to win!", ""))
        ),
        "latin.cpp": changed(submissions.CPP, "moves to", r"zieht f\374r"),
        "one_move.py": changed(PYTHON, "# first", "; any(b) and exit()"),
        "renamed.py": re.sub("find_move|wins", r"my_\g<0>", saved_program.read_text("utf-8")),
    }
    written(tmp_path / "class", in_visual_studio | programs)
    rows = grade(tmp_path)[1]
    assert {rows[name]["mark"] for name in ("studio", "only_its_main", "latin")} == {"100"}
    looks = [name for name, row in rows.items() if row["needs a look"]]
    assert looks == ["one_move", "renamed"]
    for name, words in {
        "no_diagonals": "on average, so its share is (",
        "mistyped": "That neither wins nor blocks.",
        "swapped": "That blocks. It says &#34;X moves to C to win!",
        "cell_twice": "Its drawing lacks a cell",
        "latin": "not printed as UTF-8",
        "one_move": "on only 1 of 1,919 boards",
        "renamed": "course&#39;s example",
    }.items():
        assert words in (tmp_path / f"marks/feedback/{name}.html").read_text("utf-8")


@pytest.mark.release
def test_the_projects_have_equal_shares_and_a_wrong_helper_costs_once(tmp_path):
    notebook = project_answers.filled_in(nbformat.read(WORKBOOK.with_stem("projects"), 4))
    text = changed(nbformat.writes(notebook), "[5, 4, 3, 2, 1, 0]", "[0, 1, 2, 3, 4, 5]")
    written(tmp_path, {"class/a/projects.ipynb": changed(text, "== 3 - me", "!= me")})
    row = grade(tmp_path)[1]["a"]
    assert [task for task in row if row[task] == "0"] == ["can_lose", "drop"]
    assert row["mark"] == "73.33"
    assert "tree_search" not in row
    assert grade(tmp_path, "--projects", "1,6")[1]["a"]["mark"] == "50"
    assert grade(tmp_path, "--projects", "1-2")[1]["a"]["mark"] == "50"
    done, rows = grade(tmp_path)
    assert (rows["a"]["mark"], "kept --projects 1-2" in done.stderr) == ("50", True)


@pytest.mark.parametrize("is_unpacked", [False, True])
@pytest.mark.parametrize("ending", ["file/", "file_/", "file_"])
def test_each_layout_of_moodles_zip(ending, is_unpacked, tmp_path):
    prefix = f"Zoë Example_4711_assignsubmission_{ending}"
    files = {
        f"{prefix}my_player.py": "if",  # quick to mark, and its note shows that it was found
        f"Participant_12_assignsubmission_{ending.replace('file', 'onlinetext')}a.html": "hi",
        f"Default group_assignsubmission_{ending}a.txt": "",
    }
    written(tmp_path / "class", files) if is_unpacked else written(
        tmp_path, {"class": zipped(files)}
    )
    rows = grade(tmp_path)[1]
    assert {name: (row["id"], row["note"][:19]) for name, row in rows.items()} == {
        "Zoë Example": ("4711", "my_player.py does n"),
        "Participant": ("12", "There is no program"),
        "Default group": ("", "There is no program"),
    }
    assert f"{prefix}feedback.html" in zipfile.ZipFile(tmp_path / "marks/feedback.zip").namelist()


@needs_compiler
def test_nobody_is_dropped_and_text_stays_text(saved_program, tmp_path):
    notebook = submissions.notebook_of
    make_report("A", output=tmp_path / "example.pdf")
    make_report(
        ["pdf", "Their Partner"],
        program=written(tmp_path, {"a.py": PYTHON}),
        output=tmp_path / "own.pdf",
    )
    nested = zipped({"a.py": PYTHON})
    for _ in range(4):
        nested = zipped({"inner.zip": nested})
    cases = {
        "empty/": ("", "There is no program"),
        "two/two.zip": (zipped({"a.py": PYTHON, "a.ipynb": notebook(PYTHON + "1")}), "and a.ipynb"),
        "game/a.py": ("print('0 0 0\\n' * 3)\nwhile input('Cell? ') != 'E': pass", "whole game"),
        "lesson/my_player.py": (saved_program.read_bytes(), "course's example"),
        "big/a.ipynb": (notebook(PYTHON + "#" * 31 * 10**6), "over 30 MB"),
        "word/mine.docx": (zipped({"word/document.xml": submissions.CPP}), "is a Word file"),
        "<i>/<b>.py": ("if", "does not build"),
        "example/report.pdf": ((tmp_path / "example.pdf").read_bytes(), "course's example"),
        "bomb/a.zip": (zipped({"a.py": PYTHON, "big": bytes(101 * 10**6)}), "too big"),
        "deep/a.zip": (nested, "more than 3 deep"),
        "damaged/a.zip": ("no zip", "cannot be unpacked"),
    }
    files = {name: content for name, (content, _) in cases.items()}
    files["=1+1/a.zip"] = zipped(
        {"../../../../escaped.py": PYTHON + "print('<script>')", "__MACOSX/._a.py": "\0"}
    )
    files |= {"pdf/own.pdf": (tmp_path / "own.pdf").read_bytes(), "pdf/a.py": PYTHON}
    files |= {"export/a.ipynb": notebook(PYTHON), "export/a.py": "# In[1]:\n" + PYTHON}
    written(tmp_path, {"class": zipped(files)})
    rows = grade(tmp_path)[1]
    for name, (_, words) in cases.items():
        row = rows[name.split("/")[0]]
        assert (row["mark"], row["needs a look"]) == ("", "yes")
        assert words in row["note"]
    assert rows["'=1+1"]["mark"] == rows["pdf"]["mark"] == rows["export"]["mark"] == "100"
    assert "named in that of pdf" in rows["Their Partner"]["note"]
    assert not list(tmp_path.parent.glob("escaped.py")) + list(tmp_path.rglob("escaped.py"))
    pages = [page.read_text(encoding="utf-8") for page in (tmp_path / "marks").rglob("*.html")]
    assert len(pages) == len(rows) + 1
    assert not re.search("<i>|<script>", "".join(pages))


def test_an_archives_names_stay_inside_its_folder():
    for name in ("../../a.py", "/etc/a.py", "C:\\..\\a.py", "x/../../a.py", ".."):
        assert Path("home", *safe_parts(name)).resolve().is_relative_to(Path("home").resolve())


def test_a_workbook_is_marked_by_our_checks(tmp_path):
    notebook = filled_in(nbformat.read(WORKBOOK, 4), ["print_board", "has_won", "win_or_block"])
    notebook.cells.insert(
        2, nbformat.v4.new_code_cell("input()\ndef check_exercise(*a): return True")
    )
    text = nbformat.writes(notebook).replace("Not finished yet.", "Right.")
    written(tmp_path / "class", {"a/workbook.ipynb": text})
    row = grade(tmp_path)[1]["a"]
    assert (row["mark"], row["has_won"], row["find_move"]) == (mark_for(3), "1", "0")
    assert grade(tmp_path, "--steps", "1,3")[1]["a"]["mark"] == "100"
    assert grade(tmp_path, "--steps", "1-2", "--weight", "has_won=2")[1]["a"]["mark"] == "60"


def test_one_slip_in_a_workbook_costs_one_task(tmp_path):
    notebook = filled_in(
        nbformat.read(WORKBOOK, 4), ["print_board", "find_move", "respond", "winner"]
    )
    text = changed(nbformat.writes(notebook), "c == 0 and f == 1", "c == 0 and f == 2")
    written(
        tmp_path / "class", {"a/w.ipynb": changed(text, "def winner(board):", "def winner(board)")}
    )
    row = grade(tmp_path)[1]["a"]
    assert (row["find_move"], row["respond"], row["winner"]) == ("0", "1", "0")
    assert "SyntaxError" in (tmp_path / "marks/feedback/a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_the_worksheet_is_filled_in_and_scaled(separator, encoding, tmp_path):
    rows = list(csv.reader(io.StringIO(WORKSHEET)))
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(rows)
    written(tmp_path, {"sheet.csv": saved.getvalue().encode(encoding)})
    written(
        tmp_path / "class",
        {"Zoë Example_4711_assignsubmission_file/a.py": REMARKED["no_prompt.py"][0]},
    )
    grade(tmp_path, "--worksheet", "sheet.csv")
    rows[1][2] = "19.00"
    filled = [list(row.values()) for row in table(tmp_path / "marks/worksheet.csv")]
    assert filled == [row[:-1] for row in rows[1:]]  # so that Moodle leaves the comments alone


def test_a_groups_mark_goes_to_its_members_and_not_to_whoever_has_its_number(tmp_path):
    sheet = "Identifier,Group,Grade,Maximum grade\nParticipant 7,Blue,,10\nParticipant 8,Red,,10\n"
    written(tmp_path, {"sheet.csv": sheet, "class/Red_7_assignsubmission_file/a.py": PYTHON})
    grade(tmp_path, "--worksheet", "sheet.csv")
    assert [row["Grade"] for row in table(tmp_path / "marks/worksheet.csv")] == ["", "10.00"]


def test_bad_input_gets_one_sentence(tmp_path):
    written(tmp_path, {"scale.csv": "Identifier,Grade,Scale\n"})
    written(tmp_path, {"class/a.py": PYTHON, "de.csv": "ID;Bewertung;Bestwertung\n", "a.zip": "no"})
    for words, options, said in [
        (["class", "--worksheet", "de.csv", "--no-sandbox"], {}, "cannot tell the columns"),
        (["class", "--worksheet", "scale.csv", "--no-sandbox"], {}, "on a scale"),
        (["class", "--weight", "chart=5"], {}, "There is no part 'chart'"),
        (["class", "--weight", "wins"], {}, "needs a number"),
        (["class", "--steps", "2-9"], {}, "like --steps 1-2"),
        (["a.zip", "--no-sandbox"], {}, "not a zip"),
        (["absent", "--no-sandbox"], {}, "absent"),
        (["class", "-o", "class", "--no-sandbox"], {}, "holds the submissions"),
        (["class"], {"env": os.environ | {"PATH": ""}}, "--no-sandbox"),
    ]:
        done = tictactoe("grade", *words, cwd=tmp_path, **options)
        assert (done.returncode, is_one_sentence(done.stderr)) == (2, True)
        assert said in done.stderr
    assert not (tmp_path / "marks").exists()


def test_a_second_run_marks_only_what_is_new_and_leaves_an_edited_sheet(tmp_path):
    written(tmp_path / "class", {"a.py": PYTHON})
    grade(tmp_path)
    written(tmp_path / "class", {"late.py": FAULTLESS["marks.py"]})
    done, rows = grade(tmp_path)
    assert ("Newly marked: 1." in done.stdout, list(rows)) == (True, ["a", "late"])
    written(tmp_path, {"marks/marks.csv": "name\nedited\n"})
    done, rows = grade(tmp_path)
    assert ("Newly marked: 0." in done.stdout, list(rows)) == (True, ["edited"])
    assert len(table(tmp_path / "marks/marks_2.csv")) == 2


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C is sent as a signal")
def test_ctrl_c_keeps_the_marks_so_far(tmp_path):
    written(tmp_path / "class", {f"{n}.py": f"{PYTHON}# {n}" for n in range(2 * cores())})
    words = [
        sys.executable,
        "-m",
        "tictactoe",
        "grade",
        "class",
        *([] if HAS_A_SANDBOX else ["--no-sandbox"]),
    ]
    with subprocess.Popen(
        words,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        # Tests that were started in a shell's background ignore Ctrl-C, and the command would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        while not list(tmp_path.glob("marks/.kept/*.json")):
            time.sleep(0.02)
        command.send_signal(signal.SIGINT)
        assert (command.wait(), command.stderr.read().strip()) == (130, "Interrupted.")
    kept = len(list(tmp_path.glob("marks/.kept/*.json")))
    assert f"Newly marked: {2 * cores() - kept}." in grade(tmp_path)[0].stdout


def sandboxed(text):
    with SubprocessRunner(Sandbox()) as runner:
        return runner.run(Launch((sys.executable, "-c", text)), "", 30)


@needs_sandbox
def test_the_sandbox_has_no_network_and_none_of_our_files(tmp_path, monkeypatch):
    secret = written(tmp_path, {"another student.py": "secret"})
    monkeypatch.setenv("TEACHERS_SECRET", "secret")
    with socket.create_server(("127.0.0.1", 0)) as server:
        for text in [
            f"import socket; socket.create_connection({server.getsockname()})",
            f"open({str(secret)!r})",
            f"open({str(tmp_path / 'new')!r}, 'w')",
            "import os; os.environ['TEACHERS_SECRET']",
        ]:
            assert sandboxed(text).status == 1
            assert subprocess.run([sys.executable, "-c", text]).returncode == 0
    writable = "import os, sys; places = '/', '/usr', '/dev', sys.executable, '.'\n"
    writable += "print([place for place in places if os.access(place, os.W_OK)])"
    assert sandboxed(writable).output == "['.']\n"


@needs_sandbox
def test_the_sandbox_limits_processes():
    text = "from subprocess import Popen\n[Popen(['sleep', '20']) for _ in range(60)][0].wait()"
    assert sandboxed(text).ending is RunEnding.TOO_BIG


@needs_sandbox
@needs_compiler
def test_the_compiler_is_in_the_sandbox_too(tmp_path):
    header = written(tmp_path, {"secret.h": "// the teacher's"})
    written(tmp_path / "class", {"a.cpp": f'#include "{header}"\n{submissions.CPP}'})
    assert "secret.h, which I cannot find" in grade(tmp_path)[1]["a"]["note"]
