"""Change the syntax of a copy so that it counts its steps, and no step takes long."""

import ast
from collections.abc import Sized

from tictactoe.calls.source import copied

STEP, POWER, LIST = "_one_more_step", "_modest_power", "_modest_list"


def modest_range(*ends: int) -> range:
    """One edit can ask for a range or a power that would take hours, within a single step."""
    if range(*ends)[100_000:]:
        raise OverflowError
    return range(*ends)


def modest_power(base: float, exponent: float) -> object:
    if abs(exponent) > 1_000 or abs(base) > 10**100:
        raise OverflowError
    return base**exponent


def modest_list(joined: object) -> object:
    """One edit can make a board double at each call, and fill the memory within thirty."""
    if isinstance(joined, Sized) and len(joined) > 10_000:
        raise OverflowError
    return joined


class _Modest(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.BinOp(op=ast.Pow()):
                call = ast.Call(ast.Name(POWER, ast.Load()), [node.left, node.right], [])
            case ast.BinOp(right=ast.Subscript(slice=ast.Slice())):
                call = ast.Call(ast.Name(LIST, ast.Load()), [node], [])
            case _:
                return node
        return ast.copy_location(call, node)


def with_steps_counted(original: ast.AST) -> ast.AST:
    """The same code, with a step at the start of each call and of each round of a loop."""
    tree: ast.AST = _Modest().visit(copied(original))
    if isinstance(tree, ast.FunctionDef):
        tree.decorator_list, tree.returns = [], None  # decorators are copied for themselves
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.FunctionDef | ast.For | ast.While):
            step = ast.Expr(ast.Call(ast.Name(STEP, ast.Load()), [], []))
            node.body.insert(0, ast.copy_location(step, node))
    return ast.fix_missing_locations(tree)
