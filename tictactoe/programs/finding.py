"""Find the program in what was handed in: a file, a folder, a notebook or a report's PDF."""

import ast
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from tictactoe.calls.source import parsed
from tictactoe.errors import InputError
from tictactoe.files import read_bytes, read_text, safe_parts
from tictactoe.notation.cells import listed
from tictactoe.programs.containers import NoProgram, attached_sources, notebook_sources

CPP_ENDINGS = (".cpp", ".cc", ".cxx", ".c++")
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
    language: Language
    files: tuple[Path, ...]  # the one that starts it comes first

    @property
    def folder(self) -> Path:
        return Path(os.path.commonpath([file.parent for file in self.files]))


class SeveralPrograms(InputError):
    pass


def find_program(paths: Sequence[Path], scratch: Path) -> Program:
    """Sources that are inside a notebook or a PDF are written out under `scratch`."""
    for path in paths:
        if not path.exists():
            raise NoProgram(f"There is no file {path}: name a program, like my_player.py.")
    first = paths[0].absolute()
    if len(paths) > 1:
        return _only_one(
            _programs_among([path.absolute() for path in paths], scratch), "those files"
        )
    if first.is_dir():
        return _only_one(_programs_among(files_in(first), scratch), first.name)
    if first.suffix.lower() in (".pdf", ".ipynb"):
        return _only_one(_programs_among(_unpacked(first, scratch), scratch), first.name)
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


def _only_one(programs: list[Program], where: str) -> Program:
    if not programs:
        raise NoProgram(
            f"I found no program in {where}: it needs a .py file, or a .cpp with a main."
        )
    if len(programs) > 1:
        names = listed([program.files[0].name for program in programs[:6]], "and")
        raise SeveralPrograms(f"There is more than one program in {where}: {names}. Name just one.")
    return programs[0]


def _programs_among(files: list[Path], scratch: Path) -> list[Program]:
    programs = _python_programs(files) + _cpp_programs(files)
    for container in [file for file in files if file.suffix.lower() in (".pdf", ".ipynb")]:
        with suppress(NoProgram):
            inside = _unpacked(container, scratch)
            programs += _python_programs(inside) + _cpp_programs(inside)
    # A report handed in beside its source is the same program twice.
    by_text = {
        tuple(sorted(map(words_in, program.files))): program for program in reversed(programs)
    }
    programs = list(by_text.values())[::-1]
    reading = [program for program in programs if _reads_input(program)]
    return reading or programs


def words_in(source: Path) -> str:
    return " ".join(read_text(source).split())


def _reads_input(program: Program) -> bool:
    if program.language is Language.CPP:
        asks = r"\b(stdin|cin|scanf|getline|getchar|fgets)\b"
        return any(re.search(asks, _code_in(file)) for file in program.files)
    for node in (node for file in program.files for node in _python_in(file)):
        match node:
            case ast.Name(id="input" | "stdin" | "fileinput") | ast.Attribute(attr="stdin"):
                return True
            case ast.Call(func=ast.Name(id="open"), args=[ast.Constant(0), *_]):
                return True
    return False


def _python_in(source: Path) -> Iterator[ast.AST]:
    return ast.walk(parsed(read_bytes(source, megabytes=1)))


def _python_programs(files: list[Path]) -> list[Program]:
    scripts = {file: _with_what_it_uses([file]) for file in files if file.suffix.lower() == ".py"}
    imported = {module for used in scripts.values() for module in used[1:]}
    return [
        Program(Language.PYTHON, used) for file, used in scripts.items() if file not in imported
    ]


def _cpp_programs(files: list[Path]) -> list[Program]:
    sources = [file for file in files if file.suffix.lower() in CPP_ENDINGS]
    mains = [
        file for file in sources if re.search(r"\b(int|void|auto)\s+main\s*\(", _code_in(file))
    ]
    others = [file for file in sources if file not in mains]
    headers = [file for file in files if file.suffix.lower() in HEADER_ENDINGS]
    return [Program(Language.CPP, _with_what_it_uses([main, *others, *headers])) for main in mains]


def _code_in(source: Path) -> str:
    return re.sub(r"//[^\n]*|/\*(?:[^*]|\*(?!/))*+(?:\*/)?", "", read_text(source))


def _with_what_it_uses(start: list[Path]) -> tuple[Path, ...]:
    files = list(start)
    for file in files:  # it grows as we go
        files += [used for used in files_used_by(file, start[0].parent) if used not in files]
    return tuple(files)


def files_used_by(source: Path, home: Path) -> list[Path]:
    """The author's own headers or modules that this file names."""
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


def _unpacked(container: Path, scratch: Path) -> list[Path]:
    is_pdf = container.suffix.lower() == ".pdf"
    sources = attached_sources(container) if is_pdf else notebook_sources(container)
    folder = scratch / f"unpacked {len(list(scratch.iterdir()))}"
    for name, data in sources.items():
        path = folder.joinpath(*safe_parts(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return files_in(folder)
