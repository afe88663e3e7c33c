import re
import runpy
from pathlib import Path

import nbformat
import oracle
import pytest
import submissions
from pypdf import PdfReader, PdfWriter, annotations
from submissions import FAULTLESS, PYTHON, written
from support import CPP_PROGRAM, ROOT, is_one_sentence, needs_compiler, run_notebook, tictactoe

from tictactoe import Board, check, players, views
from tictactoe.dialogue import dialogue, reply
from tictactoe.programs import top_row_program
from tictactoe.programs.likeness import OUR_PROGRAM
from tictactoe.report import make_report
from tictactoe.report.board_kinds import seven_boards
from tictactoe.report.call_graph import calls_in

SOURCE = OUR_PROGRAM.read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pages(path="report.pdf"):
    return [squeezed(page.extract_text()) for page in PdfReader(path).pages]


def squeezed(text):
    return "".join(text.split())


@pytest.mark.slow
def test_our_program_is_lesson_2s_on_every_board(saved_program, monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda: "0 0 0 0 0 0 0 0 0")
    lessons = runpy.run_path(str(saved_program))["respond"]
    for board in oracle.ALL_FILLINGS:
        printed = []
        for respond in (lessons, top_row_program.respond):
            capsys.readouterr()
            respond(" ".join(map(str, board)))
            printed.append(capsys.readouterr().out)
        assert printed[0] == printed[1]
        if not (oracle.has_line(board, 1) and oracle.has_line(board, 2)):
            assert printed[0] == reply(Board(board), players.top_row) + "\n"


def test_the_pdf_holds_everything_and_repeats_byte_for_byte(tmp_path):
    done = tictactoe("report", "--name", "Zoë Example", "--seed", 7)
    assert (done.returncode, done.stdout, done.stderr) == (0, "Wrote report.pdf\n", "")
    first, *rest = pages()
    assert "ZoëExample" in first
    assert "Tic-tac-toe" in first
    for line in [*SOURCE.splitlines(), "takes: left, middle"]:
        assert squeezed(line) in "".join(rest)
    for number, (kind, board) in enumerate(seven_boards(7, {}).items(), start=1):
        whole = squeezed(f"Dialogue {number}: {kind}" + dialogue(board, players.top_row))
        assert sum(whole in page for page in rest) == 1
    make_report("Zoë Example", seed=7, output="again.pdf")
    assert (tmp_path / "again.pdf").read_bytes() == (tmp_path / "report.pdf").read_bytes()


def test_just_the_dialogues_need_no_name(tmp_path):
    (tmp_path / "mine.csv").write_text("My boards\n1;0;1;2;2;0;0;0;0\n", encoding="utf-16")
    assert tictactoe("report", "--boards", "mine.csv", "-o", "dialogues.txt").returncode == 0
    text = (tmp_path / "dialogues.txt").read_text(encoding="utf-8")
    assert text.count("Current board:") == 7
    assert f"4: X must win\n\n{dialogue(Board('101220000'), players.top_row)}\n" in text


def test_lesson_2s_file(saved_program):
    assert make_report(["One", "Two"], program=saved_program).passed
    assert "OneTwo" in pages()[0]
    assert "my_player.py" in pages()[1]


@needs_compiler
def test_cpp_with_a_chart_and_its_own_prompt():
    views.draw_structure("main\n  show\n  gap").savefig("chart.png")
    report = make_report("A", program=CPP_PROGRAM, chart="chart.png")
    assert report.passed
    assert "block.\nYour board? 1 1 0 2 0 0 0 2 0\nX X .\n" in repr(report.dialogues)
    assert sum(len(page.images) for page in PdfReader("report.pdf").pages) == 1


def test_text_stays_text_and_long_lines_wrap(tmp_path):
    odd = "#panic(\"x\") $a$ *b* <c> ``` \\ 'd'"
    long = "1+" * 200 + "1"
    (tmp_path / "odd.py").write_text(
        f"# {odd}\nn = {long}\nprint({odd!r})\n{SOURCE}", encoding="utf-8"
    )
    report = make_report(odd, title=odd, program="odd.py")
    assert pages()[0].count(squeezed(odd)) == 2
    assert "".join(pages()).count(squeezed(odd)) >= 10
    assert "↪" in pages()[1]
    assert long in pages()[1].replace("↪", "")
    assert "<c>" not in report.dialogues._repr_html_()


def test_a_wrong_move_is_shown_and_exits_with_1(tmp_path):
    wrong = SOURCE.replace('cell, blocks = "B", True', 'cell = "C"')
    (tmp_path / "wrong.py").write_text(wrong, encoding="utf-8")
    done = tictactoe("report", "wrong.py", "--name", "A")
    assert done.returncode == 1
    assert "Dialogue 2" in done.stderr
    assert squeezed("Wrong. It played C, and the rule") in "".join(pages())


def test_a_flood_is_cut_to_one_page(tmp_path):
    (tmp_path / "flood.py").write_text("input()\nwhile True: print('hello')", encoding="utf-8")
    assert not make_report("A", program="flood.py").passed
    assert sum("Wrong." in page and "doesnotfit" in page for page in pages()) == 7


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "needs one name"),
        (["--name", "A"] * 3, "needs one name"),
        (["--name", "\U0010fff0"], "No font"),
        (["--name", "A", CPP_PROGRAM], "--chart"),
        (["--name", "A", "absent.py"], "There is no file"),
        (["--name", "A", "--chart", "fake.png"], "cannot use the chart"),
        (["--name", "A", "-o", "report.doc"], "report.pdf or dialogues.txt"),
        (["--name", "A", "-o", "absent/report.pdf"], "cannot write"),
        (["--boards", "boards.txt", "-o", "./boards.txt"], "one of the inputs"),
    ],
)
def test_a_failure_is_one_sentence_and_touches_nothing(arguments, words, tmp_path):
    files = {"report.pdf": b"earlier", "fake.png": b"no picture", "boards.txt": b"101220000"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    done = tictactoe("report", *arguments)
    assert done.returncode == 2
    assert is_one_sentence(done.stderr)
    assert words in done.stderr
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_the_first_page_says_when_the_program_is_the_example(tmp_path):
    make_report("A", seed=41)
    assert squeezed("the course's example") in pages()[0]
    assert "Theseedis41" in "".join(pages())
    make_report("A", program=written(tmp_path, {"mine.py": PYTHON}))
    assert "example" not in pages()[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "shown"),
    [
        pytest.param("nine_prompts.cpp", "Cell A: 1\nCell B: 1\nCell C: 0\n", marks=needs_compiler),
        pytest.param("play_again.cpp", "Again (y/n)? n\n", marks=needs_compiler),
        pytest.param("pause_cls.cpp", "Sample 1\n\nYour board: 1 1 0 2", marks=needs_compiler),
        ("nine_inputs.py", "A? 1\nB? 1\nC? 0\n"),
        ("three_rows.py", "Row: 1 1 0\nRow: 2 0 0\n"),
        ("press_enter.py", "Press Enter to exit\n"),
        ("until_no.py", "Again? no\n"),
    ],
)
def test_a_dialogue_looks_as_it_did_on_the_screen(name, shown, tmp_path):
    assert make_report(program=written(tmp_path, {name: FAULTLESS[name]}), output="d.txt").passed
    text = (tmp_path / "d.txt").read_text(encoding="utf-8")
    assert shown in text
    assert not re.search("not found|Traceback", text)


@pytest.mark.slow
@needs_compiler
def test_several_sources_are_printed_attached_and_can_be_checked(tmp_path):
    written(tmp_path, submissions.TWO_FILES)
    views.draw_structure("main\n  show").savefig("chart.png")
    done = tictactoe("report", "main.cpp", "board.cpp", "--name", "A", "--chart", "chart.png")
    assert done.returncode == 0
    attached = {
        name: files[0].decode() for name, files in PdfReader("report.pdf").attachments.items()
    }
    assert attached == submissions.TWO_FILES
    assert all(name in "".join(pages()) for name in attached)
    assert check(Path("report.pdf"), "top-row").passed


def test_an_extension_is_judged_by_its_own_rule(tmp_path):
    program = written(
        tmp_path, {"a.py": submissions.changed(PYTHON, "b.index(0)", "8 - b[::-1].index(0)")}
    )
    assert not make_report(program=program, output="d.txt").passed
    assert tictactoe("report", program, "--rule", "full-board", "-o", "d.txt").returncode == 0


@pytest.mark.parametrize("name", ["report.pdf", "report.txt"])
def test_only_an_earlier_report_is_replaced(name, tmp_path):
    (tmp_path / name).write_bytes(b"my essay")
    assert "kept as report_old" in repr(make_report("A", output=name))
    assert "kept" not in repr(make_report("B", output=name))
    assert [path.read_bytes() for path in tmp_path.glob("*_old*")] == [b"my essay"]


def test_an_svg_does_not_lose_text_in_silence(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99">{}</svg>'
    written(tmp_path, {"a.svg": svg.format("<foreignObject>main</foreignObject>")})
    assert "Export it as a PNG" in repr(make_report("A", chart="a.svg"))
    written(tmp_path, {"a.svg": svg.format("<text>&#x10fff0;</text>")})
    with pytest.raises(ValueError, match="No font"):
        make_report("A", chart="a.svg")


def test_a_big_chart_keeps_its_notes_readable(tmp_path):
    helpers = "".join(f"def helper_{n}(board): return board\nhelper_{n}(0)\n" for n in range(15))
    make_report("A", program=written(tmp_path, {"a.py": helpers + PYTHON}))
    sizes = []
    for page in PdfReader("report.pdf").pages:
        page.extract_text(visitor_text=lambda text, *at: "takes:" in text and sizes.append(at[-1]))
    assert len(sizes) > 15
    assert min(sizes) >= 7


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"names": None}, 'like names=["Zoë Example"]'),
        ({"boards": 5}, "boards is a list"),
        ({"boards": "1 0 1 2 2 0 0 0 0"}, "That is one board"),
        ({"program": CPP_PROGRAM}, 'like chart="chart.png"'),
        ({"program": "long.py"}, "up to 3,000 lines"),
        ({"program": "deep.py"}, "nested too deeply|up to 3,000 lines"),
    ],
)
def test_in_a_notebook_an_error_names_the_argument(options, words, tmp_path):
    written(
        tmp_path,
        {"long.py": "x = 1\n" * 100_000, "deep.py": "if 0: pass\n" + "elif 0: pass\n" * 9_000},
    )
    with pytest.raises(ValueError, match=words.replace("[", r"\[")):
        make_report(**{"names": "A"} | options)


def test_a_chain_of_1100_branches_is_charted():
    calls, _ = calls_in({"a.py": "def f(): pass\nif 0: pass\n" + "elif 0: f()\n" * 1_100})
    assert calls == {"f": []}


def test_notes_added_to_the_dialogues_are_kept(tmp_path):
    path = make_report(output=tmp_path / "dialogues.txt").path
    make_report(output=path)
    assert list(tmp_path.iterdir()) == [path]
    with_notes = path.read_bytes() + b"Ask why it is B."
    path.write_bytes(with_notes)
    assert "dialogues_old.txt" in repr(make_report(output=path))
    assert (tmp_path / "dialogues_old.txt").read_bytes() == with_notes


def test_dialogues_that_nobody_changed_are_replaced(tmp_path):
    for seed in range(3):
        path = make_report(seed=seed, output="dialogues.txt").path
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert list(tmp_path.iterdir()) == [tmp_path / path]
    path.write_bytes(path.read_bytes().replace(b"X moves to C", b"X moves to ?"))
    assert "dialogues_old.txt" in repr(make_report(output=path))


def test_a_report_with_notes_on_it_is_kept():
    writer = PdfWriter(clone_from=make_report("A").path)
    writer.add_annotation(0, annotations.Text(text="Good", rect=(9, 9, 99, 99)))
    writer.write("report.pdf")
    assert "report_old.pdf" in repr(make_report("A"))


@pytest.mark.slow
def test_the_notebooks_handout_has_the_runs_of_its_pdf(tmp_path):
    text = "import os\nprint(os.urandom(8).hex())\n" + PYTHON
    written(tmp_path, {"mine.py": text})
    notebook = nbformat.read(ROOT / "notebooks/report.ipynb", 4)
    notebook.cells[1].source += '\nprogram = "mine.py"'
    run_notebook(notebook, tmp_path)
    drawn = re.findall("[0-9a-f]{16}", (tmp_path / "dialogues.txt").read_text("utf-8"))
    assert len(set(drawn)) == 7
    assert all(each in "".join(pages()) for each in drawn)


def test_a_whole_board_program_is_told_of_its_rule(tmp_path):
    text = submissions.WRONG["full_board.py"][0].replace("b.index(0)", "b.index(0) if b[4] else 4")
    program = written(tmp_path, {"a.py": text})
    report = make_report(program=program, output=tmp_path / "a.txt")
    assert (report.passed, 'add rule="full-board"' in repr(report)) == (False, True)
