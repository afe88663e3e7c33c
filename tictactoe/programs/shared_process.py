"""Decide whether all the runs of a Python program may safely share one process.

Sharing is about a hundred times as fast as starting one for each board. It is allowed only where
the program's text shows that no run can leave a trace for the next.
"""

import ast
import builtins
import sys
from collections.abc import Sequence
from pathlib import Path

from tictactoe.calls.source import names_in
from tictactoe.programs.running.runs import CONSOLE_COMMANDS

ANY_NAME = None
# The modules that it may import, and what it may use of each.
SHAREABLE: dict[str, set[str] | None] = {
    **dict.fromkeys(["__future__", "collections", "copy", "dataclasses", "enum"], ANY_NAME),
    **dict.fromkeys(["functools", "itertools", "math", "operator", "random", "re"], ANY_NAME),
    **dict.fromkeys(["string", "textwrap", "time", "typing"], ANY_NAME),
    "sys": {
        "argv",
        "exit",
        "maxsize",
        "platform",
        "setrecursionlimit",
        "stderr",
        "stdin",
        "stdout",
    },
    "os": {"linesep", "name", "system"},
    "numpy": {
        "all",
        "any",
        "array",
        "count_nonzero",
        "diag",
        "fliplr",
        "reshape",
        "sum",
        "where",
        "zeros",
    },
}
FAR_REACHING = {
    "open",
    "exec",
    "eval",
    "compile",
    "setattr",
    "delattr",
    "getattr",
    "vars",
    "breakpoint",
}
HARMLESS_DUNDERS = {"__name__", "__init__", "__main__", "__file__", "__doc__", "__class__"}


def can_share_a_process(sources: Sequence[Path]) -> bool:
    own_modules = {source.stem for source in sources}
    if len(sources) > 1 and any(s.stem in sys.stdlib_module_names for s in sources[1:]):
        return False
    try:
        trees = [ast.parse(source.read_bytes()) for source in sources]
    except (SyntaxError, ValueError):
        return len(sources) == 1  # it will fail in the same way each time
    except (RecursionError, MemoryError):
        return False
    return all(_leaves_no_trace(list(ast.walk(tree)), own_modules) for tree in trees)


def _leaves_no_trace(nodes: list[ast.AST], own_modules: set[str]) -> bool:
    """Tell whether a program's syntax shows that one run cannot affect the next."""
    modules: dict[str, str] = {}  # by the name that the program gives each
    imported: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                module = alias.name if isinstance(node, ast.Import) else node.module or ""
                if module in own_modules:
                    continue
                if module not in SHAREABLE:
                    return False
                imported.add(alias.asname or alias.name)
                if isinstance(node, ast.Import):
                    modules[alias.asname or alias.name] = module
                elif not _may_use(module, alias.name):
                    return False

    owners = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        match node:
            case ast.Name(id=name) if _is_far_reaching(name):
                return False
            case ast.Name(id=name) if name in modules and id(node) not in owners:
                return False  # under another name, anything could be done to it
            case ast.Attribute(attr=name) if name.startswith("__") and name not in HARMLESS_DUNDERS:
                return False
            case ast.Attribute(value=ast.Name(id=name)) if name in modules and not _may_use(
                modules[name], node.attr
            ):
                return False
            case ast.Attribute(ctx=ast.Store() | ast.Del()) if _is_not_its_own(node, imported):
                return False
            case ast.Call(func=ast.Attribute(attr="system") | ast.Name(id="system")):
                if not all(map(_only_dresses_the_console, node.args)):
                    return False
    return True


def _may_use(module: str, name: str) -> bool:
    allowed = SHAREABLE[module]
    return not name.startswith("_") if allowed is None else name in allowed


def _is_far_reaching(name: str) -> bool:
    return name in FAR_REACHING or (name.startswith("__") and name not in HARMLESS_DUNDERS)


def _is_not_its_own(attribute: ast.AST, imported: set[str]) -> bool:
    return any(name in imported or hasattr(builtins, name) for name in names_in(attribute)[:1])


def _only_dresses_the_console(command: ast.expr) -> bool:
    if isinstance(command, ast.IfExp):
        return _only_dresses_the_console(command.body) and _only_dresses_the_console(command.orelse)
    words = str(command.value).lower().split() if isinstance(command, ast.Constant) else []
    return 0 < len(words) <= 2 and words[0] in CONSOLE_COMMANDS
