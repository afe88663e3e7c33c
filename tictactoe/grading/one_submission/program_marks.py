"""Mark a program that was handed in for the assignment."""

import re
from collections.abc import Sequence
from functools import partial

from tictactoe.board import TOP_ROW, Board
from tictactoe.grading.mark import Mark, no_mark
from tictactoe.grading.one_submission.part_scores import MarkPart, ScoredRuns, score_runs
from tictactoe.grading.pages import part_explanation_html, program_feedback
from tictactoe.judging.judged_moves import JudgedMoves
from tictactoe.judging.rules import RULES
from tictactoe.judging.stages import explained
from tictactoe.notation.text import as_codes
from tictactoe.programs.check_program import explain_program, judge_program
from tictactoe.programs.program_words import NO_BOARD_READ, note_on_pdf_pages
from tictactoe.programs.reading.sentences import is_unclear
from tictactoe.programs.session import ProgramReply, Session, program_replies


def mark_program(session: Session) -> Mark:
    if not session.habits.reads_a_board:
        [reply] = session.ask([Board("XX./O../.O.")])
        ending = "had to be stopped" if reply.run.was_stopped else "ended"
        run = f"On {as_codes(reply.board)} it {ending}, after printing this:"
        lacked = re.search(r"ModuleNotFoundError: No module named (.{1,40})", reply.printed)
        cause = f"It imports {lacked[1]}, which is not here." if lacked else NO_BOARD_READ
        return no_mark(f"{cause}\n{run}\n{reply.printed[:1500]}")
    has_a_prompt = session.has_a_prompt()
    player, scored = _scored_by_the_best_rule(session, has_a_prompt)
    verdict = explained(player.judged, partial(explain_program, session, player, has_a_prompt))
    if verdict.explanation.is_our_fault:
        raise RuntimeError("some boards were never tried")
    concern, rule = _concern(player, scored), player.rule.name
    notes = note_on_pdf_pages(session.built.program)
    if rule != "top-row":
        notes.append(f'An extension, marked by the rule "{rule}".')
    wrong = {board for score in scored.scores.values() for board in score.wrong}
    return Mark(
        shares={part.heading: score.share for part, score in scored.scores.items()},
        advice={part.heading: part_explanation_html(part, scored) for part in MarkPart},
        note=" ".join([*notes, concern]).strip(),
        needs_a_look=bool(concern),
        feedback=program_feedback(scored, verdict.panel),
        wrong_share=len(wrong) / scored.scores[MarkPart.SENTENCE].boards,
    )


def _scored_by_the_best_rule(
    session: Session, has_a_prompt: bool
) -> tuple[JudgedMoves, ScoredRuns]:
    """Judge and score a program by the top-row rule, or by a wider one that suits it.

    A program that plays below the top row counts as an extension, unless that lowers its mark.
    """
    known: dict[Board, ProgramReply] = {}

    def ask(boards: Sequence[Board]) -> list[ProgramReply]:
        if new := [board for board in boards if board not in known]:
            known.update({reply.board: reply for reply in session.ask(new)})
        return [known[board] for board in boards if board in known]

    def under(name: str) -> tuple[JudgedMoves, ScoredRuns]:
        player = judge_program(RULES[name], ask)
        return player, score_runs(RULES[name], program_replies(player), has_a_prompt)

    player, scored = under("top-row")
    if player.stopped_early or {*scored.moves.values()} <= {*TOP_ROW}:
        return player, scored
    wider, wider_scored = under("full-board")
    if wider.misses and not wider.stopped_early and (perfect := under("perfect"))[0].judged.passed:
        wider, wider_scored = perfect
    return (wider, wider_scored) if wider_scored.total >= scored.total else (player, scored)


def _concern(player: JudgedMoves, scored: ScoredRuns) -> str:
    """Return a reason why the teacher should look at this program's mark, or ""."""
    if player.stopped_early:
        return "It had to be stopped so often that not every board was tried."
    if len(scored.moves) < len(scored.replies) / 2:
        few = f"{len(scored.moves):,} of {len(scored.replies):,}"
        return f"I read a single move by X on only {few} boards."
    if is_unclear([said.meaning for said in scored.announcements.values()]):
        return "Its words vary too much to tell whether it announces a win or a block."
    return ""
