"""How often is a one-word slip's line among the suspects?

Run: python tests/benchmarks/slips.py [N]

It makes N slips in each player by changing one token of its text, and knows nothing of the edits
that the checker tries.
"""

import ast
import io
import keyword
import sys
import tokenize
from collections import Counter
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent))

import readers

from tictactoe import check

PLAYERS = {
    "lesson 2's chain": (readers.chain(), "top-row"),
    "lesson 3's loop": (readers.loop(), "full-board"),
    "lesson 6's minimax": (readers.search(), "perfect"),
    "early returns": (readers.EARLY_RETURNS, "top-row"),
    "trying each cell": (readers.TRY_EACH_CELL, "full-board"),
    "cached negamax": (readers.NEGAMAX, "perfect"),
}
FAMILIES = ["== !=", "< <= > >=", "+ -", "+= -=", "and or", "max min", "True False", "count index"]
FAMILIES += ["X O EMPTY", '"A" "B" "C"', "0 1 2 3 4 5 6 7 8"]


def slips_in(text):
    """For each token, its line and the texts with another word of its kind in its place."""
    lines = text.splitlines(keepends=True)
    functions = [node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        (number, start), (_, end), word = token.start, token.end, token.string
        line = lines[number - 1] if number <= len(lines) else "def "
        families = [family.split() for family in FAMILIES]
        for function in functions:
            if function.lineno < number <= function.end_lineno and not keyword.iskeyword(word):
                nodes = list(ast.walk(function))
                names = {node.arg for node in nodes if isinstance(node, ast.arg)}
                names |= {
                    n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store
                }
                families.append(sorted(names))
        others = [
            other for family in families if word in family for other in family if other != word
        ]
        if others and not line.startswith("def "):
            edited = [line[:start] + other + line[end:] for other in others]
            yield number, ["".join([*lines[: number - 1], new, *lines[number:]]) for new in edited]


def measure(text, rule, count):
    dice, tally = Random(1), Counter()
    places = list(slips_in(text))
    for number, texts in dice.sample(places, min(count, len(places))):
        try:
            player = readers.run_cell(dice.choice(texts))["choose"]
        except Exception:
            continue  # the cell itself fails
        verdict = check(player, rule)
        if not verdict.passed:
            named = [line for _, line in verdict.suspects]
            tally["found" if number in named else "others" if named else "none"] += 1
    return tally


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    print("| player | slips that fail | line named | only other lines | no line |")
    print("|---|---|---|---|---|")
    for name, (text, rule) in PLAYERS.items():
        tally = measure(text, rule, count)
        shares = " | ".join(
            f"{tally[key] / tally.total():.0%}" for key in ("found", "others", "none")
        )
        print(f"| {name} | {tally.total()} | {shares} |", flush=True)
