"""Find which function calls which in a Python program, from its source and without running it."""

import ast
from collections.abc import Iterator, Mapping
from pathlib import Path

from tictactoe.errors import InputError

Def = ast.FunctionDef | ast.AsyncFunctionDef
TOP = "the program"


def calls_in(sources: Mapping[str, str]) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Return the functions that each function calls, and a note on its inputs and results.

    `sources` maps each file's name to its text.
    """
    module = ast.Module([], [])
    for filename, source in sources.items():
        try:
            module.body += ast.parse(source).body
        except SyntaxError as error:
            raise InputError(
                f"{filename}, line {error.lineno}, is not Python: {error.msg}."
            ) from None
        except (RecursionError, MemoryError):
            raise InputError(
                f"{filename} is nested too deeply for Python: shorten its longest chain."
            ) from None
    functions = dict(_functions(module))
    modules = {Path(filename).stem for filename in sources}
    calls = {name: _calls(node, name, functions, modules) for name, node in functions.items()}
    notes = {name: _takes_and_returns(node) for name, node in functions.items()}
    from_the_top = _calls(module, "", functions, modules)
    if len(from_the_top) == 1:  # that one function is the top box
        return {from_the_top[0]: calls[from_the_top[0]]} | calls, notes
    notes[TOP] = "the code outside any function" if functions else "has no functions"
    return {TOP: from_the_top} | calls, notes


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """Yield the syntax nodes of a scope, but not those inside its nested functions and classes."""
    waiting = list(ast.iter_child_nodes(scope))[::-1]  # no recursion: each elif is one level deeper
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, Def | ast.ClassDef):
            waiting += list(ast.iter_child_nodes(node))[::-1]


def _functions(scope: ast.AST, prefix: str = "") -> Iterator[tuple[str, Def]]:
    """Yield each function in a scope, with its qualified name, such as Game.move."""
    for node in _own_nodes(scope):
        if isinstance(node, Def):
            yield prefix + node.name, node
        if isinstance(node, Def | ast.ClassDef):
            yield from _functions(node, f"{prefix}{node.name}.")


def _calls(scope: ast.AST, caller: str, functions: dict[str, Def], modules: set[str]) -> list[str]:
    """Return the qualified names of the program's own functions that this scope calls."""
    outwards = [caller.rsplit(".", cut)[0] + "." for cut in range(caller.count(".") + 1)] + [""]
    found: list[str] = []
    for node in _own_nodes(scope):
        match node:
            case ast.Call(func=ast.Name(id=name)):
                guesses = [around + name + end for around in outwards for end in ("", ".__init__")]
            case ast.Call(func=ast.Attribute(value=owner, attr=name)):
                # A method: the caller's own class comes first.
                methods = [full for full in functions if full.endswith(f".{name}")]
                guesses = [around + name for around in outwards[1:-1]] + methods
                if isinstance(owner, ast.Name) and owner.id in modules:
                    guesses = [name]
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
