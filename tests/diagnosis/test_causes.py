"""Each sentence that names a cause or gives advice: where it is true, and where it only looks so.

Those about what a function remembers are in calls/test_memory.py, and those about learners are in
exercises/test_projects.py.
"""

import re
import textwrap
from functools import cache

import project_answers
import pytest
import workbook_answers
from readers import run_cell, slipped

from tictactoe import check, players
from tictactoe.diagnosis.error_words import MEANINGS
from tictactoe.diagnosis.finding_words import COMMON_SLIPS
from tictactoe.judging.player_words import PATTERNS
from tictactoe.judging.rules import RULES
from tictactoe.views import check_exercise

WORK = workbook_answers.ANSWERS | project_answers.ANSWERS
EARLIER = "".join(workbook_answers.ANSWERS.values())
PROJECTS = "".join(project_answers.ANSWERS.values())


def room(body):
    return "has-room", f"def f(a, b, c):\n{textwrap.indent(body, '    ')}"


def move(body, task="full-board"):
    return task, f"{EARLIER}def f(board, me):\n{textwrap.indent(body, '    ')}"


def answer(name, right, wrong):
    """Return the answer to a workbook task or a project, with a slip in it."""
    others = EARLIER if name in workbook_answers.ANSWERS else PROJECTS
    text, _ = slipped(WORK[name], right, wrong)
    return "own-" + name.replace("_", "-"), f"{others}{text}f = {name}"


@cache
def failed(task, text):
    names = run_cell(text, perfect=lambda board, me: players.minimax(board, me).cell)
    result = check(names["f"], task) if task in RULES else check_exercise(task, names["f"])
    assert not result.passed
    assert "a fault of the course" not in repr(result)
    return re.sub(r"`|</?code>", "", repr(result) + result._repr_html_()), result, names


def what_its_cells_show(task, text):
    """Run each cell that the feedback offers, as a reader who pastes it would."""
    _, result, names = failed(task, text)
    shown = []
    for cell in re.findall(r"(?:new cell|the same again):\n((?:    .*\n?)+)", repr(result)):
        *imports, call = textwrap.dedent(cell).splitlines()
        exec("\n".join(imports), names)
        shown.append(repr(eval(call, names)))
    assert repr(result) not in shown
    return shown


FREE = "board.index(EMPTY)"
GOOD = "win_or_block(board, me)"
COUNTS = "def f(path, visits):\n    return visits | {{at: visits.get(at, 0) + 1 for at in {}}}"
# The words, a failure of which they are true, and one that is like it.
CAUSES = [
    (
        "stands alone",
        room("return a == 0 or b == 0 or c == 3 or 0"),
        room("return (a == 0 or 0) and b == 7"),
    ),
    (
        "changes the list itself and gives back None",
        room("row = [a, b]\nrow = row.append(c)\nreturn 0 in row"),
        room("row = [a, b]\nunused = row.append(c)\nreturn 1 in row"),
    ),
    (
        "print gives back None",
        room("return print(0 in (a, b, c))"),
        room("if a > 2:\n    return print('no code')\nreturn a == 0"),
    ),
    (
        "has no return with a value",
        ("has-room", "def g(*row): 0 in row\ndef f(*row):\n    found = g(*row)\n    return found"),
        ("has-room", "def g(*row): 0 in row\ndef f(*row):\n    found = g(*row)\n    return False"),
    ),
    (
        "the loop ends on its first round",
        room("for code in (a, b, c):\n    if code == 0:\n        return True\n    return False"),
        room("for row in [(a, b, c)]:\n    return 1 in row"),
    ),
    (
        "== only compares",
        room("found = False\nif 0 in (a, b, c):\n    found == True\nreturn found"),
        room("spare = 0\nspare == 1\nreturn a == 0"),
    ),
    (
        "Look closely",
        room("return a == 0 or b == 0 or c == 1"),
        room("return a == 1 or b == 2 or c == 1"),
    ),
    (
        "never true",
        room("for code in (a, b, c):\n    if code == ' ':\n        return True\nreturn False"),
        room("if a > 2:\n    return None\nreturn a == 0"),
    ),
    (
        "Its calls change",
        ("has-room", "seen = []\ndef f(*row):\n    seen.extend(row)\n    return 0 in seen"),
        ("has-room", "seen = []\ndef f(*row):\n    seen.extend(row)\n    return 1 in row"),
    ),
    (
        "printing is not returning",
        room("print(0 in (a, b, c))"),
        room("print('thinking')"),
    ),
    ("Leave out the quotes", room("return str(0 in (a, b, c))"), room("return 'yes'")),
    (
        "no other function can see it",
        ("has-room", "def g(): return 0 in row\ndef f(*row): return g()"),
        ("has-room", "def g(): return 0 in rows\ndef f(*row): return g()"),
    ),
    (
        "which hides the outer variable",
        ("has-room", "n = 0\ndef f(*row):\n    n += row.count(0)"),
        ("has-room", "def f(*row):\n    n += row.count(0)"),
    ),
    ("comes again and again", room("return f(a, b, c)"), room("return f(a + 1, b, c)")),
    (
        "still has its three dots",
        ("has-room", "def g(row): ...\ndef f(*row): return g(row)"),
        ("has-room", "def g(row): ...\ndef f(*row): return len(row) > 3 and g(row)"),
    ),
    (
        "It drew random numbers",
        ("has-room", "import random\ndef f(*row): return random.random() > 2"),
        ("has-room", "import random\ndef f(*row): return len(row) > 3 and random.random()"),
    ),
    (
        "take each change back",
        move(f"cell = {GOOD}\nboard[cell] = 3 - me\nreturn cell", "own-win-or-block"),
        move(f"board[0] += 1\nboard[0] -= 1\nreturn {FREE}", "own-win-or-block"),
    ),
    (
        "Return the cell's index",
        move(f"return 'ABCDEFGHI'[{GOOD}]", "own-win-or-block"),
        move("return 'J'", "own-win-or-block"),
    ),
    (
        "this one has to print it",
        ("own-print-board", "def f(*cells): return '+-+-+-+\\n|1|1|0|'"),
        ("own-print-board", "def f(*cells): return 'done'"),
    ),
    (
        "Only the capitals differ",
        answer("respond", "Current board", "current board"),
        answer("respond", "Current board", "current grid"),
    ),
    (
        "It needs three results",
        ("own-find-move", "def f(*cells): return 'A'"),
        ("own-find-move", "def f(*cells): return 'A', False, False"),
    ),
    (
        "when it had yet to ask O's player",
        answer("play_game", "board[o_player(", "board[x_player("),
        answer("play_game", "board[x_player(board, me)]", "board[win_or_block(board, me)]"),
    ),
    (
        "with the wrong inputs",
        answer("play_game", "board[x_player(board, me)] = me", "board[x_player(board, me)] == me"),
        answer("play_game", "return winner(board)", "return me"),
    ),
    (
        "The game was over",
        answer("play_game", "winner(board) is None and ", ""),
        answer("play_game", "EMPTY in board", "board.count(EMPTY) > 1"),
    ),
    (
        "comes out if only the last board is counted",
        ("counted", COUNTS.format("path[-1:]")),
        ("counted", COUNTS.format("(path[-1:] if len(path) < 3 else [])")),
    ),
    ("counts cells 1-9", move(f"return {GOOD} + 1"), move(f"return {FREE} + 1")),
    ("a row and a column", move(f"return divmod({GOOD}, 3)"), move(f"return divmod({FREE}, 3)")),
    (
        "matches the board's value",
        move("return fast(board, me)"),
        move("return fast(board, me) if board[0] else 0"),
    ),
    (
        "Every miss involves the line",
        answer("win_or_block", ", [2, 4, 6]]", "]"),
        answer("win_or_block", ", [0, 4, 8], [2, 4, 6]]", "]"),
    ),
    (
        "it blocked when it could have won",
        move("return win_or_block(board, 3 - me)"),
        move("return win_or_block(board, 3 - me) if board[0] else 0"),
    ),
    (
        "it puts off a win",
        move(
            "worth = lambda cell: fast(after(board, cell, me), 3 - me) * (3 - 2 * me)\n"
            "return max(empty_cells(board), key=worth)"
        ),
        move(f"return {FREE} if threats(board, me) else perfect(board, me)"),
    ),
    (
        "Every miss allows a fork",
        move(f"return 4 if not board[4] and sum(board) < 2 else {GOOD}", "never-loses"),
        move(f"return {FREE}", "never-loses"),
    ),
    (
        "Every miss is as O",
        move(f"return {GOOD} if me == X else {FREE}"),
        move(f"return {GOOD} if me == X and board[0] else {FREE}"),
    ),
    (
        "It passes the rule",
        move(f"return {GOOD}", "top-row"),
        move(f"return {GOOD} if board[0] else 0", "top-row"),
    ),
    (
        "Its move blocks, but a win",
        answer("bigger", "[worth(board, cell, me", "[worth(board, cell, 3 - me"),
        ("own-bigger", "def f(board, me, lines): return 24 - board[::-1].index(0)"),
    ),
    (
        "positions that it failed, it was playing O",
        answer("bigger", "values = [", "values = [(me == X) * "),
        answer("bigger", "values = [", "values = [board[0] * "),
    ),
    (
        "when only these pieces are left",
        answer("four_winner", "0 <= col + 3", "col + 3"),
        answer("four_winner", "a, b, c, d in FOURS", "a, b, c, d in FOURS[1:]"),
    ),
    (
        "It never asked the player for a move",
        ("own-can-lose", "def f(player, me): return True"),
        ("own-can-lose", "def f(player, me): return player([0] * 9, X) < 9"),
    ),
    (
        "when it was not O's turn",
        answer("can_lose", "* 9, X, player", "* 9, me, player"),
        answer("can_lose", "== 3 - me", "== me"),
    ),
    (
        "which is the opponent's side",
        answer("can_lose", "empty_cells(board)\n", "[player(board, turn)]\n"),
        answer("can_lose", "== 3 - me", "== me"),
    ),
    (
        "never asked the player about that board",
        answer("can_lose", "cells = empty_cells(board)", "cells = empty_cells(board)[:1]"),
        answer("can_lose", "winner(board) == 3 - me", "False"),
    ),
]


@pytest.mark.parametrize(("words", "true", "alike"), CAUSES, ids=[row[0] for row in CAUSES])
def test_a_cause_is_named_only_where_it_is_true(words, true, alike):
    assert words in failed(*true)[0]
    assert words not in failed(*alike)[0]
    assert what_its_cells_show(*true) or "three dots" in words


def test_each_common_slip_and_pattern_has_a_row():
    for sentence in (*COMMON_SLIPS.values(), *PATTERNS.values()):
        assert any(words in sentence for words, _, _ in CAUSES), sentence


ERRORS = [
    "nowhere",
    "len[a]",
    "a[0]",
    "list(a)",
    "a()",
    "[a][str(b)]",
    "[a].index(7)",
    "f(a)",
    "[x for x, y in [(a,)]]",
    "{[a]: 1}",
    "row = (a,); row[0] = 1",
    "'|' + a",
    "int('a b')",
]


@pytest.mark.parametrize(("error", "pattern"), [*zip(ERRORS, MEANINGS, strict=True)], ids=ERRORS)
def test_an_error_is_given_a_meaning_only_if_python_raised_it(error, pattern):
    words = max(re.split(r"`|\\1", MEANINGS[pattern]), key=len)
    said, result, _ = failed(*room(error))
    assert words in said
    raised = result.explanation.failed_call.reply.error
    assert words not in failed(*room(f"raise {raised.name}({raised.message!r})"))[0]


def test_a_game_that_is_offered_can_be_replayed():
    assert "plays" in what_its_cells_show(*answer("avoid", "min(", "max("))[0]
