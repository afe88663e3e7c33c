"""`tictactoe check` against only starting the program once for each board, in processor time.

Run: python tests/benchmarks/programs.py
"""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

import oracle
import submissions
from stopwatch import processor_time


def start_once_for_each_board(command):
    for board in oracle.TOP_ROW_BOARDS:
        typed = " ".join(map(str, board)).encode()
        subprocess.run(command, input=typed, capture_output=True, check=True)


if __name__ == "__main__":
    print("| program | only starting it | `tictactoe check` | ratio |\n|---|---|---|---|")
    with TemporaryDirectory() as name:
        folder = Path(name)
        python = submissions.written(folder, {"a.py": submissions.PYTHON})
        cpp = submissions.written(folder, {"a.cpp": submissions.CPP})
        subprocess.run(["c++", cpp, "-o", folder / "a.exe"], check=True)
        for source, command in ((python, [sys.executable, python]), (cpp, [folder / "a.exe"])):
            floor = processor_time(partial(start_once_for_each_board, command))
            words = [sys.executable, "-m", "tictactoe", "check", source]
            ours = processor_time(partial(subprocess.run, words, capture_output=True, check=True))
            print(f"| {source.name} | {floor:.1f} s | {ours:.1f} s | {ours / floor:.2f} |")
