"""The kinds of quiz question that ask() can show in a lesson."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choice:
    """A multiple-choice question, with its answer and the reason for it.

    `code` prints the answer when it runs in the lesson, and a test makes sure of that.
    """

    text: str
    code: str
    choices: tuple[str, ...]
    answer: str
    because: str
    shows_code: bool = True


@dataclass(frozen=True)
class TreeValues:
    """A question in which the reader fills in the minimax values of a board's game tree."""

    board: str


@dataclass(frozen=True)
class TreeCuts:
    """A question in which the reader picks the nodes of a game tree that alpha-beta skips."""

    board: str


Question = Choice | TreeValues | TreeCuts
TRUE_OR_FALSE = ("True", "False")
