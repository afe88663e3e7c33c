"""Check a function by what it prints. Spaces at the ends of lines are ignored."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from tictactoe.calls.replies import Reply
from tictactoe.display.panel import Part, code, floated_columns
from tictactoe.exercises.tasks.comparisons import Comparison
from tictactoe.judging.miss_words import printed_parts


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.strip("\n").rstrip().splitlines()]


def _prints_a_right_text(reply: Reply) -> bool:
    return _lines(reply.printed) in [_lines(right) for right in reply.case.right]


def _first_difference(printed: Sequence[str], wanted: Sequence[str]) -> int:
    pairs = enumerate(zip_longest(printed, wanted))
    return next((number for number, (one, two) in pairs if one != two), len(printed))


def _nearest(reply: Reply) -> list[str]:
    return max(map(_lines, reply.case.right), key=partial(_first_difference, _lines(reply.printed)))


def _misprinted_at(reply: Reply) -> int | None:
    """Return the offset of the first wrong character that a call printed, or None."""
    printed, wanted = _lines(reply.printed), _nearest(reply)
    at = _first_difference(printed, wanted)
    if at >= len(printed):
        return None
    text = reply.printed.lstrip("\n")
    above = len(reply.printed) - len(text) + sum(map(len, text.splitlines(keepends=True)[:at]))
    return above + _first_difference(printed[at], "".join(wanted[at : at + 1]))


def _explain_text(reply: Reply) -> list[Part]:
    printed, wanted = _lines(reply.printed), _nearest(reply)
    model: list[Part] = ["One right way to print it is:", code("\n".join(wanted))]
    if len(reply.case.right) == 1:
        model[0] = "It should print:"
    if not printed:
        is_returned = isinstance(reply.result, str) and _lines(reply.result)[:1] == wanted[:1]
        advice = " It returned the text, and this one has to print it." if is_returned else ""
        return [f"It printed nothing.{advice}", *model]
    at = _first_difference(printed, wanted)
    if at >= len(printed):
        difference = f'It stopped before line {at + 1} of the output, "{wanted[at]}".'
    elif at >= len(wanted):
        difference = f'It went on after the end, with "{printed[at][:80]}".'
    else:
        difference = f'Line {at + 1} of its output is "{printed[at][:80]}", and not "{wanted[at]}".'
        if printed[at].lower() == wanted[at].lower():
            difference += " Only the capitals differ."
    return [difference, floated_columns(printed_parts(reply.printed), model)]


RIGHT_TEXT = Comparison(
    _prints_a_right_text,
    _explain_text,
    wants_a_result=False,
    misprinted_at=_misprinted_at,
)
