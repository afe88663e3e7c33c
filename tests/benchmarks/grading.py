"""`tictactoe grade` against checking the same class one by one. Linux only.

Run: python tests/benchmarks/grading.py [STUDENTS] [--only-grade]
"""

import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent))

import submissions
from stopwatch import processor_time

COMMAND = [sys.executable, "-m", "tictactoe"]


def a_class(size):
    """Half C++ and half Python, right and wrong. One in forty hangs, and no two are the same."""
    kinds = submissions.FAULTLESS | {
        n: t for n, (t, _) in (submissions.REMARKED | submissions.WRONG).items()
    }
    by_language = [[name for name in kinds if name.endswith(ending)] for ending in (".py", ".cpp")]
    dice, files = Random(1), {}
    for number in range(size):
        name = dice.choice(by_language[number % 2])
        text = "while True: pass\n" if number % 40 == 0 else kinds[name]
        comment = "//" if name.endswith(".cpp") else "#"
        files[f"Student {number}_{number}_assignsubmission_file/{name}"] = (
            f"{text}\n{comment} {number}\n"
        )
    return files


def check_one_by_one(folder):
    for student in sorted(folder.iterdir()):
        subprocess.run([*COMMAND, "check", student], capture_output=True)


def grade(folder, peaks):
    with subprocess.Popen([*COMMAND, "grade", "class"], cwd=folder) as command:
        while command.poll() is None:
            with suppress(psutil.Error):
                ours = psutil.Process(command.pid)
                peaks.append(sum(member.memory_info().rss for member in [ours, *ours.children()]))
            time.sleep(1)


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 120
    with TemporaryDirectory() as name:
        submissions.written(Path(name, "class"), a_class(size))
        peaks, start = [], time.monotonic()
        marking = processor_time(partial(grade, name, peaks))
        print(f"grade: {marking:.0f} s of processor, {time.monotonic() - start:.0f} s by the clock")
        print(f"the command and its markers: at most {max(peaks) / 1e6:.0f} MB", flush=True)
        if "--only-grade" not in sys.argv:
            checking = processor_time(partial(check_one_by_one, Path(name, "class")))
            print(
                f"check, one by one: {checking:.0f} s of processor; ratio {marking / checking:.2f}"
            )
