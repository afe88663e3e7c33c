"""Draw the call tree of a failing search, if it is small enough to fit in the feedback."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from html import escape

from tictactoe.calls.call_tree import Branch, call_tree
from tictactoe.calls.tracer import RecordedCall, Recording
from tictactoe.display.board_html import board_html
from tictactoe.display.colours import GRID, INK, WRONG
from tictactoe.display.panel import Exhibit
from tictactoe.notation.cells import Cells

MOST_LEAVES, MOST_LEVELS = 6, 4


@dataclass(frozen=True)
class SmallTree:
    """One call of a search, with its board, its result and the calls below it."""

    call: str
    board: Cells
    others: str  # its first input beside the board
    result: str
    is_wrong: bool
    below: Sequence["SmallTree"]


def small_tree(run: Recording, wrong: Collection[RecordedCall]) -> SmallTree | None:
    """Return the call tree of a recorded search, or None if it is too big or unfinished."""
    tree = call_tree(run) if run.has_all_calls else None
    if not (tree and tree.below) or _levels(tree) > MOST_LEVELS:
        return None
    branches = list(tree.walk())
    if sum(not branch.below for branch in branches) > MOST_LEAVES:
        return None
    return _plain(tree, wrong) if all(at.call.board and at.call.result for at in branches) else None


def _levels(branch: Branch) -> int:
    return 1 + max(map(_levels, branch.below), default=0)


def _plain(branch: Branch, wrong: Collection[RecordedCall]) -> SmallTree:
    call = branch.call
    assert call.board and call.result
    others = [f"{name}={given.text}" for name, given in call.inputs.items() if not given.board]
    below = [_plain(each, wrong) for each in branch.below]
    return SmallTree(
        call.text, call.board, "".join(others[:1]), call.result.text, call in wrong, below
    )


def tree_exhibit(tree: SmallTree) -> Exhibit:
    """Draw a call tree at the right of the feedback panel, where it adds no height."""
    caption = "Its calls, and what each returned:"
    style = "float:right;margin:4px 0 4px 16px;text-align:center;font-size:12px;line-height:1.2"
    html = f'<div style="{style}"><div>{caption}</div>{_html(tree)}</div>'
    return Exhibit("\n".join([caption, *_outline(tree, 1)]), html)


def _outline(tree: SmallTree, level: int) -> list[str]:
    mark = "   <- wrong" if tree.is_wrong else ""
    lines = [f"{'    ' * level}{tree.call} returned {tree.result}{mark}"]
    return lines + [line for each in tree.below for line in _outline(each, level + 1)]


def _html(tree: SmallTree) -> str:
    board = board_html(tree.board, size=15, names=" " * 9)
    shade = f"background:{WRONG};color:{INK};" if tree.is_wrong else ""
    words = f"{tree.result[:12]} (wrong)" if tree.is_wrong else tree.result[:12]
    node = (
        f'<div style="display:inline-block" title="{escape(tree.call)}">{board}'
        f"<div>{escape(tree.others[:12])}</div>"
        f'<div style="{shade}"><b>{escape(words)}</b></div></div>'
    )
    if below := "".join(map(_html, tree.below)):
        node += f'<div style="border-top:2px solid {GRID};white-space:nowrap">{below}</div>'
    return f'<div style="display:inline-block;vertical-align:top;margin:0 4px">{node}</div>'
