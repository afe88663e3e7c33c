"""Find the program in what was handed in: a file, a folder, a notebook or a report's PDF."""

import ast
import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from tictactoe.calls.source import parsed
from tictactoe.errors import InputError
from tictactoe.files import read_text, runnable_bytes, safe_parts
from tictactoe.notation.cells import listed
from tictactoe.programs.embedded_sources import (
    NOT_PROGRAMS,
    NoProgram,
    as_python,
    attached_sources,
    ending_of,
    notebook_sources,
    printed_sources,
    text_sources,
)
from tictactoe.programs.likeness import is_the_example

CPP_ENDINGS = (".cpp", ".cc", ".cxx", ".c++", ".c")
HEADER_ENDINGS = (".h", ".hpp", ".hh")
CLUTTER = re.compile(
    r"\..*|__MACOSX|__pycache__|CMakeFiles|cmake-build.*|venv|env|site-packages|node_modules"
)


class Language(Enum):
    PYTHON = auto()
    CPP = auto()
    BUILT = auto()  # an executable


@dataclass(frozen=True)
class Program:
    """The files of one program, and its language."""

    language: Language
    files: tuple[Path, ...]  # the one that starts it comes first
    found_in: str = ""  # the name of a notebook or a PDF
    is_from_pages: bool = False  # and not from a file that is attached to the PDF

    @property
    def folder(self) -> Path:
        return Path(os.path.commonpath([file.parent for file in self.files]))


class SeveralPrograms(InputError):
    """Raised when what was handed in holds more than one program."""


def find_program(paths: Sequence[Path], scratch: Path) -> Program:
    """Return the one program at these paths, as files that Python or a compiler can read.

    Sources that are inside another file, or in another encoding, are written out under `scratch`.
    """
    program = _program_at(paths, scratch)
    is_built = program.language is Language.BUILT
    if is_built or all(runnable_bytes(file) == file.read_bytes() for file in program.files):
        return program
    return copy_of_program(program, scratch)


def copy_of_program(program: Program, scratch: Path) -> Program:
    """Copy a program to a new folder that holds nothing else, and return the copy."""
    folder = _new_folder(scratch)
    copies = tuple(folder / file.relative_to(program.folder) for file in program.files)
    for file, copy in zip(program.files, copies, strict=True):
        copy.parent.mkdir(parents=True, exist_ok=True)
        if program.language is Language.BUILT:
            shutil.copy(file, copy)
        else:
            copy.write_bytes(runnable_bytes(file))
    return replace(program, files=copies)


def _program_at(paths: Sequence[Path], scratch: Path) -> Program:
    for path in paths:
        if not path.exists():
            raise NoProgram(f"There is no file {path}: name a program, like my_player.py.")
    first = paths[0].absolute()
    if len(paths) > 1:
        return _only_one([path.absolute() for path in paths], scratch, "those files")
    if first.is_dir():
        return _only_one(files_in(first), scratch, first.name)
    if first.suffix.lower() in (".pdf", ".ipynb", ".txt", ".pyw", *NOT_PROGRAMS):
        return _only_one([first], scratch, first.name)
    if first.suffix.lower() in (".py", *CPP_ENDINGS):
        language = Language.PYTHON if first.suffix.lower() == ".py" else Language.CPP
        return Program(language, _with_what_it_uses([first]))
    if os.access(first, os.X_OK) and (os.name != "nt" or first.suffix.lower() in (".exe", ".bat")):
        return Program(Language.BUILT, (first,))
    raise NoProgram(
        f"I cannot run {paths[0]}: give a .py or .cpp file, a folder, a notebook, "
        "a report's PDF or an executable."
    )


def files_in(folder: Path) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not CLUTTER.fullmatch(name)]
        found += [Path(parent, name) for name in names if not CLUTTER.fullmatch(name)]
        if len(found) > 5_000:
            raise NoProgram(f"{folder.name} has over 5,000 files: give the program's own folder.")
    return sorted(path for path in found if path.is_file())


def _only_one(files: list[Path], scratch: Path, where: str) -> Program:
    """Return the single program among these files, or raise if there are none or several."""
    why_not: list[NoProgram] = []

    def inside(ending: str, sources: Callable[[Path], dict[str, bytes]]) -> Iterator[Program]:
        for container in [file for file in files if ending_of(file) == ending]:
            try:
                found = _programs_among(_written(sources(container), scratch))
            except NoProgram as error:
                why_not.append(error)
            else:
                is_printed = sources is printed_sources
                yield from (Program(p.language, p.files, container.name, is_printed) for p in found)

    programs = _programs_among(files) + _programs_among(_written(text_sources(files), scratch))
    programs += [*inside(".ipynb", notebook_sources), *inside(".pdf", attached_sources)]
    if not any(map(reads_input, programs)):
        programs += inside(".pdf", printed_sources)
    # A report or a notebook that comes beside its own source is the same program twice.
    different = {
        tuple(sorted(map(normalised_code, program.files))): program for program in programs[::-1]
    }
    programs = list(different.values())[::-1]
    programs = [program for program in programs if reads_input(program)] or programs
    programs = [program for program in programs if not is_the_example(program.files[0])] or programs
    if not programs:
        raise _no_program(files, why_not, where)
    if len(programs) > 1:
        names = listed([p.found_in or p.files[0].name for p in programs[:6]], "and")
        raise SeveralPrograms(f"There is more than one program in {where}: {names}. Name just one.")
    return programs[0]


def _no_program(files: list[Path], why_not: list[NoProgram], where: str) -> NoProgram:
    """Return a "no program" error about the file that was likeliest to be meant as one."""
    for file in files:
        if file.suffix.lower() in CPP_ENDINGS:
            return NoProgram(f"{file.name} has no main function, and nor has any file with it.")
    causes = [str(error) for error in why_not[-1:]]
    for ending, kind in NOT_PROGRAMS.items():
        named = [file.name for file in files if file.suffix.lower() == ending]
        causes += [f"{name} is {kind}: give the .cpp or .py file itself." for name in named[:1]]
    names = ", ".join(file.name for file in files[:5]) or "nothing"
    nothing = f"There is no program in {where}, in Python or C++. It holds {names}."
    return NoProgram(" ".join(causes[:2]) or nothing)


def _programs_among(files: list[Path]) -> list[Program]:
    return _python_programs(files) + _cpp_programs(files)


def normalised_code(source: Path) -> str:
    """Return a source's code without its comments and spacing, so that copies compare equal."""
    if source.suffix.lower() != ".py":
        return "".join(code_in(source).split())
    tree = parsed(as_python(read_text(source)))
    return ast.dump(tree) if tree.body else read_text(source)


def reads_input(program: Program) -> bool:
    if program.language is Language.CPP:
        asks = r"\b(stdin|cin|scanf|scanf_s|getline|getchar|fgets|_?getche?)\b"
        return any(re.search(asks, code_in(file)) for file in program.files)
    for node in (node for file in program.files for node in _python_in(file)):
        match node:
            case ast.Name(id="input" | "stdin" | "fileinput") | ast.Attribute(attr="stdin"):
                return True
            case ast.Call(func=ast.Name(id="open"), args=[ast.Constant(0), *_]):
                return True
    return False


def _python_in(source: Path) -> Iterator[ast.AST]:
    return ast.walk(parsed(runnable_bytes(source)))


def _python_programs(files: list[Path]) -> list[Program]:
    scripts = {file: _with_what_it_uses([file]) for file in files if file.suffix.lower() == ".py"}
    imported = {module for used in scripts.values() for module in used[1:]}
    return [
        Program(Language.PYTHON, used) for file, used in scripts.items() if file not in imported
    ]


def _cpp_programs(files: list[Path]) -> list[Program]:
    sources = [file for file in files if file.suffix.lower() in CPP_ENDINGS]
    mains = [
        file for file in sources if re.search(r"\b(_t)?main\s*\([^;{}]{0,200}\{", code_in(file))
    ]
    others = [file for file in sources if file not in mains]
    headers = [file for file in files if file.suffix.lower() in HEADER_ENDINGS]
    return [Program(Language.CPP, _with_what_it_uses([main, *others, *headers])) for main in mains]


def code_in(source: Path) -> str:
    """Return the text of a C++ source without its comments."""
    return re.sub(r"//[^\n]*|/\*(?:[^*]|\*(?!/))*+(?:\*/)?", "", read_text(source))


def _with_what_it_uses(start: list[Path]) -> tuple[Path, ...]:
    files = list(start)
    for file in files:  # it grows as we go
        files += [used for used in files_used_by(file, start[0].parent) if used not in files]
    return tuple(files)


def files_used_by(source: Path, home: Path) -> list[Path]:
    """Return the student's own headers or modules that this file includes or imports."""
    if source.suffix.lower() == ".py":
        names: list[str] = []
        for node in _python_in(source):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                package = node.module or ""
                names += [package, *(f"{package}.{alias.name}" for alias in node.names)]
        wanted = [home.joinpath(*name.split(".")) for name in names if name.strip(".")]
        paths = [
            file for path in wanted for file in (path.with_suffix(".py"), path / "__init__.py")
        ]
    else:
        names = re.findall(
            r'^[ \t]*#[ \t]*include[ \t]*"([^"\n/][^"\n]{0,200})"', read_text(source), re.MULTILINE
        )
        # One folder up at most, so that a source cannot have us read just any file.
        paths = [Path(os.path.normpath(source.parent / name)) for name in names]
        paths = [
            path
            for path in paths
            if path.is_relative_to(home.parent)
            and path.suffix.lower() in (*HEADER_ENDINGS, *CPP_ENDINGS)
        ]
    return [path for path in dict.fromkeys(paths) if os.path.isfile(path)]  # noqa: PTH113 (any name will do)


def _new_folder(scratch: Path) -> Path:
    return scratch / f"unpacked {len(list(scratch.iterdir()))}"


def _written(sources: dict[str, bytes], scratch: Path) -> list[Path]:
    folder = _new_folder(scratch)
    for name, data in sources.items():
        path = folder.joinpath(*safe_parts(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return files_in(folder)
