"""The scheme, on generated slips, against the manual's rule worked out with the oracle."""

import re
from collections import namedtuple
from functools import cache
from html import unescape
from itertools import permutations
from random import Random
from types import SimpleNamespace

import oracle
import pytest
from support import ROOT

from tictactoe.board import Board
from tictactoe.grading.doubts import raise_doubts
from tictactoe.grading.one_submission.program_marks import mark_program
from tictactoe.grading.people import Person
from tictactoe.grading.weights import scheme_from
from tictactoe.programs.reading.habits import Habits
from tictactoe.programs.reading.transcript import learn_layout
from tictactoe.programs.running.runs import Launch, Run
from tictactoe.programs.session import reply_in

pytestmark = pytest.mark.xdist_group("scheme")

BOARDS = oracle.TOP_ROW_BOARDS
SCHEME = scheme_from({}, {})
WEIGHTS = {"prompt": 5, "first board": 10, "wins": 20, "blocks": 20, "win before block": 10}
WEIGHTS |= {"free cell": 10, "sentence": 15, "new board": 10}
GUESSED = {"wins": 472, "blocks": 279, "win before block": 11}
THE_ASSIGNMENTS = ("X moves to {}", "X moves to {} to win!", "X moves to {} to block.")
FINNISH = ("X siirtyy ruutuun {}", "X voittaa: {}", "X torjuu: {}")

# A test is a cell and the codes that it accepts there. A claim is 0, 1 (win) or 2 (block).
Branch = namedtuple("Branch", "tests cell mark letter claim")
PAIRS = {0: [(1, 2), (3, 6), (4, 8)], 1: [(0, 2), (4, 7)], 2: [(0, 1), (5, 8), (4, 6)]}
CHAIN = tuple(
    Branch(((cell, (0,)), *((other, (side,)) for other in pair)), cell, 1, cell, side)
    for side in (1, 2, 0)
    for cell in PAIRS
    for pair in (PAIRS[cell] if side else [()])
)
SLIPS = {
    "left out": lambda b, dice: b._replace(tests=((0, ()),)),
    "no test for empty": lambda b, dice: b._replace(tests=b.tests[1:]),
    "any mark will do": lambda b, dice: b._replace(tests=(*b.tests[:-1], (b.tests[-1][0], (1, 2)))),
    "tests another cell": lambda b, dice: b._replace(
        tests=(*b.tests[:-1], (dice.randrange(9), b.tests[-1][1]))
    ),
    "puts an O": lambda b, dice: b._replace(mark=2),
    "puts nothing": lambda b, dice: b._replace(mark=None),
    "puts it elsewhere": lambda b, dice: b._replace(cell=(b.cell + 1) % 3),
    "names another": lambda b, dice: b._replace(letter=(b.letter + 1) % 3),
    "claims another": lambda b, dice: b._replace(claim=(b.claim + 1) % 3),
}


def slipped(chain, dice):
    """Make one kind of slip in one branch, or in all of one kind, or swap two branches."""
    at, slip = dice.randrange(len(chain)), dice.choice([*SLIPS.values(), None])
    if slip is None:
        return (chain[at], *chain[:at], *chain[at + 1 :]) if chain[at].claim else chain
    is_everywhere = dice.random() < 0.3
    return tuple(
        slip(b, dice)
        if b.tests and (n == at or (is_everywhere and b.claim == chain[at].claim))
        else b
        for n, b in enumerate(chain)
    )


def played(chain, board):
    """Return the branch that it takes, and its new board."""
    for branch in chain:
        if all(board[cell] in codes for cell, codes in branch.tests):
            return branch, oracle.put(board, branch.cell, branch.mark) if branch.mark else board
    return None, board


def printed(chain, words, board):
    def grid(cells):
        return "".join("|{}|{}|{}|\n".format(*cells[row : row + 3]) for row in (0, 3, 6))

    branch, after = played(chain, board)
    sentence = words[branch.claim].format("ABC"[branch.letter]) if branch else ""
    return f"Board?\n{grid(board)}{sentence}\nNew board:\n{grid(after)}"


@cache
def habits():
    some = Random(0).sample(BOARDS, 60)
    return Habits(layout=learn_layout([(Board(b), printed(CHAIN, FINNISH, b)) for b in some]))


@cache
def reply_to(board, output):
    return reply_in(board, Run(output), habits())


def marked(chain, words=THE_ASSIGNMENTS):
    return _marked(chain, words)


@cache
def _marked(chain, words):
    return marked_by_replies(habits(), lambda board: reply_to(board, printed(chain, words, board)))


def marked_by_output(output):
    """Learn its layout from its own output, and mark it."""
    some = Random(0).sample(BOARDS, 60)
    its_habits = Habits(layout=learn_layout([(Board(board), output(board)) for board in some]))
    return marked_by_replies(its_habits, lambda b: reply_in(b, Run(output(b)), its_habits))


def marked_by_replies(its_habits, reply):
    """Mark it as `grade` does, but with no process, so that many can be tried."""
    program = SimpleNamespace(is_from_pages=False, found_in="")
    session = SimpleNamespace(
        habits=its_habits,
        has_a_prompt=lambda: True,
        ask=lambda boards: [reply(board) for board in boards],
        built=SimpleNamespace(program=program, launch=Launch(), warnings=()),
    )
    mark = mark_program(session)
    person = Person("", "", mark=mark, ours=SCHEME.total(mark))
    raise_doubts([person], SCHEME)
    return person


@cache
def stakes(board):
    """Return its part of strategy, its right moves, and what a sentence should claim of them."""
    wins, blocks = ({c for c in oracle.wins(board, side) if c < 3} for side in (1, 2))
    part = "blocks" if blocks else "free cell"
    if wins:
        part = "win before block" if blocks and not wins & blocks else "wins"
    return part, oracle.win_block_or_free(board, range(3)), 1 if wins else 2 if blocks else 0


@cache
def right_in(chain):
    """Return each part and board on which it is right."""
    right = {(part, board) for part in ("prompt", "first board") for board in BOARDS}
    for board in BOARDS:
        (part, cells, claim), (branch, after) = stakes(board), played(chain, board)
        drawn = [cell for cell in cells if after == oracle.put(board, cell, 1)]
        if drawn or (branch and after == board and branch.letter in cells):
            right.add((part, board))
            if drawn:
                right.add(("new board", board))
            if branch.claim == claim and drawn in ([], [branch.letter]):
                right.add(("sentence", board))
    return frozenset(right)


def by_the_manual(chain):
    total = 0
    for part, weight in WEIGHTS.items():
        boards = sum(stakes(board)[0] == part for board in BOARDS) or len(BOARDS)
        right, guessed = sum(name == part for name, _ in right_in(chain)), GUESSED.get(part, 0)
        total += weight * max(0, right - guessed) / (boards - guessed)
    return total


@cache
def chains():
    """Return the right chain, and families in which each has one more slip than the last."""
    dice, found = Random(37), [CHAIN]
    for _ in range(20):
        chain = CHAIN
        for _ in range(3):
            found.append(chain := slipped(chain, dice))
    return list(dict.fromkeys(found))


def test_the_mark_is_the_manuals():
    assert marked(CHAIN).ours == 100
    for chain in chains():
        assert marked(chain).ours == pytest.approx(by_the_manual(chain), abs=0.011)


def test_the_manuals_example():
    without_one_block = CHAIN[:12] + CHAIN[13:]
    manual = (ROOT / "docs/marking.md").read_text("utf-8")
    assert f"it gets {marked(without_one_block).ours}." in manual


def test_one_that_is_right_wherever_another_is_never_gets_less():
    pairs = [(a, b) for a, b in permutations(chains(), 2) if right_in(a) >= right_in(b)]
    assert len(pairs) > 2 * len(chains())
    assert [(a, b) for a, b in pairs if marked(a).ours < marked(b).ours] == []


@pytest.mark.parametrize(
    "ends_early", [lambda b: b[4] == 2 and b[8] == 1, lambda b: stakes(b)[2] == 1]
)
def test_ending_before_the_new_board_does_not_excuse_a_false_sentence(ends_early):
    swapped = tuple(b._replace(claim=(0, 2, 1)[b.claim]) for b in CHAIN)

    def output(board):
        whole = printed(swapped, THE_ASSIGNMENTS, board)
        return whole.split("New board:")[0] if ends_early(board) else whole

    person = marked_by_output(output)
    assert person.mark.shares["sentence"] == pytest.approx(977 / 1919)
    assert person.ours < marked(swapped).ours


@pytest.mark.parametrize(("cell", "code"), [(0, 1), (4, 2), (8, 1), (6, 0)])
def test_a_line_that_depends_on_one_cell_does_not_hide_that_cell_in_the_drawing(cell, code):
    def output(board):
        remark = "Interesting.\n" if board[cell] == code else ""
        return printed(CHAIN, THE_ASSIGNMENTS, board) + remark

    shares = marked_by_output(output).mark.shares
    assert (shares["first board"], shares["new board"]) == (1, 1)


def test_one_that_is_wrong_on_a_tenth_gets_no_more_than_95_without_a_look():
    looked_at = 0
    for chain in chains():
        parts = [(p, b) for b in BOARDS for p in (stakes(b)[0], "sentence", "new board")]
        wrong = {board for part, board in parts if (part, board) not in right_in(chain)}
        if len(wrong) >= len(BOARDS) / 10 and marked(chain).ours > 95:
            assert marked(chain).needs_a_look
            looked_at += 1
    assert looked_at > 2


ONLY_THE_SECOND = tuple(
    b._replace(tests=(b.tests[0], (b.tests[1][0], (1, 2)), b.tests[2])) if b.claim else b
    for b in CHAIN
)


@pytest.mark.parametrize(("words", "every"), [(THE_ASSIGNMENTS, 1), (FINNISH, 4)])
def test_a_page_gives_its_figures_and_only_examples_that_are_wrong(words, every):
    shown = 0
    for chain in [ONLY_THE_SECOND, *chains()[::every]]:
        mark = marked(chain, words).mark
        for part, html in mark.advice.items():
            for codes in re.findall(r"((?:[012] ){8}[012])<br>", html):
                assert (part, tuple(map(int, codes.split()))) not in right_in(chain)
                shown += 1
            text = unescape(html).replace(",", "")
            for right, boards in re.findall(r"(\d+) of the (\d+)", text):
                guessed = int([*re.findall(r"gets (\d+) right", text), 0][0])
                share = max(0, int(right) - guessed) / (int(boards) - guessed)
                assert mark.shares[part] == pytest.approx(share)
    assert shown > 20


def test_a_block_with_an_o_or_by_luck_earns_nothing():
    with_an_o = tuple(b._replace(mark=2) if b.claim == 2 else b for b in CHAIN)
    assert marked(with_an_o).mark.shares["blocks"] == 0
    assert marked(ONLY_THE_SECOND).mark.shares["blocks"] == 0
    assert "no better than a guess" in marked(ONLY_THE_SECOND).mark.advice["blocks"]
    assert marked(tuple(b._replace(tests=b.tests[1:]) if b.claim else b for b in CHAIN)).ours <= 85
