"""The evidence from a reader's own code, in words."""

from collections.abc import Iterable
from dataclasses import replace

from tictactoe.calls.asking.examiner import Examiner
from tictactoe.calls.guard import Outcome
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.tracer import Invocation
from tictactoe.diagnosis.error_words import explain_error, quoted
from tictactoe.diagnosis.evidence import Evidence
from tictactoe.diagnosis.misreadings import Misreading
from tictactoe.display.panel import Exhibit, Part, code, folded
from tictactoe.notation.cells import listed

MISREADINGS = {
    Misreading.OR_WITHOUT_A_TEST: (
        "Here `{subject}` stands alone, and is compared with nothing. "
        "Each side of an or, and of an and, needs its own test."
    ),
    Misreading.KEEPS_APPEND: (
        "A list's .{subject} changes the list itself and gives back None, so this line stores None."
    ),
    Misreading.RETURNS_PRINT: "print gives back None, so that is what this line returns.",
    Misreading.NO_RETURN: "`{subject}` has no return with a value, so this line gets None from it.",
    Misreading.ONE_ROUND: (
        "This return is inside the loop, and the loop cannot get past it, "
        "so the loop ends on its first round."
    ),
    Misreading.COMPARES_TO_SET: "== only compares, so this line changes nothing. One = stores.",
}
MOST_TESTS = 3


def call_text(name: str, inputs: Iterable[object]) -> str:
    return f"{name}({', '.join(map(repr, inputs))})"


def invocation_text(call: Invocation) -> str:
    return f"{call.name}({', '.join(given.text for given in call.inputs.values())})"


def lines_exhibit(lines: Iterable[CodeLine]) -> Exhibit:
    return code("\n".join(map(quoted, lines)))


def error_parts(outcome: Outcome) -> list[Part]:
    return [explain_error(outcome), *([lines_exhibit(outcome.lines)] if outcome.lines else [])]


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
    parts += _state_parts(evidence) + _never_true_parts(evidence)
    named = [sighting.line for sighting in evidence.misreadings]
    if lines := [line for line in evidence.suspects if line not in named]:
        which = "this line" if len(lines) == 1 else "any one of these lines"
        parts.append(
            f"Look closely at {which}. With one small change there, a copy of your code "
            "was right on everything that I tried again."
        )
        parts.append(lines_exhibit(lines))
    return [folded("Stuck? See where to look", parts)] if is_hunt and parts else parts


def _state_parts(evidence: Evidence) -> list[Part]:
    if not evidence.changed or evidence.suspects:
        return []
    names = listed([f"`{name}`" for name in evidence.changed[:3]], "and")
    parts: list[Part] = [
        f"Its calls change {names}, which no call makes afresh. "
        "So each call starts with what the earlier ones left there."
    ]
    if evidence.depends_on_earlier_calls:
        parts.append("With nothing left from earlier calls, this call goes differently.")
    return parts


def _never_true_parts(evidence: Evidence) -> list[Part]:
    tests = evidence.never_true
    if not tests:
        return []
    which = "This test was" if len(tests) == 1 else f"These {len(tests)} tests were"
    shown = [quoted(replace(test.line, text=test.text)) for test in tests[:MOST_TESTS]]
    first = tests[0]
    seen = f"In the call above, `{first.subject}` was {first.value} the first time. "
    return [
        f"{which} never true, in all {evidence.cases:,} cases tried:",
        code("\n".join(shown + ["..."] * (len(tests) > MOST_TESTS))),
        f"{seen if first.subject else ''}A test that is never true may be a slip, or not needed.",
    ]


def watching_parts(check: str) -> list[Part]:
    cell = code(f"from tictactoe.views import trace\ntrace({check})")
    return ["To watch that call line by line, run this in a new cell:", cell]


def chance_in(examiner: Examiner) -> str:
    """What a pass means, for a function that draws random numbers."""
    if examiner.has_sampled:
        return "It draws random numbers, and I tried only a sample of their outcomes."
    return "It draws random numbers, and I followed every outcome." if examiner.has_drawn else ""
