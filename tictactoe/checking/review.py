"""All that a check finds out: the judge's findings, and what else there is to say about them."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tictactoe.board import Board
from tictactoe.checking.evidence import Evidence
from tictactoe.checking.judge import Findings, chief_miss, judge, neighbour_passed
from tictactoe.checking.manners import Manners, manners_of
from tictactoe.checking.player_evidence import evidence_against, with_the_rest_answered
from tictactoe.checking.rules import Rule
from tictactoe.checking.script_suspects import suspects_in_script
from tictactoe.notation.cells import O, X
from tictactoe.players.adapter import as_player, inputs_wanted
from tictactoe.players.move import Function
from tictactoe.running.build import build
from tictactoe.running.functions import ask_function
from tictactoe.running.program_files import find_program
from tictactoe.running.programs import Session, session_with


@dataclass(frozen=True)
class Review:
    findings: Findings
    also_passes: str = ""  # the name of another rule
    evidence: Evidence = field(default_factory=Evidence)
    untried_side: bool = False  # the rule covers O, but this player cannot be told its side
    manners: Manners | None = None  # a program's


def review_function(function: Function, rule: Rule, seconds: float = 0) -> Review:
    sides = (X, O) if inputs_wanted(function) == 2 else (X,)
    ask = partial(ask_function, as_player(function), seconds=seconds)
    findings = judge(rule, tuple(side for side in sides if side in rule.sides), ask)
    if findings.stopped_early and not rule.plays_on:
        findings = with_the_rest_answered(function, findings)
    miss = chief_miss(findings)
    if miss is None:
        return Review(findings, untried_side=findings.sides != rule.sides)
    if neighbour := neighbour_passed(findings, sides, ask):
        return Review(findings, neighbour)
    return Review(findings, evidence=evidence_against(function, findings, miss))


def review_program(path: Path, rule: Rule, seconds: float = 0) -> Review:
    def extra_seconds(board: Board) -> float:
        return seconds + rule.extra_seconds(board)

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        built = build(find_program([path], Path(scratch)), Path(scratch))
        with session_with(built, extra_seconds) as session:
            return review_session(session, rule)


def review_session(session: Session, rule: Rule) -> Review:
    findings = judge(rule, (X,), session.ask)
    manners = manners_of(session, findings.answers, session.has_a_prompt())
    if not findings.misses:
        return Review(findings, manners=manners)
    if neighbour := neighbour_passed(findings, (X,), session.ask):
        return Review(findings, neighbour, manners=manners)
    evidence = Evidence(edited=suspects_in_script(session, findings))
    return Review(findings, evidence=evidence, manners=manners)
