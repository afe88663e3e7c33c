"""Detect a stale definition: one that is still in force because a newer cell failed to run."""

import io
import keyword
import tokenize
from contextlib import suppress
from traceback import walk_tb
from typing import Any

from tictactoe.calls.reachable import own_functions, values_used
from tictactoe.calls.source import names_set_by, parsed, text_of
from tictactoe.host import notebook_shell

_before: dict[str, object] = {}  # what the running cell means to define, and what is there now
_left_over: dict[str, object] = {}


def watch_cells() -> None:
    """Register IPython hooks that record which cells fail. Outside a notebook, do nothing."""
    shell = notebook_shell()
    if shell and _after_cell not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("pre_run_cell", _before_cell)
        shell.events.register("post_run_cell", _after_cell)


def stale_name(answer: object) -> str:
    """Return the name of a stale function or value that this answer uses, or "".

    A name is stale if the latest cell that defines it failed before it got that far.
    """
    in_use = [answer, *own_functions(answer)]
    data_names = {name for function in own_functions(answer) for name in values_used(function)}
    functions_first = sorted(_left_over.items(), key=lambda pair: not callable(pair[1]))
    for name, old in functions_first:
        is_still_set = name in notebook_shell().user_ns and notebook_shell().user_ns[name] is old
        if is_still_set and (name in data_names or any(old is thing for thing in in_use)):
            return name
    return ""


def _before_cell(cell: Any) -> None:
    variables = notebook_shell().user_ns
    names = names_set_in(cell.raw_cell or "")
    _before.clear()
    _before.update({name: variables[name] for name in names if name in variables})


def _after_cell(result: Any) -> None:
    unreached = [] if result is None or result.success else _names_not_reached(result)
    for name, old in _before.items():
        _left_over.pop(name, None)
        if name in unreached and notebook_shell().user_ns.get(name) is old:
            _left_over[name] = old


def _names_not_reached(result: Any) -> list[str]:
    """Return the names that a failed cell would have set, had it not stopped first."""
    if result.error_before_exec:
        return list(_before)
    for frame, line in walk_tb(result.error_in_exec.__traceback__):
        if frame.f_globals is notebook_shell().user_global_ns:
            steps = parsed(text_of(frame.f_code)).body
            ran = [step for step in steps if (step.end_lineno or 0) < line]
            names_set = [name for step in ran for name in names_set_by(step)]
            return [name for name in _before if name not in names_set]
    return []


def names_set_in(cell: str) -> list[str]:
    """Return the names that a cell defines, or seems meant to if it has a syntax error."""
    if statements := parsed(cell).body:
        return [name for statement in statements for name in names_set_by(statement)]
    return [name for line in cell.splitlines() for name in _meant_by(line)]


def _meant_by(line: str) -> list[str]:
    """Return the name that a line seems meant to define, in a cell that has a syntax error."""
    words = []
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(line.strip()).readline):
            words += [token.string] if token.type in (tokenize.NAME, tokenize.OP) else []
    match words:
        case ["def", name, *_]:
            return [name]
        case [first, *_] if keyword.iskeyword(first) or line[0].isspace():
            return []
        case [name, "=", *_] | [name, "(", *_, ":"] | [_, name, "(", *_, ":"]:  # a misspelt def
            return [name]
    return []
