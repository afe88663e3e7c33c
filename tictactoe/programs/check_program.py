"""Check a standalone program on every position of a rule, with the same judge as a function."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tictactoe.board import Board
from tictactoe.calls.replies import Case
from tictactoe.diagnosis.findings import Findings
from tictactoe.errors import Interrupted
from tictactoe.judging.judged_moves import JudgedMoves, judged_moves
from tictactoe.judging.moves import MoveReply
from tictactoe.judging.rule_cases import RuleCases, other_rule_passed
from tictactoe.judging.rules import Rule
from tictactoe.judging.stages import explained, run_and_judge
from tictactoe.judging.verdict import Explanation, Verdict
from tictactoe.programs.build import build
from tictactoe.programs.edited_scripts import suspects_in_script
from tictactoe.programs.find_program import copy_of_program, find_program
from tictactoe.programs.program_words import note_on_pdf_pages, program_explanation
from tictactoe.programs.reading.remarks import dialogue_findings
from tictactoe.programs.session import Session, session_with

Ask = Callable[[Sequence[Board]], Sequence[MoveReply]]


def check_program(path: Path, rule: Rule, seconds: float, is_sandboxed: bool = False) -> Verdict:
    def extra_seconds(board: Board) -> float:
        return seconds + rule.extra_seconds(board)

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        program = find_program([path], Path(scratch))
        if is_sandboxed:  # the sandbox shows a program its whole folder
            program = copy_of_program(program, Path(scratch))
        built = build(program, Path(scratch), is_sandboxed)
        with session_with(built, extra_seconds) as session:
            player = judge_program(rule, session.ask)
            return player.added_to(explained(player.judged, partial(_explain, session, player)))


def judge_program(rule: Rule, ask: Ask) -> JudgedMoves:
    cases = RuleCases(rule)
    return judged_moves(cases, run_and_judge(cases.planned(), partial(_run, cases, ask)))


def explain_program(
    session: Session, player: JudgedMoves, has_a_prompt: bool, other_rule: str = ""
) -> Explanation:
    suspects = suspects_in_script(session, player) if player.misses and not other_rule else ()
    dialogue = dialogue_findings(session, player, has_a_prompt)
    return program_explanation(player, Findings(edited=suspects), dialogue, other_rule)


def _run(rule_cases: RuleCases, ask: Ask, cases: Sequence[Case]) -> list[MoveReply]:
    return rule_cases.as_moves(ask([Board(case.board) for case in cases]))


def _explain(session: Session, player: JudgedMoves) -> Explanation:
    cases, other_rule = RuleCases(player.rule), ""
    try:
        if player.misses and not player.stopped_early:
            other_rule = other_rule_passed(cases, player.moves, partial(_run, cases, session.ask))
        said = explain_program(session, player, session.has_a_prompt(), other_rule)
    except KeyboardInterrupt:  # no code of theirs runs in this process, so it is a real one
        raise Interrupted from None
    return replace(said, parts=(*said.parts, *note_on_pdf_pages(session.built.program)))
