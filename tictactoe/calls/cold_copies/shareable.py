"""Decide what a copy of a function may share with the original: what leads to no file or data."""

from enum import Enum
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from tictactoe.calls.reachable import names_for
from tictactoe.calls.seeding import is_a_generator

PACKAGES = frozenset(
    [
        "IPython",
        "_abc",
        "_bisect",
        "_collections",
        "_functools",
        "_heapq",
        "_operator",
        "abc",
        "array",
        "bisect",
        "builtins",
        "collections",
        "copy",
        "copyreg",
        "dataclasses",
        "decimal",
        "enum",
        "fractions",
        "functools",
        "heapq",
        "itertools",
        "math",
        "numpy",
        "operator",
        "random",
        "re",
        "reprlib",
        "statistics",
        "string",
        "sys",
        "tictactoe",
        "time",
        "types",
        "typing",
    ]
)
# Within those packages, these names write files, or get at variables behind our back.
WAYS_OUT = frozenset(
    [
        "__import__",
        "__main__",
        "dump",
        "eval",
        "exec",
        "get_ipython",
        "globals",
        "memmap",
        "modules",
        "open",
        "save",
        "save_program",
        "savetxt",
        "savez",
        "savez_compressed",
        "tofile",
    ]
)


def is_harmless(code: CodeType) -> bool:
    """Tell whether this code imports only known packages, and names nothing like open or eval."""
    names = names_for(code, "LOAD_GLOBAL", "LOAD_NAME", "LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")
    imports = names_for(code, "IMPORT_NAME")
    return WAYS_OUT.isdisjoint(names) and all(map(_is_known, imports))


def uses_a_librarys_data(function: FunctionType) -> bool:
    """Tell whether a function uses a list, set or dictionary that belongs to a library's module.

    A copy would share that module, and so the data too.
    """
    used = map(function.__globals__.get, names_for(function.__code__, "LOAD_GLOBAL"))
    modules = [vars(each) for each in used if isinstance(each, ModuleType) and can_be_shared(each)]
    taken = names_for(function.__code__, "LOAD_ATTR", "LOAD_METHOD")
    return any(isinstance(held.get(name), dict | list | set) for held in modules for name in taken)


def can_be_shared(thing: Any) -> bool:
    """Tell whether a copy may share this value: library code, or a value with no reader's data.

    A random number generator is shared too, because whoever runs a copy restores its state.
    """
    if isinstance(thing, BuiltinFunctionType | MethodType):
        owner = thing.__self__
        return thing.__name__ not in WAYS_OUT and (owner is None or can_be_shared(owner))
    if isinstance(thing, ModuleType):
        return _is_known(thing.__name__)
    if isinstance(thing, FunctionType):
        is_generated = thing.__code__.co_filename.startswith("<")  # by @dataclass, say
        is_known = is_generated or _is_known(thing.__globals__.get("__name__"))
        return is_known and thing.__name__ not in WAYS_OUT
    if isinstance(thing, type):
        return issubclass(thing, Enum) or _is_known(thing.__module__)
    home = type(thing).__module__.split(".")[0]
    is_fixed = isinstance(thing, Enum | bytes | range) or type(thing) is object
    if home == "numpy" and callable(thing):
        return thing.__name__ not in WAYS_OUT
    return is_fixed or is_a_generator(thing) or home in ("tictactoe", "typing", "re")


def _is_known(module: object) -> bool:
    return str(module).split(".")[0] in PACKAGES
