"""Mark one student."""

import hashlib
import json
import os
import re
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tictactoe.board import TOP_ROW, Board
from tictactoe.checking.judge import Findings, findings_from, judge
from tictactoe.checking.rules import RULES
from tictactoe.errors import InputError, brief
from tictactoe.files import write_whole
from tictactoe.grading.archives import unpack
from tictactoe.grading.mark import Mark, no_mark
from tictactoe.grading.pages import program_feedback
from tictactoe.grading.parts import STRATEGY, MarkPart, Score, move_meant, points, scores_under
from tictactoe.grading.submissions import Submission
from tictactoe.grading.workbooks import mark_workbook
from tictactoe.notation.cells import X, listed
from tictactoe.programs.build import DoesNotBuild, build
from tictactoe.programs.containers import NoProgram, is_a_workbook
from tictactoe.programs.example import is_the_example
from tictactoe.programs.finding import (
    CPP_ENDINGS,
    Language,
    Program,
    SeveralPrograms,
    files_in,
    find_program,
)
from tictactoe.programs.reading.manners import manners_of
from tictactoe.programs.review import review_of
from tictactoe.programs.running.runner import CannotStart
from tictactoe.programs.session import ProgramAnswer, Session, program_answers, session_with
from tictactoe.programs.words import program_panel


def mark_student(
    student: Submission, kept: Path, is_sandboxed: bool
) -> tuple[Mark, Path | None, bool]:
    """The mark, the file under `kept` that holds it, and whether it is new."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder, scratch = Path(name, "submission"), Path(name, "scratch")
        scratch.mkdir()
        try:
            unpack(student, folder)
            record = kept / f"{_fingerprint(folder, is_sandboxed)}.json"
            with suppress(OSError, ValueError, TypeError):
                return replace(read_mark(record), feedback=""), record, False
            mark = _mark(folder, scratch, is_sandboxed)
        except InputError as error:  # not kept: the fault may be this machine's, and be mended
            return no_mark(str(error)), None, True
        except Exception as error:  # one odd submission must not stop a class
            return no_mark(f"Marking it failed ({brief(error)})."), None, True
    write_whole(record, json.dumps(vars(mark)).encode("ascii"))
    return replace(mark, feedback=""), record, True


def read_mark(record: Path) -> Mark:
    return Mark(**json.loads(record.read_bytes()))


def _fingerprint(folder: Path, is_sandboxed: bool) -> str:
    digest = hashlib.sha256(_our_code() + bytes([is_sandboxed]))
    for file in files_in(folder):
        digest.update(
            os.fsencode(file.relative_to(folder)) + hashlib.sha256(file.read_bytes()).digest()
        )
    return digest.hexdigest()[:32]


@cache
def _our_code() -> bytes:
    """A newer course may mark differently, so it marks everybody again."""
    sources = sorted(Path(__file__).parent.parent.rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()


def _mark(folder: Path, scratch: Path, is_sandboxed: bool) -> Mark:
    try:
        if workbook := _the_workbook(folder):
            return mark_workbook(workbook, is_sandboxed)
        program = find_program([folder], scratch)
        if is_the_example(program):
            return no_mark("This is the course's example program, or a report of it.")
        _refuse_bad_python(program)
        built = build(program, scratch, is_sandboxed)
    except CannotStart:
        raise
    except NoProgram:
        names = [file.name for file in files_in(folder)]
        holds = f"It holds {', '.join(names[:5])}." if names else "It is empty."
        return no_mark(
            f"There is no program: no Python, C++, notebook or report with a source. {holds}"
        )
    except InputError as error:
        return no_mark(str(error).replace(f"{folder}{os.sep}", "").removesuffix(" Name just one."))
    with session_with(built, lambda board: 0, workers=1) as session:
        return _mark_program(session)


def _the_workbook(folder: Path) -> Path | None:
    """Its own saved program and game may come with it. Any other program makes two."""
    files = files_in(folder)
    workbooks = [file for file in files if is_a_workbook(file)]
    sources = [file for file in files if file.suffix.lower() in (".py", *CPP_ENDINGS)]
    others = [file for file in sources if not re.match("my_(assignment|game)", file.name)]
    if workbooks and len(workbooks + others) > 1:
        names = listed([file.name for file in (workbooks + others)[:6]], "and")
        raise SeveralPrograms(f"There is more than one program in submission: {names}.")
    return workbooks[0] if workbooks else None


def _refuse_bad_python(program: Program) -> None:
    for file in program.files if program.language is Language.PYTHON else ():
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(file.read_bytes(), file.name, "exec")
        except SyntaxError as error:
            raise DoesNotBuild(
                f"{file.name} does not build: line {error.lineno}, {error.msg}."
            ) from None
        except (ValueError, RecursionError, MemoryError):
            raise DoesNotBuild(f"{file.name} does not build: Python cannot read it.") from None


def _mark_program(session: Session) -> Mark:
    known: dict[Board, ProgramAnswer] = {}

    def ask(boards: Sequence[Board]) -> list[ProgramAnswer]:
        if new := [board for board in boards if board not in known]:
            known.update({answer.board: answer for answer in session.ask(new)})
        return [known[board] for board in boards if board in known]

    rule = RULES["top-row"]
    findings = judge(rule, (X,), ask)
    has_a_prompt = session.has_a_prompt()
    scores = scores_under(rule, program_answers(findings), has_a_prompt)
    goes_lower = any(
        move_meant(rule, answer) not in (None, *TOP_ROW) for answer in program_answers(findings)
    )
    if goes_lower and not findings.stopped_early:  # an extension, unless that marks it lower
        wider = judge(RULES["full-board"], (X,), ask)
        wider_scores = scores_under(wider.rule, program_answers(wider), has_a_prompt)
        if wider.misses and all(map(RULES["perfect"].accepts, wider.answers)):
            wider = findings_from(RULES["perfect"], (X,), wider.answers)
            wider_scores |= dict.fromkeys(STRATEGY, Score(1))
        if _total(wider_scores) >= _total(scores):
            findings, scores = wider, wider_scores

    panel = program_panel(review_of(session, findings), manners_of(session, findings, has_a_prompt))
    concern = _concern(findings)
    return Mark(
        _total(scores),
        {part.heading: points(part, score) for part, score in scores.items()},
        tuple(part.heading for part, score in scores.items() if score.share < 1),
        concern
        or (
            ""
            if findings.rule is rule
            else f'An extension, marked by the rule "{findings.rule.name}".'
        ),
        bool(concern),
        program_feedback(scores, panel),
    )


def _total(scores: Mapping[MarkPart, Score]) -> float:
    return round(sum(points(part, score) for part, score in scores.items()), 2)


def _concern(findings: Findings) -> str:
    if findings.stopped_early:
        return "It had to be stopped so often that not every board was tried."
    if all(move_meant(findings.rule, answer) is None for answer in program_answers(findings)):
        return "No move could be read from what it printed, on any board."
    return ""
