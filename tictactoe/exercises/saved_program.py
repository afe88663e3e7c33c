"""Save a reader's functions as a program that runs without Jupyter."""

from collections.abc import Callable
from pathlib import Path

from tictactoe.calls.reachable import reachable_definitions
from tictactoe.diagnosis.error_words import refuse_the_stale
from tictactoe.errors import InputError, brief
from tictactoe.exercises.program_text import program_text
from tictactoe.files import free_name, write_and_keep_the_older, write_whole


def save_program(filename: str, *functions: Callable[..., object], replace: bool = False) -> None:
    """Write the functions to a file, with all that they use and then a call of the last one.

    If the file holds anything else, the program gets a numbered name. With `replace`, it gets the
    name asked for, and the older file is kept under another.
    """
    if (
        not isinstance(filename, str | Path)
        or not functions
        or not all(map(reachable_definitions, functions))
    ):
        raise InputError(
            "After the file's name, list your functions without brackets, like "
            'save_program("my_player.py", choose, main).'
        )
    for function in functions:
        refuse_the_stale(function)
    if not Path(filename).name.strip(". "):
        raise InputError('The program needs a file name, like "my_player.py".')
    text, notes = program_text(functions)
    path = save_text(Path(filename), text, replace)
    print(f"Saved {len(text.splitlines())} lines in {path}", *notes, sep="\n")


def save_text(wanted: Path, text: str, replace: bool = False) -> Path:
    """Write text to a file without losing a different file of that name, and return its path."""

    def holds_it_already(path: Path) -> bool:
        return path.read_text(encoding="utf-8", errors="replace") == text

    try:
        path = free_name(wanted, holds_it_already)
    except OSError as error:
        raise InputError(f"I cannot write {brief(str(wanted))}: {error.strerror}.") from None
    if replace and path != wanted:
        path, older = wanted, write_and_keep_the_older(wanted, text.encode("utf-8"))
        print(f"The older {wanted} is kept as {older}.")
    else:
        write_whole(path, text.encode("utf-8"))
    if path != wanted:
        print(f"{wanted} holds a different version, so I left it alone.")
        print(f"From now on use the name {path} to run, check or hand in this one.")
    return path
