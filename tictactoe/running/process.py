"""Run a program on one board, within limits. This contains accidents; it is not a sandbox."""

import os
import re
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import psutil

from tictactoe.notation.errors import InputError
from tictactoe.running.answers import Fault

SECONDS = 5.0
MOST_OUTPUT = 100_000  # bytes
TAG = "TICTACTOE_RUN"  # in the environment, where the program's own children inherit it
HANG, FLOOD, CRASH = Fault.ENDLESS_LOOP, Fault.FLOOD, Fault.CRASH


@dataclass(frozen=True)
class Run:
    output: str
    errors: str = ""
    kind: Fault | None = None
    trouble: str = ""


def run(
    command: list[str],
    typed: str,
    seconds: float = SECONDS,
    as_terminal: bool = False,
    cancelled: Event | None = None,
) -> Run:
    """Type one line to the program, in an empty folder of its own.

    With as_terminal, the output also holds the errors, and the typed line after the prompt.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder, output, errors = (Path(name, part) for part in ("work", "output", "errors"))
        folder.mkdir()
        bystanders = set(psutil.pids())
        process = _start(command, folder, output, errors, as_terminal)
        try:
            typed_at = _wait_for_prompt(process, output) if as_terminal else None
            assert process.stdin
            with suppress(OSError), process.stdin:  # it may have gone without reading
                process.stdin.write(f"{typed}\n".encode())
            kind, trouble = _wait(process, [output, errors], seconds, cancelled or Event())
        finally:
            _kill_all(process, str(folder), bystanders)
        printed = _start_of(output)
        if typed_at is not None:
            printed = printed[:typed_at] + f"{typed}\n".encode() + printed[typed_at:]
        return Run(_as_text(printed), _as_text(_start_of(errors)), kind, trouble)


def _start(
    command: list[str], folder: Path, output: Path, errors: Path, merged: bool
) -> "subprocess.Popen[bytes]":
    with output.open("wb") as output_file, errors.open("wb") as error_file:
        try:
            return subprocess.Popen(
                command,
                cwd=folder,
                env=os.environ | {TAG: str(folder)},
                stdin=subprocess.PIPE,
                stdout=output_file,
                stderr=output_file if merged else error_file,
            )
        except OSError as error:
            raise InputError(
                f"I cannot start {Path(command[-1]).name} ({error.strerror}): "
                "give a .py file, a .cpp file or an executable made for this machine."
            ) from None


def _wait_for_prompt(process: "subprocess.Popen[bytes]", output: Path) -> int:
    """Wait, as a person would, until it has gone quiet. Return how much it has printed."""
    last, quiet, deadline = None, 0, time.monotonic() + SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        size = output.stat().st_size
        try:
            tree = [psutil.Process(process.pid)]
            tree += tree[0].children(recursive=True)
            state = size, [member.cpu_times() for member in tree]
            # On a busy machine it may be waiting for a core. Only Linux reports that reliably.
            is_busy = psutil.LINUX and any(m.status() != psutil.STATUS_SLEEPING for m in tree)
        except psutil.Error:
            continue  # one of them has just ended
        quiet = quiet + 1 if state == last and not is_busy else 0
        last = state
        if quiet >= (10 if size else 40) or size > MOST_OUTPUT:
            break
        time.sleep(0.025)
    return output.stat().st_size


def _wait(
    process: "subprocess.Popen[bytes]", files: list[Path], seconds: float, cancelled: Event
) -> tuple[Fault | None, str]:
    deadline = time.monotonic() + seconds
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.01)
        if sum(file.stat().st_size for file in files) > MOST_OUTPUT:
            return FLOOD, f"It was stopped for printing over {MOST_OUTPUT:,} characters."
        if process.returncode == 0:
            return None, ""
        if process.returncode is not None:
            return CRASH, f"It crashed, with exit status {process.returncode}."
        if time.monotonic() > deadline or cancelled.is_set():
            return HANG, f"It was stopped after {seconds:.0f} seconds. Is it in an endless loop?"


def _kill_all(process: "subprocess.Popen[bytes]", tag: str, bystanders: set[int]) -> None:
    """End the program and all that it started, even what has outlived its parent."""
    if process.poll() is None:
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
        process.kill()
        process.wait()
    for _ in range(20):  # again, in case one started another meanwhile
        killed = set()
        for pid in set(psutil.pids()) - bystanders:
            with suppress(psutil.Error, OSError):
                if (stray := psutil.Process(pid)).environ().get(TAG) == tag:
                    stray.kill()
                    killed.add(pid)
        if not killed:
            return
        time.sleep(0.01)


def _start_of(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(MOST_OUTPUT)


def _as_text(printed: bytes) -> str:
    """Without colour codes and other control characters, which could garble our own output."""
    text = printed.decode("utf-8", "replace")
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)
