"""Save a reader's functions as a program that runs without Jupyter."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from tictactoe.checking.words.errors import did_not_run
from tictactoe.exercises.program_text import program_text
from tictactoe.notation.errors import InputError, brief
from tictactoe.running.files import set_aside
from tictactoe.running.notebook_cells import stale_name
from tictactoe.running.source import definitions


def save_program(filename: str, *functions: Callable[..., object], replace: bool = False) -> None:
    """Write the functions, with all that they use, followed by a call to the last one.

    If the file holds anything else, the program gets a numbered name. With `replace`, it gets the
    name asked for, and the older file is kept under another.
    """
    if (
        not isinstance(filename, str | Path)
        or not functions
        or not all(map(definitions, functions))
    ):
        raise InputError(
            "After the file's name, list your functions without brackets, like "
            'save_program("my_player.py", choose, main).'
        )
    for function in functions:
        if stale := stale_name(function):
            raise InputError(did_not_run(stale))
    text, notes = program_text(functions)
    wanted = path = Path(filename)
    try:
        if replace and _holds_something_else(path, text):
            print(f"The older {wanted} is kept as {set_aside(wanted)}.")
        for number in count(2):
            if not _holds_something_else(path, text):
                break
            path = wanted.with_stem(f"{wanted.stem}_{number}")
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"I cannot write {brief(str(filename))}: {error.strerror}.") from None
    if path != wanted:
        print(f"{wanted} holds a different version, so I left it alone.")
        print(f"From now on use the name {path} to run, check or hand in this one.")
    print(f"Saved {len(text.splitlines())} lines in {path}", *notes, sep="\n")


def _holds_something_else(path: Path, text: str) -> bool:
    return path.exists() and path.read_text(encoding="utf-8", errors="replace") != text
