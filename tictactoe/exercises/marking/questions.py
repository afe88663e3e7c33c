"""The questions that the lessons ask before they tell."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choice:
    """`code` prints the answer when it runs in the lesson, and the tests hold it to that."""

    text: str
    code: str
    choices: tuple[str, ...]
    answer: str
    because: str
    shows_code: bool = True


@dataclass(frozen=True)
class TreeValues:
    """Fill in the value of each board at which a side has a choice."""

    board: str


@dataclass(frozen=True)
class TreeCuts:
    """Choose the boards that alpha-beta skips."""

    board: str


Question = Choice | TreeValues | TreeCuts
TRUE_OR_FALSE = ("True", "False")
