"""teacher.csv, weights and the worksheet, and what must survive a run."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
import submissions
import typst
from marks import grade, table
from submissions import PYTHON, REMARKED, written
from support import is_one_sentence, needs_compiler, tictactoe

from tictactoe.grading.one_submission import marker
from tictactoe.grading.submissions import submissions_in
from tictactoe.programs.cpp_from_pdf import cpp_on

CLASS = {
    "Zoë Example_4711_assignsubmission_file/a.py": "# By Zoë Example and Ann Other\n" + PYTHON,
    "Łukasz 4711_12_assignsubmission_file/a.py": REMARKED["no_prompt.py"][0],
}
SHEET = """\
Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Feedback comments
Participant 4711,Zoë Example,Submitted for grading - 2 hours late,11.00,20.00,Yes,
Participant 12,Łukasz 4711,Submitted for grading,3.00,20.00,No,
   \

Participant 5,Ann Other,No submission,,20.00,Yes,
"""


@pytest.fixture(scope="module")
def marked_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    written(folder / "class", CLASS)
    written(folder, {"sheet.csv": SHEET})
    return folder, grade(folder, "--worksheet", "sheet.csv")


@pytest.fixture
def folder(marked_once, tmp_path):
    return shutil.copytree(marked_once[0], tmp_path / "copy")


def test_the_first_run_says_what_is_left_to_the_teacher(marked_once):
    folder, (done, rows) = marked_once
    assert "Zoë Example goes from 11.00 to 20.00" in done.stderr
    assert "Łukasz 4711 is locked" in done.stderr
    assert [row["Grade"] for row in table(folder / "marks/worksheet.csv")] == ["20.00", "3.00", ""]
    assert "named in that of Zoë Example" in rows["Ann Other"]["note"]
    assert [row["id"] for row in table(folder / "marks/teacher.csv")] == ["4711", "12", "5"]
    page = (folder / "marks/class.html").read_text("utf-8")
    assert all(words in page for words in ("2 hours late", "19 out of 20", " to win!</q>"))
    assert "href" not in page


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_the_teacher_has_the_last_word(separator, encoding, folder):
    rows = ["Comment|Name|ID|Mark|Adjust", '"<b>Late, café"|Zoë Example|4711||"-12,5"']
    rows += ["|Other Anne|5|100|", "|Łukasz 4711|12|50|+5"]
    typed = "\r\n".join(rows).replace("|", separator).encode(encoding, "replace")
    written(folder, {"marks/teacher.csv": typed, "class/New_9_assignsubmission_file/a.txt": ""})
    done, rows = grade(folder, "--worksheet", "sheet.csv")
    assert "Newly marked: 1. Needing a look: 1." in done.stdout
    assert [row["mark"] for row in rows.values()] == ["", "87.5", "55", "100"]
    added = f"\r\n{separator}New{separator}9{separator * 2}\r\n"
    now = (folder / "marks/teacher.csv").read_bytes()
    assert (now[: len(typed)], now.decode(encoding)[-len(added) :]) == (typed, added)
    zoe, _, ann = table(folder / "marks/worksheet.csv")
    assert (zoe["Grade"], zoe["Feedback comments"]) == ("17.50", "&lt;b&gt;Late, café")
    assert ann["Grade"] == "20.00"
    page = zipfile.ZipFile(folder / "marks/feedback.zip").read(
        "Zoë Example_4711_assignsubmission_file/feedback.html"
    )
    assert all(words in page.decode() for words in ("17.5 out of 20", "&lt;b&gt;Late"))


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("Ann Other,5,B+,,", "row 2, the mark for 'Ann Other' is 'B+'"),
        ("Ann Other,5,150,,", "from 0 to 100"),
        ("Ann Other,5,72,5,,good", "too many cells"),
        ("Zoë Example,4711,1,,\nZoë Example,4711,2,,", "one row"),
    ],
)
def test_a_doubtful_row_is_refused_and_left_alone(rows, words, folder):
    path = written(folder, {"marks/teacher.csv": f"name,id,mark,adjust,comment\n{rows}"})
    done = tictactoe("grade", "class", "--no-sandbox", cwd=folder)
    assert (done.returncode, is_one_sentence(done.stderr)) == (2, True)
    assert words in done.stderr
    assert path.read_text("utf-8").endswith(rows)


def test_weights_need_no_new_marking_and_an_old_worksheet_is_called_old(folder):
    done, rows = grade(folder, "--weight", "prompt=25", "--weight", "win-before-block=0")
    assert rows["Łukasz 4711"]["mark"] == f"{100 * 85 / 110:.2f}"
    assert "Newly marked: 0." in done.stdout
    assert "worksheet.csv is old" in done.stderr


def test_groups_whose_names_are_numbers(tmp_path):
    sheet = "Identifier,Group,Grade,Maximum grade\n"
    sheet += "Participant 3,1,,100\nParticipant 1,12,,100\nParticipant 12,2,,100\n"
    written(tmp_path, {"sheet.csv": sheet, "class/1_12_assignsubmission_file/a.py": PYTHON})
    written(tmp_path, {"class/12_3_assignsubmission_file/a.py": REMARKED["no_prompt.py"][0]})
    grade(tmp_path, "--worksheet", "sheet.csv")
    assert [row["Grade"] for row in table(tmp_path / "marks/worksheet.csv")] == [
        "100.00",
        "95.00",
        "",
    ]


@pytest.mark.skipif(os.name == "nt", reason="a limit on files stands in for a full disk")
def test_a_full_output_disk_spoils_no_earlier_file(folder):
    import resource

    def files():
        return {
            path: path.read_bytes() for path in (folder / "marks").glob("*.*") if path.is_file()
        }

    before = files()
    command = "from pathlib import Path; import sys, tictactoe.cli as cli\n"
    command += "import tictactoe.grading.whole_class as w, resource; mark_all = w._mark_all\n"
    command += "def then_fill(*inputs):\n    marks = mark_all(*inputs)\n"
    command += f"    resource.setrlimit({resource.RLIMIT_FSIZE}, (1000, 1000))\n    return marks\n"
    command += "w._mark_all = then_fill; sys.exit(cli.main(sys.argv[1:]))"
    words = ["grade", "class", "--worksheet", "sheet.csv", "--no-sandbox"]
    done = subprocess.run([sys.executable, "-c", command, *words], cwd=folder, capture_output=True)
    assert (done.returncode, b"I cannot write" in done.stderr) == (2, True)
    assert files() == before


@pytest.mark.skipif(os.name == "nt", reason="the broken compiler is a shell script")
def test_a_broken_compiler_is_not_the_students_fault(tmp_path, monkeypatch):
    written(tmp_path, {"bin/c++": "#!/bin/sh\necho no cc1plus; exit 1"}).chmod(0o755)
    written(tmp_path, {"class/a.cpp": submissions.CPP, "kept/.keep": ""})
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    mark, is_kept = marker.mark_student(
        *submissions_in(tmp_path / "class"), tmp_path / "kept", False
    )
    assert ("This machine's C++ compiler" in mark.note, is_kept) == (True, False)
    assert not list((tmp_path / "kept").glob("*.json"))


@needs_compiler
def test_cpp_is_read_from_the_pages_of_a_pdf(tmp_path):
    source = "// Reads the nine codes of a board, then prints it, and then makes the best move that"
    source += " it can find in the top row\n" + submissions.CPP.replace(
        '"Your board: "', "“Board: ”"
    )
    source = source.replace(
        "using namespace", "\n" * 3 + source.split("\n")[0] + "\nusing namespace"
    )
    (tmp_path / "code.txt").write_text(source, encoding="utf-8")
    pages = '#set page(height: 9cm, width: 14cm, header: [Assignment 2], numbering: "1")\n'
    pages += '= Report\nOur code follows.\n\n#text(read("code.txt"))\n= Dialogues\nX moves to A'
    written(tmp_path, {"class/a/report.pdf": typst.compile(written(tmp_path, {"a.typ": pages}))})
    row = grade(tmp_path)[1]["a"]
    assert (row["mark"], row["note"]) == ("100", "Its C++ was read from the pages of report.pdf.")


def test_numbered_lines_and_a_wrapped_string():
    page = 'Title\n1 #include <x>\n2 int main() {\n3 say("one\ntwo");\n4 }\nThe end'
    assert cpp_on([page]) == '#include <x>\nint main() {\nsay("one two");\n}\n'
