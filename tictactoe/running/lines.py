"""Lines of a reader's own code, as apart from ours and Python's."""

import linecache
import os
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FrameType

NOT_THE_READERS = (
    str(Path(__file__).parent.parent) + os.sep,
    sysconfig.get_path("stdlib") + os.sep,
    sysconfig.get_path("purelib") + os.sep,
    "<frozen",
)


@dataclass(frozen=True)
class CodeLine:
    function: str
    number: int  # as in a traceback
    text: str


def is_the_readers(code: CodeType) -> bool:
    is_generated = code.co_filename == "<string>" and code.co_name.startswith("__")  # a dataclass's
    return not is_generated and not code.co_filename.startswith(NOT_THE_READERS)


def line_of(code: CodeType, number: int) -> CodeLine:
    return CodeLine(code.co_name, number, linecache.getline(code.co_filename, number).strip())


def own_line(innermost_first: Iterable[tuple[FrameType, int]]) -> CodeLine | None:
    for frame, number in innermost_first:
        if number and is_the_readers(frame.f_code):
            return line_of(frame.f_code, number)
    return None
