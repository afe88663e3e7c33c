"""Seed the random numbers that a reader's function uses, so that any call can be repeated."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from random import Random, SystemRandom
from types import BuiltinFunctionType, MethodType, ModuleType
from typing import Any

from tictactoe.calls.reachable import names_for, own_functions, reachable

# Generators that are made during a call, or by the operating system, are out of our reach.
UNSEEDABLE = {"Random", "SystemRandom", "default_rng", "RandomState", "Generator"}
UNSEEDABLE |= {"secrets", "urandom"}


class RandomGenerators:
    """All the random number generators that a function can reach."""

    def __init__(self, function: object) -> None:
        things: list[Any] = [
            thing.__self__ if isinstance(thing, MethodType | BuiltinFunctionType) else thing
            for thing in reachable(function)
        ]
        words = {t.__name__ for t in things if isinstance(t, ModuleType) or _makes_generators(t)}
        self.names: dict[int, str] = {}
        for own in own_functions(function):
            words.update(names_for(own.__code__, "IMPORT_NAME", "IMPORT_FROM", "LOAD_ATTR"))
            words.update(names_for(own.__code__, "LOAD_METHOD"))
            self.names |= {id(thing): name for name, thing in own.__globals__.items()}
        is_numpy_used = "numpy.random" in words or {"numpy", "random"} <= words
        modules = [random, import_module("numpy.random")] if is_numpy_used else [random]
        self.modules = {id(module.random.__self__): module for module in modules}
        things += [module.random.__self__ for module in modules]
        self.all = list(dict.fromkeys(filter(is_a_generator, things)))
        self.is_unseedable = bool(words & UNSEEDABLE) or SystemRandom in map(type, things)
        self.untouched: dict[int, list[object]] = {}  # for the latest seed, what each draws first
        self.used: dict[int, Any] = {}  # the generators that it was seen to draw from

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Save the generators' states, and restore them at the end of the `with` block.

        The reader's own random numbers then go on as if nothing had happened.
        """
        states = [_state_of(each) for each in self.all]
        try:
            yield
        finally:
            for generator, state in zip(self.all, states, strict=True):
                _set_state(generator, state)

    @contextmanager
    def seeded_once(self) -> Iterator[None]:
        """Seed the generators with 0 for a `with` block, and restore their states at its end."""
        with self.borrowed():
            self.seed(0)
            yield

    def seed(self, seed: int) -> None:
        for generator in self.all:
            if hasattr(generator, "seed"):
                generator.seed(seed)
            else:
                _bits_of(generator).state = type(_bits_of(generator))(seed).state

    def has_drawn(self, seed: int) -> bool:
        """Tell whether any generator may have been used since it was given this seed.

        An unused generator's next number is the first that this seed gives.
        """
        following = [_next_number(each) for each in self.all]
        if seed not in self.untouched:
            self.seed(seed)
            self.untouched = {seed: [_next_number(each) for each in self.all]}
        for each, now, first in zip(self.all, following, self.untouched[seed], strict=True):
            if now != first:
                self.used[id(each)] = each
        return self.is_unseedable or following != self.untouched[seed]

    def seeding_code(self, seed: int) -> str:
        """Return Python code that seeds the generators as we did, or "" if no code would."""
        lines = [self._seeding_line(generator, seed) for generator in self.used.values()]
        return "\n".join(lines) if all(lines) and not self.is_unseedable else ""

    def _seeding_line(self, generator: object, seed: int) -> str:
        module = self.modules.get(id(generator))
        name = self.names.get(id(module or generator))
        if not name:
            return f"from {module.__name__} import seed\nseed({seed})" if module else ""
        if hasattr(generator, "seed"):
            return f"{name}.seed({seed})"
        bits = f"{name}.bit_generator" if hasattr(generator, "bit_generator") else name
        return f"{bits}.state = type({bits})({seed}).state"


def is_a_generator(thing: object) -> bool:
    numpy = sys.modules.get("numpy.random")
    kinds = (numpy.Generator, numpy.RandomState, numpy.BitGenerator) if numpy else ()
    return type(thing) is Random or isinstance(thing, kinds)


def _makes_generators(thing: Any) -> bool:
    return callable(thing) and getattr(thing, "__name__", None) in UNSEEDABLE


def _bits_of(generator: Any) -> Any:
    return getattr(generator, "bit_generator", generator)


def _next_number(generator: Any) -> object:
    return generator.random() if hasattr(generator, "random") else generator.random_raw()


def _state_of(generator: Any) -> object:
    if isinstance(generator, Random):
        return generator.getstate()
    is_legacy = hasattr(generator, "get_state")
    return generator.get_state(legacy=False) if is_legacy else _bits_of(generator).state


def _set_state(generator: Any, state: Any) -> None:
    if isinstance(generator, Random):
        generator.setstate(state)
    elif hasattr(generator, "set_state"):
        generator.set_state(state)
    else:
        _bits_of(generator).state = state
