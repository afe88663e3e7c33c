"""What stopped a reader's code, in plain words."""

import re

from tictactoe.calls.guard import Outcome
from tictactoe.calls.own_code import CodeLine
from tictactoe.calls.source import TOP_LEVEL
from tictactoe.calls.stops import EndlessLoop, TooSlow, WantsInput
from tictactoe.errors import InputError
from tictactoe.players.move import NoMove

# What Python says, and what it means. \1 stands for the word that Python named.
MEANINGS = {
    r"local variable '(\w+)'": (
        r"\1 has no value yet when this line runs. If it is set only inside an if or a loop, "
        "give it a value before that."
    ),
    r"name '(\w+)' is not defined": (
        r"Python knows nothing called \1. Check its spelling and capitals, put quotes round it "
        "if it is text, or run the cell that defines it. If it comes from another notebook, "
        "write it again in this one."
    ),
    r"'NoneType' object|'NoneType' and|and 'NoneType'|not NoneType|type 'NoneType'": (
        "Something on this line is None. That is what comes from a function that ends without "
        "a return, and from print and .append."
    ),
    r"'(builtin_function_or_method|function|method)' object is not subscriptable": (
        "Square brackets follow a function here. A call needs round ones, like board.count(EMPTY)."
    ),
    r"'function'|\"function\"": (
        "A function is used here where its answer was wanted. To call it, add brackets and inputs."
    ),
    r"'(int|float|bool)' object is not subscriptable": (
        "Square brackets follow a single number here, and only a list or a string has indexes."
    ),
    r"'(int|float|bool)' object is not iterable|non-iterable int|argument of type 'int'": (
        "One number stands where several values are wanted. To count, loop over range(...)."
    ),
    r"'(\w+)' object is not callable": (
        "Round brackets follow something that is not a function. An index needs square ones, "
        "and a variable must not take a function's name."
    ),
    r"(list|string|tuple)( assignment)? index out of range": (
        "An index is past the end. Nine values have the indexes 0 to 8, and an empty list has none."
    ),
    r"indices must be integers": "What is in the square brackets must be a whole number.",
    r"is not in list|not in (list|tuple)": ".index fails when the value is not in the list.",
    r"(max|min)\(\) (arg is an empty|iterable argument is empty)": (
        r"The list is empty, so \1 has nothing to choose from."
    ),
    r"(\w+)\(\) (missing \d+ required|takes .* given)": (
        r"The call does not give \1 as many inputs as its def line names."
    ),
    r"values to unpack": "There must be as many names left of the = as there are values.",
    r"unhashable type: 'list'": "A list cannot be a dictionary's key. Use tuple(board).",
    r"'(tuple|str|Board)' object does not support item assignment": (
        "This cannot be changed. list(...) makes a copy that can."
    ),
    r"'(str' and 'int|int' and 'str)'|concatenate str": (
        'Text and a number are mixed here. "1" is not 1, and int("1") turns one into the other.'
    ),
    r"invalid literal for int": "int needs text that holds one whole number and nothing else.",
    r"'(\w+)' object has no attribute '(\w+)'": r"This \1 has nothing called .\2.",
    r"division( or modulo)? by zero|modulo by zero": "It divides by 0.",
}


def explain_error(error: BaseException) -> str:
    if isinstance(error, EndlessLoop):
        return (
            "It was stopped, because it seems to be in an endless loop. "
            "What would have to happen for the loop to end, and can that happen here?"
        )
    if isinstance(error, TooSlow):
        return (
            f"It was too slow, and was stopped after {error.seconds:.0f} seconds. "
            "Does it do far more work than it needs, or go round without getting anywhere?"
        )
    if isinstance(error, RecursionError):
        return (
            "It calls itself without end (RecursionError). A recursive function needs a case "
            "that stops, and each call must come closer to that case."
        )
    if isinstance(error, SystemExit):
        return "It called exit(), which ends a whole program. Use return to leave a function."
    if isinstance(error, WantsInput):
        return "It called input(), but nobody is typing: it has to work from what it is given."
    message = _message(error)
    if isinstance(error, InputError | NoMove):
        return message
    said = f"{type(error).__name__}: {message[:300]}" if message else type(error).__name__
    return f"It stopped with an error. {said.rstrip('.')}. {_meaning(error, message)}".strip()


def _message(error: BaseException) -> str:
    try:
        return re.sub(r" at 0x[0-9a-fA-F]+", "", str(error))
    except Exception:  # its own __str__ is broken
        return ""


def _meaning(error: BaseException, message: str) -> str:
    if isinstance(error, KeyError):
        return "The dictionary has no such key."
    for pattern, meaning in MEANINGS.items():
        if found := re.search(pattern, message):
            return found.expand(meaning)
    return ""


def error_with_line(outcome: Outcome) -> str:
    assert outcome.error is not None
    where = f"\n{quoted(outcome.line)}" if outcome.line else ""
    return explain_error(outcome.error) + where


def quoted(line: CodeLine) -> str:
    where = "outside the functions" if line.function == TOP_LEVEL else f"in {line.function}"
    return f"Line {line.number}, {where}" + (f": {line.text[:200]}" if line.text else "")


def did_not_run(name: str) -> str:
    return (
        f"The cell that defines {name} did not run: it stopped with an error, so Python still "
        f"has the older {name}. Mend that error first, and then run that cell and this one."
    )
