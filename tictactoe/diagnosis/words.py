"""The evidence from a reader's own code, in words."""

from collections.abc import Iterable

from tictactoe.board import Board
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.tracer import Invocation
from tictactoe.diagnosis.error_words import quoted
from tictactoe.diagnosis.evidence import Evidence
from tictactoe.diagnosis.misreadings import Misreading
from tictactoe.diagnosis.wrong_calls import View, WrongCall
from tictactoe.display.board_html import board_exhibit
from tictactoe.display.panel import Exhibit, Part, code, folded
from tictactoe.notation.cells import MARKS

MISREADINGS = {
    Misreading.OR_WITHOUT_A_TEST: (
        "Here {subject} stands alone, and is compared with nothing. "
        "Each side of an or, and of an and, needs its own test."
    ),
    Misreading.KEEPS_APPEND: (
        ".{subject} changes the list itself and gives back None, so this line stores None."
    ),
    Misreading.RETURNS_PRINT: "print gives back None, so that is what this line returns.",
    Misreading.PRINTS_ITS_ANSWER: (
        "{subject} printed and returned nothing. Use return, not print, to hand back an answer."
    ),
    Misreading.NO_RETURN: "{subject} has no return with a value, so this line gets None from it.",
    Misreading.CODES_ARE_TEXT: (
        "This line hands {subject} the codes as text, such as '1', and it compares them with "
        "numbers. '1' is not 1, and int turns one into the other."
    ),
    Misreading.ONE_ROUND: (
        "This return is inside the loop, and the loop cannot get past it, "
        "so the loop ends on its first round."
    ),
    Misreading.COMPARES_TO_SET: "== only compares, so this line changes nothing. One = stores.",
    Misreading.ZERO_IS_FALSE: (
        "{subject} was 0 here, the index of A, and in a test 0 counts as false, just as None does."
    ),
    Misreading.INDEX_PAST_EIGHT: "There is a 9 here, and a board's indexes stop at 8.",
    Misreading.ANOTHER_KIND_OF_BOARD: (
        "This line expects another kind of board. A player here is given one list of nine codes "
        "(0 empty, 1 X, 2 O), and returns a letter or an index 0-8. To get three rows of marks, "
        'use [[" XO"[code] for code in board[at:at + 3]] for at in (0, 3, 6)], '
        "and return 3 * row + column."
    ),
}
VIEWS = {
    View.X: "X's side",
    View.O: "O's side",
    View.MOVER: "the side to move",
    View.LAST_MOVER: "the side that has just moved",
}


def call_text(name: str, inputs: Iterable[object]) -> str:
    return f"{name}({', '.join(map(repr, inputs))})"


def lines_exhibit(lines: Iterable[CodeLine]) -> Exhibit:
    return code("\n".join(map(quoted, lines)))


def answer_parts(evidence: Evidence) -> list[Part]:
    if not evidence.answered_by:
        return []
    return ["That answer came from:", lines_exhibit(evidence.answered_by)]


def cause_parts(evidence: Evidence, is_hunt: bool) -> list[Part]:
    """Where the slip is. If finding it is the exercise, that is folded away."""
    parts: list[Part] = []
    for sighting in evidence.misreadings:
        parts.append(MISREADINGS[sighting.kind].format(subject=sighting.subject))
        parts.append(lines_exhibit([sighting.line]))
    named = [sighting.line for sighting in evidence.misreadings]
    if lines := [line for line in evidence.suspects if line not in named]:
        which = "this line" if len(lines) == 1 else "any one of these lines"
        parts.append(
            f"Look closely at {which}. With one small change there, a copy of your code "
            "was right on everything that I tried again."
        )
        parts.append(lines_exhibit(lines))
    if evidence.wrong_call:
        parts += wrong_call_parts(evidence.wrong_call)
    if is_hunt and parts:
        parts = [folded("Stuck? See where to look", parts)]
    if evidence.name:
        parts.append("To watch that call line by line, run this in a new cell:")
        inputs = ", ".join([evidence.name, *map(repr, evidence.inputs)])
        parts.append(code(f"from tictactoe.views import trace\ntrace({inputs})"))
    return parts


def wrong_call_parts(wrong: WrongCall) -> list[Part]:
    assert wrong.call.board
    return [wrong_call_sentence(wrong), board_exhibit(wrong.call.board)]


def wrong_call_sentence(wrong: WrongCall) -> str:
    call, mover = wrong.call, MARKS[wrong.mover]
    made = invocation_text(call)
    if wrong.moves_twice:
        return f"In its search {mover} moves twice in a row: just before {made}, and inside it."
    assert call.result and call.board
    if Board(call.board).is_over:
        truth = {1: "X has won", 0: "the game is a draw", -1: "O has won"}[wrong.value]
    else:
        ending = {1: "X wins", 0: "it is a draw", -1: "O wins"}[wrong.value]
        truth = f"with {mover} to move and best play, {ending}"
    view = f" (I read its values as seen from {VIEWS[wrong.view]}.)" if wrong.view else ""
    return (
        f"The smallest board on which a call went wrong: {made} returned {call.result.text}, "
        f"but {truth}.{view}"
    )


def invocation_text(call: Invocation) -> str:
    return f"{call.name}({', '.join(given.text for given in call.inputs.values())})"
