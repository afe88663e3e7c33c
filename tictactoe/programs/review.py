"""Put a program to the same judge as a function."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tictactoe.board import Board
from tictactoe.checking.judge import Findings, judge, neighbour_passed
from tictactoe.checking.review import Review
from tictactoe.checking.rules import Rule
from tictactoe.checking.verdict import Verdict, verdict_of
from tictactoe.diagnosis.evidence import Evidence
from tictactoe.notation.cells import X
from tictactoe.programs.build import build
from tictactoe.programs.edited_scripts import suspects_in_script
from tictactoe.programs.finding import find_program
from tictactoe.programs.reading.manners import manners_of
from tictactoe.programs.session import Session, session_with
from tictactoe.programs.words import origin_of, program_panel


def program_verdict(path: Path, rule: Rule, seconds: float) -> Verdict:
    def extra_seconds(board: Board) -> float:
        return seconds + rule.extra_seconds(board)

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        built = build(find_program([path], Path(scratch)), Path(scratch))
        with session_with(built, extra_seconds) as session:
            findings = judge(rule, (X,), session.ask)
            manners = manners_of(session, findings, session.has_a_prompt())
            neighbour = neighbour_passed(findings, (X,), session.ask) if findings.misses else ""
            review = Review(findings, neighbour) if neighbour else review_of(session, findings)
    panel = program_panel(review, manners)
    return verdict_of(review, replace(panel, details=(*panel.details, *origin_of(built.program))))


def review_of(session: Session, findings: Findings) -> Review:
    suspects = suspects_in_script(session, findings) if findings.misses else ()
    return Review(findings, evidence=Evidence(edited=suspects))
