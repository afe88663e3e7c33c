"""Turn a reader's functions into a program that runs without Jupyter."""

import inspect
from collections.abc import Callable
from itertools import count
from pathlib import Path

from tictactoe.notation.errors import InputError, brief


def save_program(filename: str, *functions: Callable[..., object]) -> None:
    """Write the functions to a file, followed by a call to the last one.

    A file that holds anything else is left alone, and the program gets a numbered name.
    """
    try:
        sources = [inspect.getsource(function).rstrip() for function in functions]
        text = "\n\n\n".join([*sources, f"{functions[-1].__name__}()\n"])
    except (TypeError, OSError, IndexError):
        raise InputError(
            "After the file's name, list your functions without brackets, like "
            'save_program("my_player.py", choose, main).'
        ) from None

    wanted = path = Path(filename)
    try:
        for number in count(2):
            if not path.exists() or path.read_text(encoding="utf-8", errors="replace") == text:
                break
            path = wanted.with_stem(f"{wanted.stem}_{number}")
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"I cannot write {brief(filename)}: {error.strerror}.") from None
    if path != wanted:
        print(f"{wanted} holds a different version, so I left it alone.")
    print(f"Saved {len(text.splitlines())} lines in {path}")
