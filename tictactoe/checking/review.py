"""All that a check finds out: the judge's findings, and what else there is to say about them."""

from dataclasses import dataclass, field
from functools import partial

from tictactoe.checking.functions import ask_function
from tictactoe.checking.judge import Findings, chief_miss, judge, neighbour_passed
from tictactoe.checking.player_evidence import evidence_against, with_the_rest_answered
from tictactoe.checking.rules import Rule
from tictactoe.diagnosis.evidence import Evidence
from tictactoe.notation.cells import O, X
from tictactoe.players.adapter import as_player, inputs_wanted
from tictactoe.players.move import Function


@dataclass(frozen=True)
class Review:
    findings: Findings
    also_passes: str = ""  # the name of another rule
    evidence: Evidence = field(default_factory=Evidence)
    untried_side: bool = False  # the rule covers O, but this player cannot be told its side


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
