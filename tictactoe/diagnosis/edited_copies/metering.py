"""Instrument a copy's syntax tree, so that it counts its steps and no single step takes long."""

import ast
import operator
from copy import copy
from typing import Any

STEP = "_one_more_step"  # the built-in by which a copy counts its own steps
OPERATION, SIZED = "_modest_operation", "_modest_size"
LONGEST = 10_000  # the items of a list or text that a copy makes, or the bits of a number
GROWING = {ast.Add: "add", ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift", ast.Mod: "mod"}


def sized(value: Any) -> Any:
    """Return the value, or raise OverflowError if it is a huge number or a very long sequence.

    One edit can make a board double at each call, and fill the memory within thirty.
    """
    if isinstance(value, int):
        is_too_big = value.bit_length() > LONGEST
    else:
        is_too_big = hasattr(value, "__len__") and len(value) > LONGEST
    if is_too_big:
        raise OverflowError
    return value


def operation(name: str, left: Any, right: Any) -> object:
    """Apply the named arithmetic operator, or raise OverflowError if the result would be huge.

    One edit can ask for a power or a list that would take hours, within a single step.
    """
    match name.removeprefix("i"), left, right:
        case "pow" | "lshift", _, int():
            size = abs(right) * max(left.bit_length() if isinstance(left, int) else 0, 1)
        case "mul", int(), int() | float():
            size = 0
        case ("mul", int(times), items) | ("mul", items, int(times)) if hasattr(items, "__len__"):
            size = times * len(items)
        case "mod", str(), _ if "*" in left:  # a width that is one of the values
            raise OverflowError
        case _:
            size = 0
    if size > LONGEST:
        raise OverflowError
    return sized(getattr(operator, name)(left, right))


def metered(part: Any, done: dict[ast.AST, ast.AST]) -> Any:
    """Return a copy of a syntax tree with step counters and size checks added.

    Edited trees share most of their nodes, so `done` caches the nodes that have been converted.
    """
    if isinstance(part, list):
        return [metered(each, done) for each in part]
    if not isinstance(part, ast.AST):
        return part
    if part not in done:
        fields = {name: metered(content, done) for name, content in ast.iter_fields(part)}
        done[part] = _with_its_meter(ast.copy_location(type(part)(**fields), part))
    return done[part]


def _with_its_meter(node: Any) -> Any:
    """Add a step counter or a size check to one syntax node, if its kind needs one."""

    def call(name: str, *inputs: ast.expr, at: ast.AST = node) -> ast.expr:
        made = ast.Call(ast.copy_location(ast.Name(name, ast.Load()), at), list(inputs), [])
        return ast.copy_location(made, at)

    def operate(name: str, left: ast.expr, right: ast.expr) -> ast.expr:
        return call(OPERATION, ast.copy_location(ast.Constant(name), node), left, right)

    match node:
        case ast.FunctionDef() | ast.For() | ast.While():
            node.body.insert(0, ast.copy_location(ast.Expr(call(STEP)), node))
        case ast.Lambda():
            node.body = ast.copy_location(ast.BoolOp(ast.And(), [call(STEP), node.body]), node)
        case ast.comprehension():
            node.ifs.insert(0, call(STEP, at=node.iter))
        case ast.BinOp(op=ast.Add() | ast.Mod(), right=ast.Constant(value=int())):
            pass  # the commonest by far, and it makes nothing much bigger
        case ast.BinOp(op=op) if type(op) in GROWING:
            return operate(GROWING[type(op)], node.left, node.right)
        case ast.AugAssign(op=op, target=target) if type(op) in GROWING:
            read = copy(target)
            read.ctx = ast.Load()
            result = operate(f"i{GROWING[type(op)]}", read, node.value)
            return ast.copy_location(ast.Assign([target], result), node)
        case ast.Call(func=ast.Attribute(attr="join" | "replace" | "format")):
            return call(SIZED, node)
    return node
