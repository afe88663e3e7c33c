"""Mark a program for the assignment."""

from collections.abc import Sequence
from dataclasses import replace

from tictactoe.board import TOP_ROW, Board
from tictactoe.checking.judge import Findings, findings_from, judge
from tictactoe.checking.rules import RULES
from tictactoe.grading.mark import Mark, no_mark
from tictactoe.grading.marking.parts import STRATEGY, Reading, reading_under
from tictactoe.grading.marking.strategy import Score
from tictactoe.grading.pages import part_advice, program_feedback
from tictactoe.notation.cells import X
from tictactoe.programs.reading.manners import manners_of
from tictactoe.programs.review import review_of
from tictactoe.programs.session import ProgramAnswer, Session, program_answers
from tictactoe.programs.words import NO_BOARD_READ, origin_of, program_panel


def mark_program(session: Session) -> Mark:
    if not session.habits.reads_a_board:
        [answer] = session.ask([Board("XX./O../.O.")])
        ending = "It had to be stopped" if answer.run.was_stopped else "It ended"
        return no_mark(f"{NO_BOARD_READ}\n{ending}, after printing this:\n{answer.printed[:1500]}")
    has_a_prompt = session.has_a_prompt()
    findings, reading = _best_reading(session, has_a_prompt)
    panel = program_panel(review_of(session, findings), manners_of(session, findings, has_a_prompt))
    concern = _concern(findings, reading)
    is_an_extension = findings.rule.name != "top-row"
    notes = [f'An extension, marked by the rule "{findings.rule.name}".'] * is_an_extension
    return Mark(
        {part.heading: score.share for part, score in reading.scores.items()},
        {part.heading: part_advice(part, score) for part, score in reading.scores.items()},
        " ".join([*origin_of(session.built.program), *notes, concern]).strip(),
        bool(concern),
        program_feedback(reading.words, panel),
    )


def _best_reading(session: Session, has_a_prompt: bool) -> tuple[Findings, Reading]:
    """One that plays below the top row is an extension, unless that marks it lower."""
    known: dict[Board, ProgramAnswer] = {}

    def ask(boards: Sequence[Board]) -> list[ProgramAnswer]:
        if new := [board for board in boards if board not in known]:
            known.update({answer.board: answer for answer in session.ask(new)})
        return [known[board] for board in boards if board in known]

    def under(name: str) -> tuple[Findings, Reading]:
        findings = judge(RULES[name], (X,), ask)
        in_order = all(drawing.is_in_order for drawing in session.habits.layout.drawings)
        answers = program_answers(findings)
        return findings, reading_under(RULES[name], answers, has_a_prompt, in_order)

    findings, reading = under("top-row")
    if findings.stopped_early or {*reading.moves.values()} <= {*TOP_ROW}:
        return findings, reading
    wider, wider_reading = under("full-board")
    if wider.misses and all(map(RULES["perfect"].accepts, wider.answers)):
        wider = findings_from(RULES["perfect"], (X,), wider.answers)
        scores = wider_reading.scores | dict.fromkeys(STRATEGY, Score(1))
        wider_reading = replace(wider_reading, scores=scores)
    return (wider, wider_reading) if wider_reading.total >= reading.total else (findings, reading)


def _concern(findings: Findings, reading: Reading) -> str:
    if findings.stopped_early:
        return "It had to be stopped so often that not every board was tried."
    if not reading.moves:
        return "No move could be read from what it printed, on any board."
    if reading.is_unclear:
        return "Its words vary too much to tell whether it announces a win or a block."
    return ""
