"""One wrong reply, in words and a picture."""

import re
from collections.abc import Callable, Iterable

from tictactoe.board import other
from tictactoe.calls.replies import Reply
from tictactoe.checking.misses import Blunder, Miss
from tictactoe.checking.moves import NEVER_CAME_BACK, Fault, MoveReply
from tictactoe.diagnosis.words import error_parts
from tictactoe.display.board_html import board_exhibit
from tictactoe.display.colours import RIGHT, WRONG
from tictactoe.display.panel import Part, code
from tictactoe.notation.cells import EMPTY, LETTERS, MARKS, cell_names, line_name
from tictactoe.notation.text import as_codes
from tictactoe.players.move import forks_after
from tictactoe.search.minimax import best_cell, move_results

KIND_NAMES: dict[Fault | Blunder, str] = {
    Blunder.OUT_OF_REACH: "a move outside the top row",
    Blunder.MISSED_WIN: "a missed win",
    Blunder.MISSED_BLOCK: "a missed block",
    Blunder.FORK_ALLOWED: "a fork allowed",
    Blunder.RESULT_GIVEN_AWAY: "a better result given away",
    Fault.NO_CELL: "no cell",
    Fault.TAKEN_CELL: "a taken cell",
    Fault.CHANGED_BOARD: "a changed board",
    Fault.WRONG_MARK: "the wrong mark",
    Fault.NO_MOVE: "no move",
    Fault.NO_NEW_BOARD: "no move shown",
    Fault.ERROR: "an error",
    Fault.CRASH: "a crash",
    Fault.ENDLESS_RECURSION: "endless recursion",
    Fault.DID_NOT_END: "it did not end",
    Fault.FLOOD: "endless output",
    Fault.TOO_BIG: "too much memory",
}


WhyNoMove = Callable[[MoveReply], list[Part]]  # a function and a program fail in different ways


def why_the_function_failed(reply: MoveReply) -> list[Part]:
    if reply.error:
        return error_parts(reply.error)
    answers = [name for cell in reply.case.right for name in (str(cell), LETTERS[cell])]
    return [reply.complaint, printed_its_answer(reply, answers)]


def printed_its_answer(reply: Reply, answers: Iterable[object]) -> str:
    """Say so, if it returned nothing and its last printed line ends in a right answer."""
    last_line = _words_in("".join(reply.printed.strip().splitlines()[-1:]))
    endings = [words for answer in answers if (words := _words_in(str(answer)))]
    if reply.result is None and any(last_line[-len(words) :] == words for words in endings):
        return "What it printed ends in a right answer. But printing is not returning."
    return ""


def _words_in(text: str) -> list[str]:
    return re.findall(r"-?\w+", text)


def miss_in_words(miss: Miss) -> str:
    """Say in a sentence or two what was wrong with a function's reply."""
    reply = miss.reply
    if reply.cell is None:
        return reply.complaint
    return f"Allowed here: {cell_names(miss.allowed)}. {_what_it_played(miss, reply.cell)}"


def miss_parts(miss: Miss, introduction: str, why_no_move: WhyNoMove) -> list[Part]:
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
        has_come_back = reply.fault not in (Fault.ERROR, *NEVER_CAME_BACK)
        parts += [allowed] * has_come_back + why_no_move(reply)
    else:
        parts.append(f"{allowed} {_what_it_played(miss, reply.cell)}")
    return parts + printed_parts(reply.printed)


def printed_parts(printed: str) -> list[Part]:
    lines = [line[:100] for line in printed.rstrip().splitlines()]
    if len(lines) > 24:
        lines = [*lines[:12], "...", *lines[-11:]]
    return ["It printed:", code("\n".join(lines))] if lines else []


def _what_it_played(miss: Miss, cell: int) -> str:
    board, me = miss.board, miss.board.turn
    played = f"It played {LETTERS[cell]}"
    match miss.kind:
        case Blunder.OUT_OF_REACH:
            return f"{played}, but the assignment allows only A, B and C."
        case Blunder.MISSED_WIN:
            return f"{played}, when {MARKS[me]} could have completed {line_name(min(miss.lines))}."
        case Blunder.MISSED_BLOCK:
            return f"{played}, which lets {MARKS[other(me)]} complete {line_name(min(miss.lines))}."
        case Blunder.FORK_ALLOWED:
            forks = cell_names(forks_after(board, cell, me))
            return f"{played}. Then {MARKS[other(me)]} plays {forks}, and has two threats at once."
    best, results = best_cell(board, me), move_results(board, me)
    return f"{played} ({results[cell]}), when {LETTERS[best]} was there ({results[best]})."
