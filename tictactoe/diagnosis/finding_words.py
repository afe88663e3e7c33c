"""Turn the findings about a reader's code into the sentences and pictures of feedback."""

import ast
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape

from tictactoe.calls.error_details import ErrorDetails
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.reachable import name_in_a_cell
from tictactoe.calls.runner import FunctionRunner
from tictactoe.diagnosis.common_slips import SlipKind
from tictactoe.diagnosis.error_words import explain_error, quoted
from tictactoe.diagnosis.failed_call import FailedCall
from tictactoe.diagnosis.findings import Findings
from tictactoe.diagnosis.recordings.origins import CallEnding
from tictactoe.diagnosis.recordings.small_tree import tree_exhibit
from tictactoe.diagnosis.recordings.values import NamedValue
from tictactoe.display.board_html import board_html
from tictactoe.display.panel import Exhibit, Part, code, folded, parts_html, parts_text
from tictactoe.notation.cells import listed

COMMON_SLIPS = {
    SlipKind.OR_WITHOUT_A_TEST: (
        "Here `{subject}` stands alone, and is compared with nothing. "
        "Each side of an or, and of an and, needs its own test."
    ),
    SlipKind.KEEPS_APPEND: (
        "A list's .{subject} changes the list itself and gives back None, so this line stores None."
    ),
    SlipKind.RETURNS_PRINT: "print gives back None, so that is what this line returns.",
    SlipKind.NO_RETURN: "`{subject}` has no return with a value, so this line gets None from it.",
    SlipKind.ONE_ROUND: (
        "This return is inside the loop, and the loop cannot get past it, "
        "so the loop ends on its first round."
    ),
    SlipKind.COMPARES_TO_SET: "== only compares, so this line changes nothing. One = stores.",
}
INTRODUCTIONS = {
    CallEnding.RETURNED: "That answer came from:",
    CallEnding.RAN_OFF_ITS_END: "`{function}` came to its end without a return, so it gave None.",
    CallEnding.FAILED: "It had been called from:",
    CallEnding.PRINTED: "The first wrong line of output was printed by:",
    CallEnding.CHANGED_AN_INPUT: "The change began here, and was still there when it returned:",
}
COLUMNS = {9: 3, 25: 5, 42: 7}  # by the cells of a board
MOST_TESTS = 3


def call_text(name: str, inputs: Iterable[object]) -> str:
    return f"{name}({', '.join(map(repr, inputs))})"


def lines_exhibit(lines: Iterable[CodeLine]) -> Exhibit:
    return code("\n".join(map(quoted, lines)))


def error_parts(error: ErrorDetails) -> list[Part]:
    return [explain_error(error), *([lines_exhibit(error.lines)] if error.lines else [])]


def with_its_tree(call: list[Part], findings: Findings) -> list[Part]:
    """Add the search's call tree, if there is one, beside the feedback on a call.

    In plain text, the tree comes after it.
    """
    if not findings.tree:
        return call
    shown, tree = [part for part in call if part], tree_exhibit(findings.tree)
    return [Exhibit(parts_text([*shown, tree]), parts_html([tree, *shown]))]


def origin_parts(findings: Findings) -> list[Part]:
    """Return feedback that says where the call went wrong, and what its values were there."""
    origin, parts = findings.origin, list[Part]()
    if origin and (origin.lines or origin.ending is CallEnding.RAN_OFF_ITS_END):
        parts.append(INTRODUCTIONS[origin.ending].format(function=origin.function))
    if origin and origin.lines:
        parts.append(lines_exhibit(origin.lines))
    if origin and findings.values:
        when = {CallEnding.FAILED: "failed", CallEnding.PRINTED: "printed that"}.get(
            origin.ending, "ended"
        )
        parts += [f"When `{origin.function}` {when}:", _values_exhibit(findings.values)]
    return parts


def _values_exhibit(values: Sequence[NamedValue]) -> Exhibit:
    """Lay out named values side by side, with a board drawn in place of its codes."""
    html = []
    for each in values:
        entry = f"<code>{escape(each.text)} = {'' if each.cells else escape(each.value)}</code>"
        if cells := each.cells:
            board = board_html(cells, size=18, names=" " * len(cells), cols=COLUMNS[len(cells)])
            entry += f'<div style="display:inline-block;vertical-align:middle">{board}</div>'
        html.append(f'<div style="display:inline-block;margin:2px 0 2px 16px">{entry}</div>')
    text = "\n".join(f"    {each.text} = {each.value}" for each in values)
    return Exhibit(text, f"<div>{''.join(html)}</div>")


def cause_parts(findings: Findings, folds_suspects: bool) -> list[Part]:
    """Return feedback that says where the slip is, folded away if finding it is the exercise."""
    parts: list[Part] = []
    for found in findings.common_slips:
        parts.append(COMMON_SLIPS[found.kind].format(subject=found.subject))
        parts.append(lines_exhibit([found.line]))
    parts += _state_parts(findings) + _never_true_parts(findings)
    named = [found.line for found in findings.common_slips]
    if lines := [line for line in findings.suspects if line not in named]:
        which = "this line" if len(lines) == 1 else "any one of these lines"
        parts.append(
            f"Look closely at {which}. With one small change there, a copy of your code "
            "was right on everything that I tried again."
        )
        parts.append(lines_exhibit(lines))
    return [folded("Stuck? See where to look", parts)] if folds_suspects and parts else parts


def _state_parts(findings: Findings) -> list[Part]:
    """Return feedback on state that earlier calls left behind, if that caused the failure."""
    if not (left := findings.left_behind):
        return []
    names = listed([f"`{name}`" for name in left.names[:3]], "and") if left.names else ""
    changes = f"Its calls change {names or 'data that outlives them'}"
    if left.is_from_before:
        return [
            f"{changes}, and calls from before this check left something wrong there: a copy "
            "that started without it passed. So restart the kernel and run your cells again."
        ]
    return [
        f"{changes}, so each call starts with what the earlier ones left there. "
        "With nothing left from earlier calls, a copy of your code got this case right."
    ]


def _never_true_parts(findings: Findings) -> list[Part]:
    tests = findings.never_true
    if not tests:
        return []
    which = "This test was" if len(tests) == 1 else f"These {len(tests)} tests were"
    shown = [quoted(replace(test.line, text=test.text)) for test in tests[:MOST_TESTS]]
    if len(tests) > MOST_TESTS:
        shown.append("...")
    first, made = tests[0], "that test" if len(tests) == 1 else "any one of them"
    seen = f"In the call above, `{first.subject}` was {first.value} the first time. "
    return [
        f"{which} never true, in all {findings.cases:,} cases tried:",
        code("\n".join(shown)),
        f"{seen if first.subject else ''}With {made} made true, a copy got this case right.",
    ]


def cell_to_paste(purpose: str, imports: str, call: str) -> list[Part]:
    """Return feedback that offers code for the reader to run in a new cell."""
    return [f"{purpose}, run this in a new cell:", code(f"{imports}\n{call}")]


def watching_parts(imports: str, check: str) -> list[Part]:
    """Return feedback that offers code to step through the failed call with trace()."""
    return cell_to_paste("To watch that call line by line", imports, f"trace({check})")


def cautions_on_a_pass(runner: FunctionRunner) -> list[Part]:
    """Return warnings of what a pass has not tried: other random numbers, or a cold start."""
    parts: list[Part] = []
    if runner.has_drawn:
        parts.append("It draws random numbers, and I tried only a sample of their outcomes.")
    if runner.was_not_tried_cold:
        remembers = "It remembers" if runner.remembered else "It may be that it remembers"
        parts.append(
            f"{remembers} things between calls, and I could not try it without them: "
            "to make sure, restart the kernel, run your cells and check it again."
        )
    return parts


def cold_copy_parts(runner: FunctionRunner) -> list[Part]:
    """Return a notice if the failure came from a cold copy, and not from the function itself.

    The reader's own call may then give another answer.
    """
    if not runner.failed_copy:
        return []
    return [
        "Your function remembers things between calls, so I also tried a copy that starts with "
        "nothing remembered. What follows is that copy's: yours may answer from its memory."
    ]


def chance_parts(failed: FailedCall) -> list[Part]:
    """Return advice on how to repeat a failing call, if it used random numbers."""
    runner, reply = failed.runner, failed.reply
    if reply.seed is None:
        return []
    seeding, name = runner.generators.seeding_code(reply.seed), name_in_a_cell(runner.function)
    if not (seeding and name and _can_be_typed(reply.case.inputs)) or failed.remembered:
        return ["It drew random numbers, so another try may go differently."]
    call = call_text(name, reply.case.inputs)
    return ["It drew random numbers. These lines draw the same again:", code(f"{seeding}\n{call}")]


def _can_be_typed(inputs: object) -> bool:
    with suppress(ValueError, SyntaxError):
        return bool(ast.literal_eval(repr(inputs)) == inputs)
    return False
