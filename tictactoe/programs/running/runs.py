"""The types that describe one run of a program: how it starts, its limits and its outcome."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import Protocol

from tictactoe.errors import InputError
from tictactoe.programs.running.screen_text import as_plain_text

SECONDS = 5.0  # of the program's own time: computing or asleep, but not waiting for a core
MOST_OUTPUT = 100_000  # bytes
FLOOD_READ = 5_000  # bytes, from the start of an output that goes past that
MOST_PROCESSES = 32
# Windows commands that only dress the console. Elsewhere the shell would complain of them.
CONSOLE_COMMANDS = ("cls", "clear", "pause", "color", "title", "chcp", "mode")

Typist = Callable[[Sequence[str]], str | None]  # from the prompts so far: the next line, or the end


class CannotStart(InputError):
    """Raised when this machine cannot build or start a program, through no fault of the program."""


@dataclass(frozen=True)
class Limits:
    memory: int = 1_000_000_000  # bytes
    file_size: int = 1_000_000


class RunEnding(Enum):
    EXITED = auto()
    OUT_OF_TIME = auto()
    FLOODED = auto()
    TOO_BIG = auto()  # in memory, or in its number of processes
    LINGERED = auto()  # it had answered, so nobody waited for it


@dataclass(frozen=True)
class Launch:
    """How to start a program: by a command, or as a Python script inside the worker."""

    command: tuple[str, ...] = ()
    script: str = ""
    edited: bytes = b""  # code to run in the script's place
    folder: str | None = None  # where to run it, if not in an empty one
    cut_at: int = 0  # bytes of output, for a program that is known to flood


@dataclass(frozen=True)
class Run:
    """The outcome of one run of a program: what it printed, what was typed and how it ended."""

    output: str
    ending: RunEnding = RunEnding.EXITED
    status: int = 0
    seconds: float = 0  # until it last printed, if it was slow enough to be timed
    screen: str = ""  # the output, with what was typed at each prompt
    typed: str = ""  # all at once, before it started
    prompts: tuple[str, ...] = ()  # what it printed before each typed line

    @property
    def is_clean(self) -> bool:
        return self.ending is RunEnding.EXITED and self.status == 0

    @property
    def has_flooded(self) -> bool:
        return self.ending is RunEnding.FLOODED

    @property
    def was_stopped(self) -> bool:
        return self.ending in (RunEnding.OUT_OF_TIME, RunEnding.FLOODED, RunEnding.TOO_BIG)


def run_of(
    printed: bytes,
    typed: Sequence[tuple[int, str]],  # each line, after so many bytes
    ending: RunEnding = RunEnding.EXITED,
    status: int = 0,
    most_output: int = MOST_OUTPUT,
    seconds: float = 0,
    all_at_once: str = "",
) -> Run:
    """Build a Run from the bytes that a program printed and the lines that were typed to it."""
    ending = RunEnding.FLOODED if len(printed) >= most_output else ending
    if ending is RunEnding.FLOODED:  # without the line that was cut
        printed = printed[:FLOOD_READ].rsplit(b"\n", 1)[0]
    cuts = [0, *(size for size, _ in typed), len(printed)]
    pieces = [as_plain_text(printed[start:end]) for start, end in pairwise(cuts)]
    lines = [line for _, line in typed]
    screen = "".join(piece + line for piece, line in zip(pieces, [*lines, ""], strict=True))
    status = status if ending is RunEnding.EXITED else 0
    return Run("".join(pieces), ending, status, seconds, screen, all_at_once, tuple(pieces[:-1]))


class ProgramRunner(Protocol):
    def run(
        self,
        launch: Launch,
        typed: str | Typist,
        seconds: float,
        has_answered: Callable[[str], bool] | None = None,
    ) -> Run: ...

    def close(self) -> None: ...
