"""Compile a C++ program, or prepare a Python one, so that it can be run."""

import os
import re
import shutil
import subprocess
import sys
import warnings
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tictactoe.errors import InputError
from tictactoe.host import refuse_in_a_browser
from tictactoe.programs.find_program import CPP_ENDINGS, Language, Program, code_in, files_used_by
from tictactoe.programs.running.runs import CannotStart, Launch, Limits, Run, RunEnding
from tictactoe.programs.running.sandbox import Sandbox
from tictactoe.programs.shared_process import can_share_a_process
from tictactoe.programs.windows_headers import AROUND_A_VOID_MAIN, HEADERS, PRELUDE

COMPILERS = ("c++", "g++", "clang++")
# The first that builds is used. A variable called `empty` or `size` can need the older one.
STANDARDS = ("-std=gnu++17", "-std=gnu++11", "-std=gnu++20")
BUILD_SECONDS = 60
BUILD_LIMITS = Limits(memory=3_000_000_000, file_size=200_000_000)
# Built into the program, so that what it prints appears when it would in a terminal.
AS_IN_A_TERMINAL = """#include <cstdio>
#ifdef __GLIBC__
static int done = std::setvbuf(stdout, 0, _IOLBF, 4096) + std::setvbuf(stdin, 0, _IOLBF, 4096);
#else
static int done = std::setvbuf(stdout, 0, _IONBF, 0);
#endif
"""


class DoesNotBuild(InputError):
    """Raised for a program with a syntax error or a compiler error."""


@dataclass(frozen=True)
class Built:
    """A program that is ready to run, with how to start it and the compiler's warnings."""

    program: Program
    launch: Launch
    sandbox: Sandbox | None
    warnings: tuple[str, ...] = ()


def build(program: Program, scratch: Path, is_sandboxed: bool = False) -> Built:
    """Compile the program if it is C++, and return it with the way to start it."""
    refuse_what_cannot_run(program)
    sandbox = Sandbox((program.folder, scratch)) if is_sandboxed else None
    main = str(program.files[0])
    if program.language is Language.BUILT:
        return Built(program, Launch((main,)), sandbox)
    if program.language is Language.CPP:
        return _compile(program, scratch, sandbox)
    if can_share_a_process(program.files):
        return Built(program, Launch(script=main), sandbox)
    return Built(program, Launch((sys.executable, "-X", "utf8", "-B", "-u", main)), sandbox)


def refuse_what_cannot_run(program: Program) -> None:
    if program.language is not Language.PYTHON:
        refuse_in_a_browser("A program in C++")


def refuse_bad_python(program: Program) -> None:
    for file in program.files if program.language is Language.PYTHON else ():
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(file.read_bytes(), file.name, "exec")
        except SyntaxError as error:
            raise DoesNotBuild(
                f"{file.name} does not build: line {error.lineno}, {error.msg}."
            ) from None
        except (ValueError, RecursionError, MemoryError):
            raise DoesNotBuild(f"{file.name} does not build: Python cannot read it.") from None


def _compile(program: Program, scratch: Path, sandbox: Sandbox | None) -> Built:
    from tictactoe.programs.running.subprocess_runner import (
        SubprocessRunner,  # only now, because it needs psutil
    )

    name = program.files[0].name
    compiler = next(filter(None, map(shutil.which, COMPILERS)), None)
    if compiler is None:
        raise CannotStart(
            f"{name} needs a C++ compiler, and neither g++ nor clang++ is on your PATH: "
            "install one, or give the program that you have already built."
        )
    if sandbox:  # a compiler from conda is outside the system's folders
        sandbox = replace(sandbox, programs=(Path(compiler),))
    output = scratch / "build"
    output.mkdir()
    executable, extra = output / "program.exe", output / "terminal.cpp"
    extra.write_text(AS_IN_A_TERMINAL, encoding="utf-8")
    for header, text in (HEADERS | _in_any_case(program) | {"prelude.h": PRELUDE}).items():
        (output / header).write_text(text, encoding="utf-8")
    included = {used for file in program.files for used in files_used_by(file, program.folder)}
    units = [f for f in program.files if f.suffix.lower() in CPP_ENDINGS and f not in included]
    names = [f".{os.sep}{unit.relative_to(program.folder)}" for unit in units]  # never an option
    if re.search(r"\bvoid\s+(_t)?main\b", code_in(program.files[0])):
        around = AROUND_A_VOID_MAIN.format(file=program.files[0].name)
        (output / "around main.cpp").write_text(around, encoding="utf-8")
        names[0] = str(output / "around main.cpp")
    folders = dict.fromkeys(
        f"-iquote{file.parent.relative_to(program.folder)}" for file in program.files
    )
    # No optimiser, as the student had none: it turns a missing return into a crash.
    flags = [
        "-O0",
        "-Wreturn-type",
        "-Wuninitialized",
        *_linking(compiler),
        *_without_traps(compiler),
        *folders,
        f"-idirafter{output}",
        *("-include", str(output / "prelude.h")),
        *("-x", "c++"),
    ]

    runs = []
    with SubprocessRunner(sandbox and replace(sandbox, writable=(output,)), BUILD_LIMITS) as runner:
        for standard in STANDARDS:
            command = (compiler, standard, *flags, *names, str(extra), "-o", str(executable))
            runs.append(runner.run(Launch(command, folder=str(program.folder)), "", BUILD_SECONDS))
            said = runs[-1].output.replace(f".{os.sep}", "")
            if runs[-1].is_clean:
                lines = dict.fromkeys(line for line in said.splitlines() if ": warning: " in line)
                return Built(program, Launch((str(executable),)), sandbox, tuple(lines)[:3])
            if runs[-1].was_stopped or "fatal error" in said:
                break
        # If even our own few lines fail, the compiler or the disk is at fault.
        trial = output / "trial.cpp"
        trial.write_text("#include <iostream>\nint main() { std::cout << 1; }\n", encoding="utf-8")
        ours = Launch((compiler, *_linking(compiler), str(trial), "-o", str(executable)))
        if not (run := runner.run(ours, "", BUILD_SECONDS)).is_clean:
            why = (run.output.strip().splitlines() or ["it said nothing"])[0][:200]
            raise CannotStart(f"This machine's C++ compiler cannot build anything: {why}")
    raise DoesNotBuild(_why_not(program, runs[0], output))


def _in_any_case(program: Program) -> dict[str, str]:
    """Return headers by which #include "board.h" finds Board.h, as it does on Windows."""
    files = {file.name.lower(): file for file in program.files}
    names = re.findall(r'#\s*include\s*"([\w .-]+\.[hH]\w*)"', "".join(map(code_in, program.files)))
    return {name: f'#include "{files[name.lower()]}"\n' for name in names if name.lower() in files}


@cache
def _linking(compiler: str) -> list[str]:
    """Return the compiler's flags for linking the C++ library statically, where it can.

    Loading that library is otherwise half the work of a run.
    """
    if sys.platform == "win32":
        return ["-static"]  # or an older copy of it on PATH would be loaded
    if sys.platform != "linux":
        return []
    found = subprocess.run([compiler, "-print-file-name=libstdc++.a"], capture_output=True)
    return ["-static-libstdc++", "-static-libgcc"] if found.stdout.startswith(b"/") else []


@cache
def _without_traps(compiler: str) -> list[str]:
    """Return the flags that stop this compiler from making a missing `return` crash.

    Newer compilers do that even without the optimiser.
    """

    def is_accepted(flag: str) -> bool:
        trial = [compiler, "-Werror", flag, "-fsyntax-only", "-x", "c++", "-"]
        return subprocess.run(trial, input=b"", capture_output=True).returncode == 0

    return list(filter(is_accepted, ("-fno-unreachable-traps", "-fno-strict-return")))


def _why_not(program: Program, run: Run, ours: Path) -> str:
    """Return the message for a failed compilation, with the compiler's first lines."""
    name = program.files[0].name
    if program.is_from_pages:
        name = f"The C++ that I read from the pages of {program.found_in}"
    if run.ending in (RunEnding.OUT_OF_TIME, RunEnding.TOO_BIG):
        return f"{name} does not compile: the compiler ran out of time or memory."
    cause = f"{name} does not compile."
    if missing := re.search(r"fatal error: '?([^\s:']+)'?(?::| file not found)", run.output):
        cause = f"{name} includes {missing[1]}, which I cannot find."
    elif os.name != "nt" and re.search(r"(?i)\b(conio|windows)\.h\b", code_in(program.files[0])):
        cause = f"{name} does not compile here, where only a little of Windows is supplied."
    lines = run.output.replace(f".{os.sep}", "").splitlines()
    said = [line[:200] for line in lines if str(ours) not in line][:12]
    return "\n".join([f"{cause} The compiler says:", *said])
