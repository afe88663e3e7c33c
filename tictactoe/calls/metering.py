"""Change the syntax of a copy so that it counts its steps, and no step takes long."""

import ast
from copy import deepcopy

STEP, POWER = "_one_more_step", "_modest_power"


def modest_range(*ends: int) -> range:
    """One edit can ask for a range or a power that would take hours, within a single step."""
    if range(*ends)[100_000:]:
        raise OverflowError
    return range(*ends)


def modest_power(base: float, exponent: float) -> object:
    if abs(exponent) > 1_000 or abs(base) > 10**100:
        raise OverflowError
    return base**exponent


class _PowersAsCalls(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        call = ast.Call(ast.Name(POWER, ast.Load()), [node.left, node.right], [])
        return ast.copy_location(call, node) if isinstance(node.op, ast.Pow) else node


def with_steps_counted(original: ast.AST) -> ast.AST:
    """The same code, with a step at the start of each call and of each round of a loop."""
    tree: ast.AST = _PowersAsCalls().visit(deepcopy(original))
    if isinstance(tree, ast.FunctionDef):
        tree.decorator_list, tree.returns = [], None  # decorators are copied for themselves
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.FunctionDef | ast.For | ast.While):
            step = ast.Expr(ast.Call(ast.Name(STEP, ast.Load()), [], []))
            node.body.insert(0, ast.copy_location(step, node))
    return ast.fix_missing_locations(tree)
