"""How are first attempts treated, that were written without sight of the checks?

Run: python tests/benchmarks/attempts.py [--projects] [NAME ...]

It prints each attempt's real cause beside its feedback, to be judged by reading, and counts the
wrong verdicts. The attempts are model-written, and each was labelled right or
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

NAMES = [word for word in sys.argv[1:] if word != "--projects"]
FILE = "project_attempts.toml" if "--projects" in sys.argv else "attempts.toml"
ATTEMPTS = tomllib.loads(Path(__file__).with_name(FILE).read_text(encoding="utf-8"))["attempt"]


def feedback_on(attempt):
    task, answers = attempt["task"], run_cell("".join(ANSWERS.values()))
    before = list(ANSWERS)[: list(ANSWERS).index(task)] if task in ANSWERS else []
    earlier = {name: answers[name] for name in before}
    function = run_cell(attempt["code"], **earlier)[task]
    return check_exercise("own-" + task.replace("_", "-"), function)


if __name__ == "__main__":
    wrong_verdicts = []
    for attempt in ATTEMPTS:
        if attempt["name"] in (NAMES or [attempt["name"]]):
            started = time.process_time()
            result = feedback_on(attempt)
            print(f"\n=== {attempt['name']} ({time.process_time() - started:.1f} s)")
            print(f"Cause: {attempt['cause'] or 'none'}\n{result!r}", flush=True)
            if result.passed != attempt["right"]:
                wrong_verdicts.append(attempt["name"])
    print(f"\nWrong verdicts: {len(wrong_verdicts)}", *wrong_verdicts)
