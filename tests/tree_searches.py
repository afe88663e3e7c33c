"""Right tree searches of several designs, and wrong ones with the slips that people report."""

from project_answers import ANSWERS

DICTIONARIES = ANSWERS["tree_search"]
GAIN = "final * {X: 1, O: -1}[just_moved]"
CLASSES = """
import math, random

class Node:
    def __init__(self, board, me, rules, parent=None, move=None):
        self.board, self.me, self.parent, self.move = board, me, parent, move
        self.untried = list(rules[0](board))
        self.is_over = rules[2](board) is not None
        self.children, self.visits, self.total = [], 0, 0

    def appeal(self):
        return self.total / self.visits + math.sqrt(2 * math.log(self.parent.visits) / self.visits)

def tree_search(board, me, rules, rounds):
    root = Node(board, me, rules)
    for _ in range(rounds):
        node = root
        while not node.is_over and not node.untried:
            node = max(node.children, key=Node.appeal)
        if not node.is_over:
            move = node.untried.pop()
            child = Node(rules[1](node.board, move, node.me), 3 - node.me, rules, node, move)
            node.children.append(child)
            node = child
        trial, mover = node.board, node.me
        while (final := rules[2](trial)) is None:
            trial, mover = rules[1](trial, random.choice(rules[0](trial)), mover), 3 - mover
        while node:
            node.visits += 1
            node.total += final if node.me == O else -final
            node = node.parent
    return max(root.children, key=lambda child: child.visits).move
"""
MINIMAX = """
def worth(board, me, rules, depth):
    if rules[2](board) is not None or depth == 0:
        return (rules[2](board) or 0) * (3 - 2 * me)
    return max(-worth(rules[1](board, m, me), 3 - me, rules, depth - 1) for m in rules[0](board))

def tree_search(board, me, rules, rounds):
    return min(rules[0](board), key=lambda m: worth(rules[1](board, m, me), 3 - me, rules, 99))
"""


def edited(right, wrong, text=DICTIONARIES):
    assert right in text
    return text.replace(right, wrong)


HALVES = f"({GAIN} + 1) / 2"
BY_AVERAGE = "visits.get(choice, 0) for", "totals[choice] / visits[choice] for"
RIGHT = {
    "dictionaries": DICTIONARIES,
    "classes": CLASSES,
    "wins as 1 and draws as a half": edited(GAIN, HALVES),
    "the best average": edited(*BY_AVERAGE),
    "a bonus of 0.5": edited("1.4", "0.5"),
    "a bonus of 2": edited("1.4", "2"),
    "classes with halves": edited(
        "final if node.me == O else -final",
        "(1 + (final if node.me == O else -final)) / 2",
        CLASSES,
    ),
}
DESCENT = "while leaf in visits and result_of(leaf) is None:"
WRONG = {
    "flat playouts": edited(DESCENT, "while leaf == top:"),
    "the child's own visits in the logarithm": edited("log(visits[board])", "log(visits[choice])"),
    "a draw counts as a loss": edited(GAIN, f"({GAIN} or -1)"),
    "every level counts for the side at the top": edited("[just_moved]", "[me]"),
    "the tree grows on past a finished game": edited(
        DESCENT, "while leaf in visits and moves_of(leaf):"
    ),
    "only X's results are recorded": edited(GAIN, "final"),
    "only the leaf is updated": edited(
        "just_moved in path:", "just_moved in path[-1:]:", edited("{top: 0}, {", "{top: 1}, {")
    ),
    "a total in place of an average": edited(
        "totals[choice] / visits[choice] + b", "totals[choice] + b"
    ),
    "a draw counts as a win": edited(GAIN, f"({GAIN} or 1)"),
    "a total is for the side to move": edited(GAIN, f"-{GAIN}"),
    "a draw is a loss at the leaf, and turns its sign": edited(
        GAIN, f"({GAIN} or (1 if just_moved == mover else -1))"
    ),
    "a draw is a win at the leaf, and turns its sign": edited(
        GAIN, f"({GAIN} or (-1 if just_moved == mover else 1))"
    ),
    "playouts take the first move": edited("random.choice(moves_of(board))", "moves_of(board)[0]"),
    "minimax": MINIMAX,
    "minimax, four moves deep": edited("99", "3", MINIMAX),
    "rounds for each move": edited("range(rounds)", "range(rounds * len(moves_of(board)))"),
    "always 100 rounds": edited("range(rounds)", "range(100)"),
}
