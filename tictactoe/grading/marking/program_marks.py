"""Mark a program for the assignment."""

import re
from collections.abc import Sequence
from functools import partial

from tictactoe.board import TOP_ROW, Board
from tictactoe.checking.player_verdict import PlayerVerdict
from tictactoe.checking.rules import RULES
from tictactoe.checking.stages import explained
from tictactoe.grading.mark import Mark, no_mark
from tictactoe.grading.marking.parts import MarkPart, Reading, reading_under
from tictactoe.grading.pages import program_feedback, working_html
from tictactoe.notation.text import as_codes
from tictactoe.programs.checking import explain_program, judge_program
from tictactoe.programs.reading.sentences import is_unclear
from tictactoe.programs.session import ProgramReply, Session, program_replies
from tictactoe.programs.words import NO_BOARD_READ, origin_of


def mark_program(session: Session) -> Mark:
    if not session.habits.reads_a_board:
        [reply] = session.ask([Board("XX./O../.O.")])
        ending = "had to be stopped" if reply.run.was_stopped else "ended"
        run = f"On {as_codes(reply.board)} it {ending}, after printing this:"
        lacked = re.search(r"ModuleNotFoundError: No module named (.{1,40})", reply.printed)
        cause = f"It imports {lacked[1]}, which is not here." if lacked else NO_BOARD_READ
        return no_mark(f"{cause}\n{run}\n{reply.printed[:1500]}")
    has_a_prompt = session.has_a_prompt()
    player, reading = _best_reading(session, has_a_prompt)
    result = explained(player.verdict, partial(explain_program, session, player, has_a_prompt))
    if result.explanation.is_our_fault:
        raise RuntimeError("some boards were never tried")
    concern, rule = _concern(player, reading), player.rule.name
    notes = origin_of(session.built.program)
    if rule != "top-row":
        notes.append(f'An extension, marked by the rule "{rule}".')
    wrong = {board for score in reading.scores.values() for board in score.wrong}
    return Mark(
        shares={part.heading: score.share for part, score in reading.scores.items()},
        advice={part.heading: working_html(part, reading) for part in MarkPart},
        note=" ".join([*notes, concern]).strip(),
        needs_a_look=bool(concern),
        feedback=program_feedback(reading, result.panel),
        wrong_share=len(wrong) / reading.scores[MarkPart.SENTENCE].boards,
    )


def _best_reading(session: Session, has_a_prompt: bool) -> tuple[PlayerVerdict, Reading]:
    """One that plays below the top row is an extension, unless that marks it lower."""
    known: dict[Board, ProgramReply] = {}

    def ask(boards: Sequence[Board]) -> list[ProgramReply]:
        if new := [board for board in boards if board not in known]:
            known.update({reply.board: reply for reply in session.ask(new)})
        return [known[board] for board in boards if board in known]

    def under(name: str) -> tuple[PlayerVerdict, Reading]:
        player = judge_program(RULES[name], ask)
        return player, reading_under(RULES[name], program_replies(player), has_a_prompt)

    player, reading = under("top-row")
    if player.stopped_early or {*reading.moves.values()} <= {*TOP_ROW}:
        return player, reading
    wider, wider_reading = under("full-board")
    if wider.misses and not wider.stopped_early and (perfect := under("perfect"))[0].verdict.passed:
        wider, wider_reading = perfect
    return (wider, wider_reading) if wider_reading.total >= reading.total else (player, reading)


def _concern(player: PlayerVerdict, reading: Reading) -> str:
    if player.stopped_early:
        return "It had to be stopped so often that not every board was tried."
    if len(reading.moves) < len(reading.replies) / 2:
        few = f"{len(reading.moves):,} of {len(reading.replies):,}"
        return f"I read a single move by X on only {few} boards."
    if is_unclear([said.meaning for said in reading.announcements.values()]):
        return "Its words vary too much to tell whether it announces a win or a block."
    return ""
