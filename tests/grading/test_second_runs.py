"""Marking is never one run. Here a submission's text is its mark, so that a run takes no time."""

import csv
import io
import re
import zipfile
from random import Random

import pytest
from marks import table
from moodle import Moodle, Participant
from submissions import written

from tictactoe.errors import InputError
from tictactoe.grading import whole_class
from tictactoe.grading.mark import Mark
from tictactoe.grading.one_submission.part_scores import MarkPart

HEADINGS = "name,id,mark,adjust,comment\n"
COMMENTS = (
    "Use <vector> & loops",
    "−10 for lateness",
    "-5, sorry",
    'Say "X"\nnot x',
    "Good",
    "R&amp;D",
)
CLASS = {
    "class/Zoë Example_101_assignsubmission_file/a.py": "72.5",
    "class/Bo Other_4711_assignsubmission_file/a.py": "50",
}


@pytest.fixture
def grade(tmp_path, monkeypatch):
    def marked(student):
        text = (student.source / student.entries[0].member).read_text("utf-8")
        shares = {part.heading: float(text) / 100 for part in MarkPart}
        return Mark(shares, dict.fromkeys(shares, ""), digest=text), True

    def run(files=None, worksheet=None, **options):
        if files:
            written(tmp_path, files)
        sheet = worksheet and written(tmp_path, {"sheet.csv": worksheet})
        done = whole_class.grade(tmp_path / "class", tmp_path / "marks", sheet, options, False)
        return " ".join(done.notes), {r["name"]: r for r in table(tmp_path / "marks/marks.csv")}

    monkeypatch.setattr(whole_class, "_mark_all", lambda students, *_: [*map(marked, students)])
    return run


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("seed", range(60))
def test_each_student_ends_with_what_the_teacher_last_meant_or_the_teacher_is_told(
    seed, grade, tmp_path
):
    dice = Random(seed)
    # A group's number is also that of somebody in another group.
    groups = [("Red", 3), ("Red", 3), ("7", 1), ("Blue", 2)] if seed % 3 == 0 else [None] * 4
    names = "Ann One", "Zoë Two", "Cy Three", "Di Four"
    people = [Participant(name, n + 1, groups[n]) for n, name in enumerate(names)]
    people[1].comment, people[2].is_locked = "Seen in <b>class</b>.", seed % 5 == 0
    theirs = [p.shown for p in people]
    moodle, work, rulings = Moodle(people, decodes_entities=seed % 2), {}, {}
    sheet, nothing = moodle.download(), (None, 0, "")

    def sender(p):
        return p.group or (p.name, p.id)

    def hand_in(p):
        work[sender(p)] = dice.choice([0, 35, 80, 100])
        name, id = sender(p)
        written(tmp_path, {f"class/{name}_{id}_assignsubmission_file/a.py": str(work[name, id])})

    def run():
        rows = [[*who, *ruling] for who, ruling in rulings.items()]
        return grade({"marks/teacher.csv": HEADINGS + as_csv(rows)}, sheet)[0]

    def meant(p):
        total, comment = work.get(sender(p)), ""
        for who in dict.fromkeys([sender(p), (p.name, p.id)]):
            mark, adjust, said = rulings.get(who, nothing)
            total, comment = total if mark is None else mark, said or comment
            total = None if total is None else max(0, min(100, total + adjust))
        return None if total is None else total / 5, comment

    def upload(is_ticked):
        moodle.upload_worksheet(
            (tmp_path / "marks/worksheet.csv").read_text("utf-8-sig"), is_ticked
        )

    hand_in(people[0])
    for _ in range(12):
        p, act = dice.choice(people), dice.choice("eeewhhdduuuz")
        if act == "e":
            ruling = dice.choice([None, 0, 60]), dice.choice([0, -10]), dice.choice(("", *COMMENTS))
            who = dice.choice([sender(p), (p.name, p.id)])
            rulings[who if sender(p) in work else (p.name, p.id)] = ruling
        elif act == "w" and rulings:
            del rulings[dice.choice([*rulings])]
        elif act == "h":
            hand_in(p)
        elif act == "d":
            sheet = moodle.download()
        elif act in "uz":
            run()
            upload(dice.random() < 0.3) if act == "u" else None
            moodle.upload_zip(tmp_path / "marks/feedback.zip") if act == "z" else None

    notes = run()
    if "download it afresh" in notes and seed % 4 < 2:  # the teacher does one thing that it says
        sheet = moodle.download()
        notes = run()
    upload(is_ticked="download it afresh" in notes and seed % 4 >= 2)
    moodle.upload_zip(tmp_path / "marks/feedback.zip")
    for p, in_moodle in zip(people, theirs, strict=True):
        total, comment = meant(p)
        told = {None: f"{p.name} has no mark now", 0: f"zero, so see that {p.name}"}.get(total)
        told = f"{p.name} is locked" if p.is_locked else told
        assert p.grade == total or (told and told in notes)
        assert p.shown.split() == f"{in_moodle} {comment}".split()
        if sender(p) in work:
            assert f"Feedback for {sender(p)[0]}<" in p.page
        assert not any(other.name in p.page for other in people if other is not p)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ('Zoë Example,101,,,"Late\nBo Other,4711,90,,Fine', "row 2 has a quote"),
        ('Zoë Example,101,,,"Late\nBo Other,4711,90,,"Fine"', "row 2 has a quote"),
        ('\nZoë Example,101,,,"Late\nBo Other,4711,90,,Fine"', "row 3 has other students' rows"),
        ('Zoë Example,101,,,"Late\nBo Other;4711;;;\n"', "row 2 has other students' rows"),
        ("Zoë Example,101,72,5,,", "row 2 has too many cells"),
        ("Zoë Example,101,,-2,5,", "row 2 has too many cells"),
        ("Zoë Example,101,7 2,,", "row 2, the mark for"),
        ("Zoë Example,101,,,#NAME?", "row 2, the spreadsheet took"),
        ("Bo Other,4711,,,\nZoë Example,4711,10,,", "row 3, the id '4711' is not that of"),
        ("Bo Other,4.7E+03,10,,", "it should be 4711"),
        (",,10,,", "row 2 has no name"),
    ],
)
def test_a_row_that_is_not_certain_is_refused_before_anything_is_written(
    rows, words, grade, tmp_path
):
    with pytest.raises(InputError, match=words):
        grade(CLASS | {"marks/teacher.csv": HEADINGS + rows})
    assert [path.name for path in tmp_path.glob("marks/**/*.*") if path.is_file()] == [
        "teacher.csv"
    ]


def test_a_participants_number_under_another_name_is_refused(grade):
    sheet = Moodle([Participant("Bo Other", 4711)]).download()
    with pytest.raises(InputError, match="row 2, the id 4711 is that of 'Bo Other'"):
        grade(CLASS | {"marks/teacher.csv": HEADINGS + "Cy Third,4711,10,,"}, sheet)


@pytest.mark.parametrize("id", ["4711.0", '"4711,00"', '"4,711"', "4.711", "'4711", "04711"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_what_a_spreadsheet_does_changes_nothing(id, encoding, grade, tmp_path):
    typed = f'{HEADINGS}Bo Other,{id},14.5,,"−10 for lateness\nSee lines 1, 2, 3" '.encode(encoding)
    path = written(tmp_path, {"marks/teacher.csv": typed})
    path.chmod(0o640)
    mode = path.stat().st_mode
    _, rows = grade(CLASS)
    assert [row["mark"] for row in rows.values()] == ["14.5", "72.5"]
    assert rows["Bo Other"]["comment"] == "−10 for lateness\nSee lines 1, 2, 3"
    assert (path.read_bytes()[: len(typed)], path.stat().st_mode) == (typed, mode)
    assert path.read_text(encoding).splitlines()[3:] == ["Zoë Example,101,,,"]


def test_a_total_that_is_capped_is_noted(grade):
    notes, rows = grade(CLASS | {"marks/teacher.csv": HEADINGS + "Bo Other,4711,,90,"})
    assert ("+90 takes Bo Other past 100" in notes, rows["Bo Other"]["mark"]) == (True, "100")


def test_options_are_kept_until_they_are_named_again(grade):
    _, first = grade(CLASS, weight=["wins=60", "fast=2"])
    notes, second = grade(steps=["1-2"])
    assert [row["wins"] for row in second.values()] == [row["wins"] for row in first.values()]
    assert "kept --weight wins=60 --weight fast=2 from" in notes
    notes, third = grade(weight=["wins=20"])
    assert (third["Bo Other"]["wins"], "kept --steps 1-2 from" in notes) == ("10", True)


def test_a_new_submission_under_an_old_ruling_needs_a_look_until_the_row_changes(grade):
    def looks(files=None):
        return [name for name, row in grade(files)[1].items() if row["needs a look"]]

    zoe, bo = CLASS
    assert looks(CLASS) == []
    assert looks({"marks/teacher.csv": HEADINGS + "Bo Other,4711,40,,", zoe: "10"}) == []
    assert looks({bo: "90"}) == looks() == ["Bo Other"]
    # Zoë's row was typed before her third submission was ever shown.
    rows = "Bo Other,4711,40,,Seen\nZoë Example,101,,5,"
    assert looks({"marks/teacher.csv": HEADINGS + rows, zoe: "20"}) == ["Zoë Example"]


def test_a_plain_folder_gets_its_numbers_from_the_worksheet(grade, tmp_path):
    def in_the_zip():
        return zipfile.ZipFile(tmp_path / "marks/feedback.zip").namelist()

    notes, _ = grade({"class/Ann One.py": "50", "class/stranger.py": "60"})
    assert (in_the_zip(), "not in the zip: Ann One and stranger." in notes) == ([], True)
    sheet = (
        Moodle([Participant("Ann One", 8)]).download().replace("Submitted", "Draft (not submitted)")
    )
    notes, rows = grade({"marks/teacher.csv": HEADINGS + "Ann One,2026001,,5,"}, sheet)
    assert rows["Ann One"]["mark"] == "55"
    assert in_the_zip() == ["Ann One_8_assignsubmission_file/feedback.html"]
    assert ("not in the zip: stranger." in notes, rows["Ann One"]["needs a look"]) == (True, "yes")
    assert {page.stem for page in tmp_path.glob("marks/feedback/*")} == {"Ann One 8", "stranger"}


def test_a_comment_that_was_edited_in_moodle_is_left_and_noted(grade, tmp_path):
    moodle = Moodle([bo := Participant("Bo Other", 4711)])
    grade(CLASS | {"marks/teacher.csv": HEADINGS + "Bo Other,4711,,,Late"}, moodle.download())
    bo.comment = "Late, but see me"
    notes, _ = grade({"marks/teacher.csv": HEADINGS}, moodle.download())
    assert "so I left 'Late' in it" in notes
    assert table(tmp_path / "marks/worksheet.csv")[0]["Feedback comments"] == bo.comment


def test_a_comment_in_moodle_keeps_its_layout_or_is_named(grade, tmp_path):
    laid_out = '<p>See <a href="notes">the notes</a>.</p>'
    who = {"Zoë Example": 101, "Bo Other": 4711, "Cy Third": 3}
    moodle = Moodle([Participant(name, id, comment=laid_out) for name, id in who.items()])
    zoe, bo, cy = moodle.participants

    def run(files):
        notes, _ = grade(files, moodle.download())
        moodle.upload_worksheet((tmp_path / "marks/worksheet.csv").read_text("utf-8-sig"))
        return notes

    assert "will lose" not in run(CLASS)
    assert [(p.grade, p.comment) for p in (zoe, bo)] == [(14.5, laid_out), (10, laid_out)]
    cy.is_locked = True
    notes = run({"marks/teacher.csv": HEADINGS + "Cy Third,3,50,,Late\nBo Other,4711,,5,"})
    assert "has for Bo Other and Cy Third will lose" in notes
    assert (zoe.comment, bo.grade, cy.grade, cy.shown) == (
        laid_out,
        11,
        None,
        "See the notes. Late",
    )


def test_a_second_run_lists_each_mark_that_changes(grade):
    def changes(files=None):
        return re.findall(r"our mark for (.*?)(?= Note:|$)", grade(files)[0])

    zoe, bo = CLASS
    assert changes(CLASS) == changes({"marks/teacher.csv": HEADINGS + "Bo Other,4711,40,,"}) == []
    assert changes({zoe: "10", bo: "90"}) == [
        "Bo Other 4711 goes from 50 to 90. Yours still takes its place.",
        "Zoë Example 101 goes from 72.5 to 10.",
    ]
    assert changes() == []


def test_a_row_for_a_file_with_two_endings_still_applies(grade):
    _, rows = grade({"class/Ann.py.txt": "50", "marks/teacher.csv": HEADINGS + "Ann.py,,80,,"})
    assert {name: row["mark"] for name, row in rows.items()} == {"Ann": "80"}
