"""From a handed-in file to the command that runs it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tictactoe.notation.errors import InputError

CPP_ENDINGS = (".cpp", ".cc", ".cxx", ".c++")
COMPILERS = ("c++", "g++", "clang++")
# Built into the program, so that a printf prompt appears at once, as it does in a terminal.
UNBUFFER = "#include <cstdio>\nstatic int done = std::setvbuf(stdout, 0, _IONBF, 0);\n"


@contextmanager
def command_for(program: Path) -> Iterator[list[str]]:
    if not program.is_file():
        raise InputError(f"There is no file {program}: name a program, like my_player.py.")
    if program.suffix.lower() == ".py":
        yield [sys.executable, "-X", "utf8", "-B", "-u", str(program.resolve())]
    elif program.suffix.lower() in CPP_ENDINGS:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            yield [str(_compile(program, Path(folder)))]
    elif os.access(program, os.X_OK):
        yield [str(program.resolve())]
    else:
        raise InputError(f"I cannot run {program}: give a .py file, a .cpp file or an executable.")


def _compile(source: Path, folder: Path) -> Path:
    compiler = next(filter(None, map(shutil.which, COMPILERS)), None)
    if compiler is None:
        raise InputError(
            f"{source.name} needs a C++ compiler, and neither g++ nor clang++ is on your PATH: "
            "install one, or give the program that you have already built."
        )
    built, extra = folder / "program.exe", folder / "unbuffer.cpp"
    extra.write_text(UNBUFFER, encoding="utf-8")
    files = [os.path.join(os.curdir, source.name), str(extra)]  # noqa: PTH118 (keeps the "./")
    try:
        done = subprocess.run(
            [compiler, "-O1", "-w", "-x", "c++", *files, "-o", str(built)],
            cwd=source.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=120,
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"{source.name} was still compiling after two minutes.") from None
    if done.returncode != 0:
        said = done.stderr.decode("utf-8", "replace").splitlines()[:12]
        raise InputError("\n".join([f"{source.name} does not compile. The compiler says:", *said]))
    return built
