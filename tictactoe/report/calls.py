"""Chart a Python program from its text, without running it."""

import ast
from collections.abc import Iterator

from tictactoe.notation.errors import InputError
from tictactoe.views.picture import Picture
from tictactoe.views.structure import structure_chart

Def = ast.FunctionDef | ast.AsyncFunctionDef
TOP = "the program"


def chart_of(source: str, filename: str) -> Picture:
    try:
        module = ast.parse(source)
    except SyntaxError as error:
        raise InputError(f"{filename}, line {error.lineno}, is not Python: {error.msg}.") from None
    functions = dict(_functions(module))
    calls = {name: _calls(node, name, functions) for name, node in functions.items()}
    notes = {name: _takes_and_returns(node) for name, node in functions.items()}
    from_the_top = _calls(module, "", functions)
    if len(from_the_top) != 1:  # otherwise that one function is the top box
        calls = {TOP: from_the_top} | calls
        notes[TOP] = "the code outside any function" if functions else "has no functions"
    else:
        calls = {from_the_top[0]: calls[from_the_top[0]]} | calls
    return structure_chart(calls, notes)


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """All that is written in a scope, but not inside the functions and classes that it defines."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, Def | ast.ClassDef):
            yield from _own_nodes(child)


def _functions(scope: ast.AST, prefix: str = "") -> Iterator[tuple[str, Def]]:
    """Each function by its full name, such as Game.move."""
    for node in _own_nodes(scope):
        if isinstance(node, Def):
            yield prefix + node.name, node
        if isinstance(node, Def | ast.ClassDef):
            yield from _functions(node, f"{prefix}{node.name}.")


def _calls(scope: ast.AST, caller: str, functions: dict[str, Def]) -> list[str]:
    outwards = [caller.rsplit(".", cut)[0] + "." for cut in range(caller.count(".") + 1)] + [""]
    found: list[str] = []
    for node in _own_nodes(scope):
        match node:
            case ast.Call(func=ast.Name(id=name)):
                guesses = [around + name + end for around in outwards for end in ("", ".__init__")]
            case ast.Call(func=ast.Attribute(attr=name)):  # a method: the caller's own class first
                methods = [full for full in functions if full.endswith(f".{name}")]
                guesses = [around + name for around in outwards[1:-1]] + methods
            case _:
                continue
        found += [guess for guess in guesses if guess in functions][:1]
    return list(dict.fromkeys(found))


def _takes_and_returns(function: Def) -> str:
    inputs = [node.arg for node in _own_nodes(function.args) if isinstance(node, ast.arg)]
    returned = [node.value for node in _own_nodes(function) if isinstance(node, ast.Return)]
    results = [
        ", ".join(map(ast.unparse, value.elts if isinstance(value, ast.Tuple) else [value]))
        for value in returned
        if value
    ]
    gives = " or ".join(dict.fromkeys(results))
    if len(gives) > 50 and function.returns:
        gives = ast.unparse(function.returns)
    return f"takes: {', '.join(inputs) or 'nothing'}\nreturns: {gives or 'nothing'}"
