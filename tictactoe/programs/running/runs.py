"""One run of a program: how it is started, its limits, and how it went."""

from dataclasses import dataclass
from enum import Enum, auto

SECONDS = 5.0  # of the program's own time: computing or asleep, but not waiting for a core
MOST_OUTPUT = 100_000  # bytes
FLOOD_READ = 5_000  # bytes, from the start of an output that goes past that
MOST_PROCESSES = 32


@dataclass(frozen=True)
class Limits:
    memory: int = 1_000_000_000  # bytes
    file_size: int = 1_000_000


class Ending(Enum):
    EXITED = auto()
    OUT_OF_TIME = auto()
    FLOODED = auto()
    TOO_BIG = auto()  # in memory, or in its number of processes
    LINGERED = auto()  # it had answered, so nobody waited for it


@dataclass(frozen=True)
class Launch:
    """How to start a program: by a command, or as a script inside the worker."""

    command: tuple[str, ...] = ()
    script: str = ""
    edited: bytes = b""  # code to run in the script's place
    folder: str | None = None  # where to run it, if not in an empty one
    cut_at: int = 0  # bytes of output, for a program that is known to flood


@dataclass(frozen=True)
class Run:
    output: str
    ending: Ending = Ending.EXITED
    status: int = 0
    seconds: float = 0  # until it last printed, if it was slow enough to be timed
    screen: str = ""  # the output, with what was typed at each prompt
    typed: str = ""  # all at once, before it started
    prompts: tuple[str, ...] = ()  # what it printed before each typed line

    @property
    def is_clean(self) -> bool:
        return self.ending is Ending.EXITED and self.status == 0

    @property
    def has_flooded(self) -> bool:
        return self.ending is Ending.FLOODED

    @property
    def was_stopped(self) -> bool:
        return self.ending in (Ending.OUT_OF_TIME, Ending.FLOODED, Ending.TOO_BIG)
