"""Explain an error in a reader's code in words that a beginner can follow."""

import ast
import re

from tictactoe.calls.error_details import ErrorDetails, Operand
from tictactoe.calls.guard.limits import DidNotEnd, TooBig
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.source import TOP_LEVEL
from tictactoe.calls.stale_definitions import stale_name
from tictactoe.calls.stand_ins import WantsInput
from tictactoe.errors import InputError, brief
from tictactoe.notation.cells import listed
from tictactoe.plain_data import is_code
from tictactoe.players.move import NoMove

# What Python says, and what it means. \1 stands for the word that Python named.
MEANINGS = {
    r"name '(\w+)' is not defined": (
        r"Python knows nothing called `\1` here. It knows a name only once a line of this "
        "notebook or file has defined it, with the same spelling and capitals."
    ),
    r"'(builtin_function_or_method|function|method)' object is not subscriptable": (
        "Square brackets follow a function here. A call needs round ones, like board.count(EMPTY)."
    ),
    r"'(int|float|bool)' object is not subscriptable": (
        "Square brackets follow a single number here, and only a list or a string has indexes."
    ),
    r"'(int|float|bool)' object is not iterable|non-iterable int|argument of type 'int'": (
        "One number stands where several values are wanted."
    ),
    r"'(\w+)' object is not callable": ("Round brackets follow something that is not a function."),
    r"indices must be integers": "What is in the square brackets must be a whole number.",
    r"is not in list|index\(x\): x not in": ".index fails when the value is not in the list.",
    r"(\w+)\(\) (missing \d+ required|takes .* given)": (
        r"The call does not give \1 as many inputs as it takes."
    ),
    r"values to unpack": "There must be as many names to set as there are values.",
    r"unhashable type: 'list'": "A list cannot be a key, or be in a set. tuple(...) of it can.",
    r"'(tuple|str|Board)' object does not support item assignment": (
        "This cannot be changed. list(...) makes a copy that can."
    ),
    r"'(str' and 'int|int' and 'str)'|concatenate str \(not .int": (
        "Text and a number do not mix. str(...) makes text of a number, and int(...) the reverse."
    ),
    r"invalid literal for int": "int needs text that holds one whole number and nothing else.",
}


def explain_error(error: ErrorDetails) -> str:
    where = " It was still in this loop:" if error.lines else ""
    if error.is_a(DidNotEnd):
        limit = error.message or "time"
        return f"It did not end in the {limit} that it had, so it was stopped.{where}"
    if error.is_a(TooBig):
        return f"It was filling the computer's memory, so it was stopped.{where}"
    if error.is_a(MemoryError):
        return "It asked for more memory than the computer has."
    if error.is_a(RecursionError):
        repeats = f": {error.repeated_call} comes again and again" if error.repeated_call else ""
        return f"It calls itself without end, or too deeply{repeats}."
    if error.is_a(SystemExit):
        return "It called exit(), which ends a whole program. Use return to leave a function."
    if error.is_a(WantsInput):
        return "It called input(), but nobody is typing: it has to work from what it is given."
    if error.is_a(InputError, NoMove):
        return error.message or f"It raised {error.name}, and gave no reason."
    said = f"{error.name}: {error.message[:300]}" if error.message else error.name
    sentences = [
        f"It stopped with an error. {said.rstrip('.')}.",
        _its_values(error),
        f"That name is local to `{error.local_to}`, so no other function can see it. "
        "Hand it on as an input."
        if error.local_to
        else _meaning(error),
    ]
    return " ".join(filter(None, sentences))


def _its_values(error: ErrorDetails) -> str:
    """Return a sentence on the values in the operation that failed, or ""."""
    match error.operands:
        case [Operand(text, list() | tuple() | str() as held), Operand(_, int(index))] if (
            error.is_a(IndexError) and error.operation is ast.Subscript
        ):
            if not held:
                return f"`{text}` is empty, so it has no index {brief(index)}."
            count = "1 value" if len(held) == 1 else f"{len(held):,} values"
            return (
                f"`{text}` has {count}, so its last index is {len(held) - 1}, not {brief(index)}."
            )
        case [Operand(name, outside), *_] if (
            error.is_a(UnboundLocalError) and f"'{name}'" in error.message
        ):
            hidden = "the function" if is_code(outside) else "the outer variable"
            return (
                f"This function sets `{name}`, so in here that is a variable of its own, "
                f"which hides {hidden} of the same name."
            )
    if error.is_a(UnboundLocalError):
        return "No line has set that variable yet, on the way that this call took."
    are_text = any(isinstance(operand.value, str) for operand in error.operands)
    facts = [
        f"`{operand.text}` is {_in_words(operand)}"
        for operand in error.operands
        if not is_code(operand.value) and (are_text or operand.text != brief(operand.value))
    ]
    return f"Here {listed(list(dict.fromkeys(facts))[:3], 'and')}." if facts else ""


def _in_words(operand: Operand) -> str:
    value = operand.value
    if operand.text == brief(value):  # the reader can see what it is
        return "text" if isinstance(value, str) else f"of the type {type(value).__name__}"
    if isinstance(value, list | tuple | dict | set) and not value:
        return "empty"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"the number {brief(value)}"
    return f"the text {brief(value)}" if isinstance(value, str) else brief(value)


def _meaning(error: ErrorDetails) -> str:
    for pattern, meaning in MEANINGS.items() if error.is_pythons_own else ():
        if found := re.search(pattern, error.message):
            return found.expand(meaning)
    return ""


def error_with_line(error: ErrorDetails) -> str:
    return "\n".join([explain_error(error), *map(quoted, error.lines)])


def quoted(line: CodeLine) -> str:
    """Return a line of code as feedback quotes it, after its number and its function."""
    where = "outside the functions" if line.function == TOP_LEVEL else f"in {line.function}"
    return f"Line {line.number}, {where}" + (f": {line.text[:200]}" if line.text else "")


def refuse_the_stale(function: object) -> None:
    """Raise InputError if the function, or something it uses, is left from before a failed cell."""
    if name := stale_name(function):
        raise InputError(did_not_run(name))


def did_not_run(name: str) -> str:
    """Return the message for a name whose newest cell stopped with an error."""
    return (
        f"The cell that defines {name} did not run: it stopped with an error, so Python still "
        f"has the older {name}. Mend that error first, and then run that cell and this one."
    )
