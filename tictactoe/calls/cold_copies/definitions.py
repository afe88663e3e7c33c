"""Search the reader's source for a variable's initial value, and other code that writes to it."""

import ast
import builtins
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from types import FunctionType

from tictactoe.calls.cold_copies.variables import Attribute, Default, Enclosed, Global, Variable
from tictactoe.calls.reachable import names_for, own_functions
from tictactoe.calls.source import definition, names_in, parsed, text_of, texts_around

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
FILLING_METHODS = {"add", "append", "extend", "fill", "insert", "setdefault", "update"}


def first_values(variable: Variable) -> Iterator[ast.expr]:
    """Yield the expressions that may have set the variable's initial value, the surest first."""
    match variable:
        case Global():
            yield from _of_a_global(variable.name, variable.user)
        case Enclosed():
            for scope in _scopes_around(variable.user):
                yield from _without_locals(_assigned_in(scope, variable.name), scope)[:1]
        case Default() if written := definition(variable.user.__code__):
            yield from _default_in(written.node, variable.name)
        case Attribute():
            yield from _of_an_attribute(variable)


def _of_a_global(name: str, user: FunctionType) -> list[ast.expr]:
    """Return the expression last assigned to a global variable, in a list that may be empty.

    In the function's own file, a line above it is preferred: those below may not have run yet.
    """
    own_text = text_of(user.__code__)
    for text in texts_around(user):
        found = [at for at in _assigned_in(parsed(text), name) if name not in names_in(at)]
        above = [at for at in found if text != own_text or at.lineno < user.__code__.co_firstlineno]
        if found:
            return above[-1:] or found[:1]
    return []


def _of_an_attribute(variable: Attribute) -> Iterator[ast.expr]:
    """Yield the expressions that may have given an attribute its initial value."""
    owner, name, user = variable.owner, variable.name, variable.user
    holders = [holder for holder, value in user.__globals__.items() if value is owner]
    for holder in holders:
        for made in _of_a_global(holder, user):
            if isinstance(made, ast.Call) and not isinstance(owner, FunctionType):
                yield ast.fix_missing_locations(ast.Attribute(made, name, ast.Load()))
        yield from _of_a_global(f"{holder}.{name}", user)
    if isinstance(owner, FunctionType):
        for scope in _scopes_around(owner):
            yield from _without_locals(
                _assigned_in(scope, f"{owner.__code__.co_name}.{name}"), scope
            )[:1]
        return
    kind = owner if isinstance(owner, type) else type(owner)
    for method in [getattr(kind, "__init__", None), getattr(kind, "__post_init__", None)]:
        if isinstance(method, FunctionType) and (written := definition(method.__code__)):
            target = f"{method.__code__.co_varnames[0]}.{name}"
            yield from _without_locals(_assigned_in(written.node, target), written.node)[:1]
    for text in texts_around(user):
        for node in ast.walk(parsed(text)):
            if isinstance(node, ast.ClassDef) and node.name == kind.__name__:
                yield from map(_out_of_its_field, _assigned_in(node, name)[:1])


def _out_of_its_field(value: ast.expr) -> ast.expr:
    """Turn a dataclass's `field(default_factory=dict)` into `dict()`."""
    for word in getattr(value, "keywords", ()):
        if word.arg == "default_factory":
            return ast.fix_missing_locations(ast.Call(word.value, [], []))
    return value


def _default_in(function: ast.AST, name: str) -> Iterator[ast.expr]:
    assert isinstance(function, ast.FunctionDef | ast.Lambda)
    inputs = function.args
    in_order = zip([*inputs.posonlyargs, *inputs.args][::-1], inputs.defaults[::-1], strict=False)
    for given, default in [*in_order, *zip(inputs.kwonlyargs, inputs.kw_defaults, strict=True)]:
        if given.arg == name and default:
            yield default


def _scopes_around(function: FunctionType) -> list[ast.FunctionDef]:
    """Return the functions inside which this one is defined, the innermost first."""
    written = definition(function.__code__)
    nodes = ast.walk(parsed(text_of(function.__code__))) if written else ()
    return [
        node
        for node in nodes
        if written and isinstance(node, ast.FunctionDef) and node is not written.node
        if written.node in ast.walk(node)
    ][::-1]


def _without_locals(values: list[ast.expr], scope: ast.AST) -> list[ast.expr]:
    """Keep the expressions that use none of this scope's locals, and so can be evaluated later."""
    gone = {node.arg for node in ast.walk(scope) if isinstance(node, ast.arg)}
    gone.update(names_in(scope, ast.Store))
    return [at for at in values if not (gone - {*names_in(at, ast.Store)}) & {*names_in(at)}]


@lru_cache(maxsize=2_000)
def _assigned_in(scope: ast.AST, target: str) -> list[ast.expr]:
    """Return what this scope's own statements assign to a name, or to a `name.attribute`."""
    return [
        value
        for node in _walk(scope, lambda node: not isinstance(node, SCOPES))
        for place, value in _assignments(node)
        if isinstance(place, ast.Name | ast.Attribute) and ast.unparse(place) == target
    ]


def _assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                yield from zip(target.elts, node.value.elts, strict=False)
            else:
                yield target, node.value


def _walk(node: ast.AST, enters: Callable[[ast.AST], bool]) -> Iterator[ast.AST]:
    for child in filter(enters, ast.iter_child_nodes(node)):
        yield child
        yield from _walk(child, enters)


def is_filled_elsewhere(variable: Variable, function: object) -> bool:
    """Tell whether code that the function never runs puts something into the variable.

    A training does, or a loop that lists the base cases. A copy made from the variable's definition
    would then lack data that it needs.
    """
    owns = own_functions(function)
    name, runs = variable.name, _names_that_run(function, owns)

    def could_fill_it(node: ast.AST) -> bool:
        hides_it = isinstance(variable, Global) and _has_a_local(node, name)
        return getattr(node, "name", None) not in runs and not hides_it

    for text in {text for own in owns for text in texts_around(own)}:
        if any(_fills(node, name, runs) for node in _walk(parsed(text), could_fill_it)):
            return True
    return False


def _has_a_local(function: ast.AST, name: str) -> bool:
    nodes = list(ast.walk(function)) if isinstance(function, ast.FunctionDef) else []
    inputs = [node.arg for node in nodes if isinstance(node, ast.arg)]
    is_global = any(isinstance(node, ast.Global) and name in node.names for node in nodes)
    return bool(nodes) and name in (*inputs, *names_in(function, ast.Store)) and not is_global


def _names_that_run(function: object, owns: list[FunctionType]) -> set[str]:
    """Return the names of the functions and methods that a call of this function can run."""
    names = {"__call__", "__init__", "__post_init__", "__missing__", "__getitem__", "__setitem__"}
    names.add(getattr(function, "__name__", ""))
    names.update(own.__code__.co_name for own in owns if not _is_a_method(own))
    for own in owns * len(owns):  # often enough to follow any chain of calls
        if own.__code__.co_name in names:
            names.update(names_for(own.__code__, "LOAD_ATTR", "LOAD_METHOD"))
    return names


def _is_a_method(function: FunctionType) -> bool:
    *outer, _ = function.__code__.co_qualname.split(".")
    return bool(outer) and outer[-1] != "<locals>"


def _fills(node: ast.AST, name: str, runs: set[str]) -> bool:
    """Tell whether this syntax node may write to the variable of this name."""
    match node:
        case ast.Global(names=names):
            return name in names
        case ast.Subscript(value=holder, ctx=ast.Store()) | ast.AugAssign(target=holder):
            return _is_about(name, [holder])
        case ast.Call(func=ast.Attribute(value=holder, attr=method)) if method in FILLING_METHODS:
            return _is_about(name, [holder])
        case ast.Call(func=ast.Name(id=called) | ast.Attribute(attr=called)):
            is_unknown = called not in runs and called not in (*vars(builtins), "display", "trace")
            inputs = [*node.args, *(word.value for word in node.keywords)]
            return is_unknown and _is_about(name, inputs)
    return False


def _is_about(name: str, expressions: Iterable[ast.expr]) -> bool:
    """Tell whether any of the expressions is the variable of this name, or an item of it."""
    for node in expressions:
        while isinstance(node, ast.Subscript):
            node = node.value
        if name in (getattr(node, "id", None), getattr(node, "attr", None)):
            return True
    return False
