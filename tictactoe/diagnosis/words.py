"""The findings from a reader's own code, in words."""

from collections.abc import Iterable
from dataclasses import replace

from tictactoe.calls.error_details import ErrorDetails
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.reach import name_of
from tictactoe.calls.runner import Runner
from tictactoe.calls.tracer import RecordedCall
from tictactoe.diagnosis.error_words import explain_error, quoted
from tictactoe.diagnosis.failed_call import FailedCall
from tictactoe.diagnosis.findings import Findings
from tictactoe.diagnosis.misreadings import Kind
from tictactoe.display.panel import Exhibit, Part, code, folded
from tictactoe.notation.cells import listed

MISREADINGS = {
    Kind.OR_WITHOUT_A_TEST: (
        "Here `{subject}` stands alone, and is compared with nothing. "
        "Each side of an or, and of an and, needs its own test."
    ),
    Kind.KEEPS_APPEND: (
        "A list's .{subject} changes the list itself and gives back None, so this line stores None."
    ),
    Kind.RETURNS_PRINT: "print gives back None, so that is what this line returns.",
    Kind.NO_RETURN: "`{subject}` has no return with a value, so this line gets None from it.",
    Kind.ONE_ROUND: (
        "This return is inside the loop, and the loop cannot get past it, "
        "so the loop ends on its first round."
    ),
    Kind.COMPARES_TO_SET: "== only compares, so this line changes nothing. One = stores.",
}
MOST_TESTS = 3


def call_text(name: str, inputs: Iterable[object]) -> str:
    return f"{name}({', '.join(map(repr, inputs))})"


def recorded_call_text(call: RecordedCall) -> str:
    return f"{call.name}({', '.join(given.text for given in call.inputs.values())})"


def lines_exhibit(lines: Iterable[CodeLine]) -> Exhibit:
    return code("\n".join(map(quoted, lines)))


def error_parts(error: ErrorDetails) -> list[Part]:
    return [explain_error(error), *([lines_exhibit(error.lines)] if error.lines else [])]


def answer_parts(findings: Findings) -> list[Part]:
    if not findings.answered_by:
        return []
    return ["That answer came from:", lines_exhibit(findings.answered_by)]


def cause_parts(findings: Findings, folds_suspects: bool) -> list[Part]:
    """Where the slip is. If finding it is the exercise, that is folded away."""
    parts: list[Part] = []
    for found in findings.misreadings:
        parts.append(MISREADINGS[found.kind].format(subject=found.subject))
        parts.append(lines_exhibit([found.line]))
    parts += _state_parts(findings) + _never_true_parts(findings)
    named = [found.line for found in findings.misreadings]
    if lines := [line for line in findings.suspects if line not in named]:
        which = "this line" if len(lines) == 1 else "any one of these lines"
        parts.append(
            f"Look closely at {which}. With one small change there, a copy of your code "
            "was right on everything that I tried again."
        )
        parts.append(lines_exhibit(lines))
    return [folded("Stuck? See where to look", parts)] if folds_suspects and parts else parts


def _state_parts(findings: Findings) -> list[Part]:
    if not findings.changed or findings.suspects:
        return []
    names = listed([f"`{name}`" for name in findings.changed[:3]], "and")
    return [
        f"Its calls change {names}, which no call makes afresh. "
        "So each call starts with what the earlier ones left there.",
        "With nothing left from earlier calls, this call goes differently."
        * findings.depends_on_earlier_calls,
    ]


def _never_true_parts(findings: Findings) -> list[Part]:
    tests = findings.never_true
    if not tests:
        return []
    which = "This test was" if len(tests) == 1 else f"These {len(tests)} tests were"
    shown = [quoted(replace(test.line, text=test.text)) for test in tests[:MOST_TESTS]]
    first = tests[0]
    seen = f"In the call above, `{first.subject}` was {first.value} the first time. "
    return [
        f"{which} never true, in all {findings.cases:,} cases tried:",
        code("\n".join(shown + ["..."] * (len(tests) > MOST_TESTS))),
        f"{seen if first.subject else ''}A test that is never true may be a slip, or not needed.",
    ]


def watching_parts(check: str) -> list[Part]:
    cell = code(f"from tictactoe.views import trace\ntrace({check})")
    return ["To watch that call line by line, run this in a new cell:", cell]


def chance_in(runner: Runner) -> str:
    """What a pass means, for a function that draws random numbers."""
    sample = "It draws random numbers, and I tried only a sample of their outcomes."
    return sample if runner.has_drawn else ""


def chance_parts(failed: FailedCall) -> list[Part]:
    """How the reader can make a call fail again, where chance had a hand in it."""
    runner, reply = failed.runner, failed.reply
    if reply.seed is None:
        return []
    seeding, name = runner.generators.seeding_code(reply.seed), name_of(runner.function)
    if not (seeding and name):
        return ["It drew random numbers, so another try may go differently."]
    call = call_text(name, reply.case.inputs)
    return ["It drew random numbers. These lines draw the same again:", code(f"{seeding}\n{call}")]
