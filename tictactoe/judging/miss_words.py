"""Describe one wrong move by a player, in words and with a picture of the board."""

import re
from collections.abc import Callable, Iterable

from tictactoe.board import other
from tictactoe.calls.replies import Reply
from tictactoe.diagnosis.finding_words import error_parts
from tictactoe.display.board_html import board_exhibit
from tictactoe.display.colours import RIGHT, WRONG
from tictactoe.display.panel import Part, code
from tictactoe.judging.misses import Miss
from tictactoe.judging.moves import NEVER_CAME_BACK, MissKind, MoveReply
from tictactoe.notation.cells import EMPTY, LETTERS, MARKS, cell_names, line_name
from tictactoe.notation.text import as_codes
from tictactoe.players.move import forks_after
from tictactoe.search.minimax import best_cell, results_by_cell

KIND_NAMES: dict[MissKind, str] = {
    MissKind.OUT_OF_REACH: "a move outside the top row",
    MissKind.MISSED_WIN: "a missed win",
    MissKind.MISSED_BLOCK: "a missed block",
    MissKind.FORK_ALLOWED: "a fork allowed",
    MissKind.RESULT_GIVEN_AWAY: "a better result given away",
    MissKind.NO_CELL: "no cell",
    MissKind.TAKEN_CELL: "a taken cell",
    MissKind.CHANGED_BOARD: "a changed board",
    MissKind.WRONG_MARK: "the wrong mark",
    MissKind.NO_MOVE: "no move",
    MissKind.NO_NEW_BOARD: "no move shown",
    MissKind.ERROR: "an error",
    MissKind.CRASH: "a crash",
    MissKind.ENDLESS_RECURSION: "endless recursion",
    MissKind.DID_NOT_END: "it did not end",
    MissKind.FLOOD: "endless output",
    MissKind.TOO_BIG: "too much memory",
}


ExplainNoMove = Callable[[MoveReply], list[Part]]  # a function and a program fail in different ways


def why_the_function_failed(reply: MoveReply) -> list[Part]:
    if reply.error:
        return error_parts(reply.error)
    answers = [name for cell in reply.case.right for name in (str(cell), LETTERS[cell])]
    return [reply.complaint, printed_its_answer(reply, answers)]


def printed_its_answer(reply: Reply, answers: Iterable[object]) -> str:
    """Return a hint if a function printed a right answer and returned nothing, or else ""."""
    last_line = _words_in("".join(reply.printed.strip().splitlines()[-1:]))
    endings = [words for answer in answers if (words := _words_in(str(answer)))]
    if reply.result is None and any(last_line[-len(words) :] == words for words in endings):
        return "What it printed ends in a right answer. But printing is not returning."
    return ""


def _words_in(text: str) -> list[str]:
    return re.findall(r"-?\w+", text)


def miss_in_words(miss: Miss) -> str:
    """Return a sentence or two that say what was wrong with a function's move."""
    reply = miss.reply
    if reply.cell is None:
        return reply.complaint
    return f"Allowed here: {cell_names(miss.allowed)}. {_what_it_played(miss, reply.cell)}"


def miss_parts(miss: Miss, introduction: str, explain_no_move: ExplainNoMove) -> list[Part]:
    """Return the feedback on one miss: the board, the allowed moves and what the player did."""
    board, reply = miss.board, miss.reply
    shades = dict.fromkeys(miss.allowed, RIGHT)
    if not miss.allowed:
        allowed = "The top row is full here."
    elif len(miss.allowed) == board.count(EMPTY) > 3:
        allowed, shades = "Any empty cell is allowed here.", {}
    else:
        allowed = f"Allowed here: {cell_names(miss.allowed)}."
    if reply.cell is not None:
        shades[reply.cell] = WRONG
    parts: list[Part] = [
        f"{introduction} ({as_codes(board)}, {MARKS[board.turn]} to move): "
        f"{KIND_NAMES[miss.kind]}.",
        board_exhibit(board, shades),
    ]
    if reply.cell is None:
        if reply.why_no_move not in (MissKind.ERROR, *NEVER_CAME_BACK):
            parts.append(allowed)
        parts += explain_no_move(reply)
    else:
        parts.append(f"{allowed} {_what_it_played(miss, reply.cell)}")
    return parts + printed_parts(reply.printed)


def printed_parts(printed: str) -> list[Part]:
    """Return feedback that shows what a call printed, without its middle if that is long."""
    lines = [line[:100] for line in printed.rstrip().splitlines()]
    if len(lines) > 24:
        lines = [*lines[:12], "...", *lines[-11:]]
    return ["It printed:", code("\n".join(lines))] if lines else []


def _what_it_played(miss: Miss, cell: int) -> str:
    board, me = miss.board, miss.board.turn
    played = f"It played {LETTERS[cell]}"
    match miss.kind:
        case MissKind.OUT_OF_REACH:
            return f"{played}, but the assignment allows only A, B and C."
        case MissKind.MISSED_WIN:
            return f"{played}, when {MARKS[me]} could have completed {line_name(min(miss.lines))}."
        case MissKind.MISSED_BLOCK:
            return f"{played}, which lets {MARKS[other(me)]} complete {line_name(min(miss.lines))}."
        case MissKind.FORK_ALLOWED:
            forks = cell_names(forks_after(board, cell, me))
            return f"{played}. Then {MARKS[other(me)]} plays {forks}, and has two threats at once."
    best, results = best_cell(board, me), results_by_cell(board, me)
    return f"{played} ({results[cell]}), when {LETTERS[best]} was there ({results[best]})."
