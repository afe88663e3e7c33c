"""Take charge of a function's random numbers, so that its every run can be made again."""

import pickle
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from math import prod
from random import Random, SystemRandom
from types import BuiltinFunctionType, MethodType, ModuleType
from typing import Any, NamedTuple, cast

from tictactoe.calls.reach import names_for, own_functions, reachable

MOST_OUTCOMES = 30  # with more than these, we take a sample of as many
# Dice that are made during a call, or by the operating system, are out of our reach.
UNSEEDABLE = {"Random", "SystemRandom", "default_rng", "RandomState", "secrets", "urandom"}


class Luck(NamedTuple):
    seed: int = 0
    picks: tuple[int, ...] = ()  # what its first choices among a few things come to


@dataclass
class Draws:
    """What one call left to chance."""

    picks: list[int] = field(default_factory=list)
    among: list[int] = field(default_factory=list)  # how many things, for each pick
    are_too_many: bool = False  # to follow each outcome

    def other_luck(self, luck: Luck) -> list[Luck]:
        """The outcomes that part from this one, beyond the picks that it was given."""
        return [
            Luck(luck.seed, (*self.picks[:at], pick))
            for at in range(len(luck.picks), len(self.picks))
            for pick in range(self.among[at])
            if pick != self.picks[at]
        ]


class Dice:
    """All the sources of random numbers that a function can get at."""

    def __init__(self, function: object) -> None:
        things = [
            getattr(t, "__self__", t) if isinstance(t, MethodType | BuiltinFunctionType) else t
            for t in reachable(function)
        ]
        words = {thing.__name__ for thing in things if isinstance(thing, ModuleType | type)}
        for own in own_functions(function):
            words.update(names_for(own.__code__, "IMPORT_NAME", "LOAD_ATTR", "LOAD_METHOD"))
        if "random" in words:
            things.append(cast(Any, random.random).__self__)
        if "numpy.random" in words or {"numpy", "random"} <= words:
            things.append(import_module("numpy.random").random.__self__)
        self.plain = list(dict.fromkeys(t for t in things if type(t) is Random))
        of_numpy: list[Any] = [t for t in things if type(t).__module__.startswith("numpy.random")]
        self.bits = [getattr(t, "bit_generator", None) or t._bit_generator for t in of_numpy]
        self.is_unseedable = bool(words & UNSEEDABLE) or SystemRandom in map(type, things)

    def __bool__(self) -> bool:
        return bool(self.plain or self.bits or self.is_unseedable)

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Afterwards, the reader's own random numbers go on as if nothing had happened."""
        plain, bits = self._states()
        try:
            yield
        finally:
            for dice, state in zip(self.plain, plain, strict=True):
                vars(dice).pop("_randbelow", None)
                dice.setstate(state)
            for source, state in zip(self.bits, bits, strict=True):
                source.state = state

    @contextmanager
    def seeded(self) -> Iterator[None]:
        """Borrowed, and seeded once for many calls."""
        with self.borrowed():
            for dice in self.plain:
                dice.seed(0)
            yield

    def roll(self, luck: Luck, draws: Draws, run: Callable[[], object]) -> object:
        """Run it with this luck, and note its draws."""
        for dice in self.plain:
            dice.seed(luck.seed)
            vars(dice)["_randbelow"] = partial(_pick, dice, dice.getstate(), luck, draws)
        for source in self.bits:
            source.state = _seeded(cast(Any, type(source)), luck.seed % 100)
        before = self._fingerprint()
        try:
            return run()
        finally:
            draws.are_too_many |= self.is_unseedable or self._fingerprint() != before

    def _states(self) -> tuple[list[Any], list[Any]]:
        return [dice.getstate() for dice in self.plain], [source.state for source in self.bits]

    def _fingerprint(self) -> object:
        plain, bits = self._states()
        return plain, bits and pickle.dumps(bits)


@cache
def _seeded(kind: Any, seed: int) -> object:
    return kind(seed).state


def _pick(dice: Random, untouched: object, luck: Luck, draws: Draws, among: int) -> int:
    """choice, randint and shuffle all come down to picks of a whole number below another."""
    draws.are_too_many = (
        draws.are_too_many
        or prod(draws.among) * among > MOST_OUTCOMES
        or dice.getstate() != untouched
    )
    if draws.are_too_many:
        return int(dice.random() * among)
    at = len(draws.picks)
    pick = luck.picks[at] if at < len(luck.picks) else hash((luck.seed, at)) // 7
    draws.picks.append(pick % among)
    draws.among.append(among)
    return draws.picks[-1]
