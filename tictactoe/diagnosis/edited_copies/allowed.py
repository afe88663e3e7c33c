"""The allowlist of built-ins, modules and methods that an edited copy may use.

Each is known to touch nothing outside, and to end soon. An edit can hand any value to any of them,
so those that a big number would keep busy refuse one. Code that needs anything else is not copied.
"""

import ast
import builtins
from collections.abc import Callable, Collection, Iterator
from functools import cache
from importlib import import_module
from itertools import islice
from types import SimpleNamespace
from typing import Any

from tictactoe import players
from tictactoe.board import Board
from tictactoe.diagnosis.edited_copies.metering import LONGEST, OPERATION, SIZED, operation, sized
from tictactoe.players.move import Move, NoMove

AS_THEY_ARE = {
    "builtins": "abs all any bool chr dict divmod float frozenset int isinstance len list max min "
    "next object ord print repr reversed set sorted str sum super tuple type",
    "collections": "Counter defaultdict deque",
    "copy": "copy deepcopy",
    "functools": "cache lru_cache partial reduce wraps",
    "math": "ceil e exp fabs floor inf isclose log log2 pi sqrt tanh",
    "operator": "itemgetter",
    "random": "choice randint random randrange sample seed shuffle uniform",
    "tictactoe.players": " ".join(players.__all__),
}
WITH_SMALL_NUMBERS = {
    "builtins": "enumerate filter iter map pow range round zip",
    "itertools": "chain combinations count cycle islice permutations product repeat",
    "math": "comb factorial",
}
METHODS = (
    "add append appendleft clear copy count difference discard endswith extend find format "
    "fromkeys get index insert intersection isdigit issubset items join keys lower most_common pop "
    "popleft remove replace reverse rstrip setdefault sort split startswith strip union update "
    "upper values __init__ cache_clear cell is_over letter parse play reason turn winner"
)


class Uncopyable(Exception):
    """Raised for code that uses something not known to be harmless, such as a file."""


def _with_small_numbers(function: Callable[..., Any]) -> Callable[..., Any]:
    def modest(*inputs: object, **named: object) -> object:
        for given in (*inputs, *named.values()):
            if isinstance(given, int) and abs(given) > LONGEST:
                raise OverflowError
        result = function(*inputs, **named)
        return islice(result, LONGEST) if isinstance(result, Iterator) else sized(result)

    return modest


@cache
def _modules() -> dict[str, dict[str, Any]]:
    """Return the allowed members of each module, by the module's name."""
    modules: dict[str, dict[str, Any]] = {}
    for table in (AS_THEY_ARE, WITH_SMALL_NUMBERS):
        for module, names in table.items():
            for name in names.split():
                thing = getattr(import_module(module), name)
                is_modest = table is WITH_SMALL_NUMBERS
                modules.setdefault(module, {})[name] = (
                    _with_small_numbers(thing) if is_modest else thing
                )
    return modules


def allowed_version(thing: object) -> object:
    """Return the restricted version of a module or library function, or raise Uncopyable."""
    if any(thing is ours for ours in (Board, Move, NoMove)):
        return thing
    for name, contents in _modules().items():
        module = import_module(name)
        if thing is module:
            return SimpleNamespace(**contents)
        for member, version in contents.items():
            if thing is getattr(module, member):
                return version
    raise Uncopyable


def allowed_builtins() -> dict[str, Any]:
    errors = {
        name: thing
        for name, thing in vars(builtins).items()
        if isinstance(thing, type) and issubclass(thing, Exception)
    }
    ours = {"__import__": lambda name, *_: SimpleNamespace(**_modules()[name])}
    return _modules()["builtins"] | errors | ours | {OPERATION: operation, SIZED: sized}


def refuse_the_unknown(tree: ast.AST, own_attributes: Collection[str]) -> None:
    """Raise Uncopyable if the code uses an attribute or an import that is not on the allowlist.

    Attributes are listed because one can lead from an allowed value to anything else.
    """
    known = {*METHODS.split(), *own_attributes}
    known.update(*(contents for name, contents in _modules().items() if name != "builtins"))
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=name) if name not in known:
                raise Uncopyable
            case ast.Import(names=names) if any(each.name not in _modules() for each in names):
                raise Uncopyable
            case ast.ImportFrom(module=module, names=names):
                if any(each.name not in _modules().get(module or "", ()) for each in names):
                    raise Uncopyable
            case ast.FormattedValue(format_spec=ast.JoinedStr(values=parts)):  # a width, say
                if not all(isinstance(part, ast.Constant) for part in parts):
                    raise Uncopyable
