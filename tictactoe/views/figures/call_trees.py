"""Draw the tree of a reader's own recursive calls, for trace()."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from tictactoe.calls.call_tree import Branch, is_a_game_tree, move_between
from tictactoe.calls.tracer import RecordedCall
from tictactoe.display.colours import COLOURS, FAINT, GRID, INK, PAPER, WRONG
from tictactoe.notation.cells import EMPTY, LETTERS, Cells, X
from tictactoe.notation.text import as_marks
from tictactoe.search.tree import following, trimmed
from tictactoe.views.figures.layout import places
from tictactoe.views.figures.picture import Picture, box, canvas, stroke, write
from tictactoe.views.figures.trees import MOST_LEAVES, Node, tree_picture

Route = tuple[int, ...]  # which child to take, at each level from the top
MOST_LEVELS = 7


class CallTree:
    """The part of a call tree that fits in a picture, to be drawn at any stage of the run."""

    def __init__(self, tree: Branch, wrong: Sequence[RecordedCall], names: str = LETTERS) -> None:
        self.names = names  # of the cells
        self.wrong = wrong  # the smallest first
        self.is_a_game = is_a_game_tree(tree)
        self.shown = self._top(tree)
        self.calls = {branch.call for branch in self.shown.values()}
        self.hidden = sum(1 for _ in tree.walk()) - len(self.shown)

    def _top(self, tree: Branch) -> dict[Route, Branch]:
        """Choose the calls to draw: whole levels while they fit, then the way to the wrong call.

        With no wrong call, it follows the first call on each level.
        """
        branches = dict(_routes(tree, ()))
        goal = next(
            (route for route, branch in branches.items() if branch.call in self.wrong[:1]), ()
        )

        def below(route: Route) -> list[Route]:
            return [(*route, number) for number in range(len(branches[route].below))]

        def is_favoured(route: Route) -> bool:
            return bool(below(route)) and route[: len(goal)] == goal[: len(route)]

        def fits(routes: list[Route]) -> bool:
            width = self._width({route: branches[route] for route in routes})
            return width <= (MOST_LEAVES if self.is_a_game else 9)

        top: Route = ()
        return {r: branches[r] for r in trimmed(top, below, is_favoured, fits, MOST_LEVELS - 1)}

    def _width(self, shown: Mapping[Route, Branch]) -> int:
        opened = [branch for route, branch in shown.items() if (*route, 0) in shown]
        return len(shown) - len(opened) + sum(len(self._untried(branch)) for branch in opened)

    def _untried(self, branch: Branch) -> dict[str, Cells]:
        """Return the moves that a finished call skipped, though it searched others."""
        first = move_between(branch, branch.below[0])
        if not (self.is_a_game and first and branch.call.board and branch.call.result):
            return {}
        tried = {child.call.board for child in branch.below}
        moves = following(branch.call.board, first[1])
        return {letter: after for letter, after in moves.items() if after not in tried}

    def picture(self, returned: Collection[RecordedCall], current: RecordedCall | None) -> Picture:
        footer = "Under each board is what that call returned." if self.is_a_game else ""
        if self.hidden:
            footer += (
                f"\n{len(self.shown)} calls are drawn, and {self.hidden:,} more are folded away."
            )
        if self.is_a_game:
            return self._game_tree(returned, current, footer)
        return self._boxes(returned, current, footer.strip())

    def _folded(self, route: Route) -> int:
        is_opened = (*route, 0) in self.shown
        return 0 if is_opened else sum(1 for _ in self.shown[route].walk()) - 1

    def _game_tree(
        self, returned: Collection[RecordedCall], current: RecordedCall | None, footer: str
    ) -> Picture:
        nodes: dict[str, Node] = {}

        def add(route: Route, path: str) -> None:
            branch = self.shown[route]
            call, label = branch.call, _short(branch.call) if branch.call in returned else ""
            assert call.board
            others = [
                f"{name}={given.text}"
                for name, given in call.inputs.items()
                if not given.board and name != "self"
            ]
            nodes[path] = Node(
                call.board,
                EMPTY,
                label if branch.is_search or not label else f"gave {label}",
                self._folded(route),
                is_current=call is current,
                is_wrong=call in self.wrong and call in returned,
                note=_clipped("".join(others[:1]), 11),
            )
            if (*route, 0) in self.shown:
                for number, child in enumerate(branch.below):
                    cell, _ = move_between(branch, child) or (0, 0)
                    add((*route, number), path + LETTERS[cell])
                for letter, after in self._untried(branch).items():
                    nodes[path + letter] = Node(after, EMPTY, "", is_faded=True, note="")

        add((), "")
        if any(node.is_faded for node in nodes.values()):
            footer += "\nIt never tried the grey boards."
        return tree_picture(nodes, footer, self.names)

    def _boxes(
        self, returned: Collection[RecordedCall], current: RecordedCall | None, footer: str
    ) -> Picture:
        texts = {}
        for route in sorted(self.shown):
            call = self.shown[route].call
            result = f"returned {call.result.text}" if call.result and call in returned else ""
            more = f"{self._folded(route):,} below" if self._folded(route) else ""
            texts[route] = [_clipped(text, 28) for text in (_with_short_boards(call), result, more)]
        across = places(texts)
        wide = 0.25 + 0.08 * max(11, *(len(line) for lines in texts.values() for line in lines))
        tall, level = (0.68, 0.9) if self.hidden else (0.5, 0.72)
        width = max((max(across.values()) + 1) * (wide + 0.1) + 0.1, 0.072 * len(footer))
        height = (max(map(len, texts)) + 1) * level + (0.2 if footer else 0)
        outline = ["  " * len(route) + " ".join(lines).strip() for route, lines in texts.items()]
        picture, axes = canvas(width, height, "\n".join([*outline, footer]).rstrip())
        middles = {route: 0.1 + wide / 2 + at * (wide + 0.1) for route, at in across.items()}
        for route, (made, result, more) in texts.items():
            x, top = middles[route], 0.1 + len(route) * level
            edge = INK if self.shown[route].call is current else GRID
            box(
                axes,
                x - wide / 2,
                top,
                wide,
                tall,
                fc=WRONG if self.shown[route].call in self.wrong else PAPER,
                ec=edge,
                lw=2 if edge == INK else 1,
            )
            write(axes, x, top + 0.15, made, 9)
            write(axes, x, top + 0.35, result, 9, weight="bold", color=COLOURS[X])
            write(axes, x, top + 0.55, more, 8, color=FAINT)
            if route:
                stroke(axes, (middles[route[:-1]], x), (top - level + tall, top), color=GRID, lw=1)
        write(axes, width / 2, height - 0.05, footer, 9, color=FAINT, va="bottom")
        return picture


def _short(call: RecordedCall) -> str:
    return _clipped(call.result.text.replace("-", "−"), 10) if call.result else "failed"


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _routes(branch: Branch, route: Route) -> Iterator[tuple[Route, Branch]]:
    yield route, branch
    for number, child in enumerate(branch.below):
        yield from _routes(child, (*route, number))


def _with_short_boards(call: RecordedCall) -> str:
    inputs = [
        as_marks(given.board) if given.board else given.text for given in call.inputs.values()
    ]
    return f"{_clipped(call.name, 12)}({', '.join(inputs)})"
