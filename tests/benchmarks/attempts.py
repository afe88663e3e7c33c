"""How does the workbook treat first attempts that were written without sight of its checks?

Run: python tests/benchmarks/attempts.py [NAME ...]

It prints each attempt's real cause beside its feedback, to be judged by reading, and counts the
wrong verdicts. The attempts in attempts.toml are model-written, and each was labelled right or
wrong by running it against its writer's own oracle.
"""

import sys
import time
import tomllib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from readers import run_cell
from workbook_answers import ANSWERS

from tictactoe.views import check_exercise

ATTEMPTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["attempt"]


def feedback_on(attempt):
    task, answers = attempt["task"], run_cell("".join(ANSWERS.values()))
    earlier = {name: answers[name] for name in list(ANSWERS)[: list(ANSWERS).index(task)]}
    function = run_cell(attempt["code"], **earlier)[task]
    return check_exercise("own-" + task.replace("_", "-"), function)


if __name__ == "__main__":
    wrong_verdicts = []
    for attempt in ATTEMPTS:
        if attempt["name"] in (sys.argv[1:] or [attempt["name"]]):
            started = time.process_time()
            result = feedback_on(attempt)
            print(f"\n=== {attempt['name']} ({time.process_time() - started:.1f} s)")
            print(f"Cause: {attempt['cause'] or 'none'}\n{result!r}", flush=True)
            if result.passed != attempt["right"]:
                wrong_verdicts.append(attempt["name"])
    print(f"\nWrong verdicts: {len(wrong_verdicts)}", *wrong_verdicts)
