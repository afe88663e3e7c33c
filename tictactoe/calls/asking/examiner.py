"""Put questions to a function, often enough and in such an order that a pass is true."""

import pickle
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any

from tictactoe.calls.asking.dice import MOST_OUTCOMES, Dice, Draws, Luck
from tictactoe.calls.asking.memory import Memory
from tictactoe.calls.guard import Call, Outcome, attempt
from tictactoe.display.progress import progress_bar
from tictactoe.players.move import Function

NO_LUCK = Luck()
SMALL = 3  # empty cells: even a search is quick on such a board
CASES_AFTER_A_FAILURE = 5_500
SECONDS_AFTER_A_FAILURE = 1.5  # of processor time, like the next
SECONDS_FOR_CHANCE = 6


@dataclass(eq=False, slots=True)
class Question:
    inputs: tuple[object, ...]
    judge: Callable[[Any, "Reply"], bool]  # is a reply right? It is given the subject first.
    subject: Any  # the board or the case that it is about
    size: int = 0  # its board's empty cells

    def fresh_inputs(self) -> tuple[Any, ...]:
        return tuple(pickle.loads(pickle.dumps(self.inputs)))  # a deep copy, but quicker


@dataclass(eq=False, slots=True)
class Reply:
    question: Question
    inputs: tuple[Any, ...]  # as the function left them
    outcome: Outcome
    luck: Luck = NO_LUCK
    draws: Draws | None = None
    is_right: bool = False

    def __post_init__(self) -> None:
        try:
            self.is_right = bool(self.question.judge(self.question.subject, self))
        except Exception:  # a result that cannot even be compared
            self.is_right = False


class Examiner:
    """One that is hurried only wants a failure to show, and does not count them all."""

    def __init__(self, function: Function, is_hurried: bool = False, seconds: float = 0) -> None:
        self.function, self.is_hurried, self.seconds = function, is_hurried, seconds
        self.dice, self.memory = Dice(function), Memory(function)
        self.has_drawn = False
        self.has_sampled = False  # so some outcomes of chance were not followed
        self.seconds_on_chance = 0.0

    def ask(self, questions: Sequence[Question], is_search: bool = False) -> list[Reply]:
        """The replies in the order in which they came. With chance, a question has several."""
        if not (is_search and self.is_hurried):
            return self._ask_in_order(questions, is_search)
        # Small boards show a slip soonest, but they can fill a cache more kindly than a game does.
        upwards = sorted(questions, key=lambda question: question.size)
        replies = self._ask_in_order(upwards, is_search)
        if all(reply.is_right for reply in replies) and self.memory.filled():
            self.memory.restore()
            return self._ask_in_order(upwards[::-1], is_search)
        return replies

    def ask_once(self, questions: Sequence[Question], first_seed: int = 0) -> list[Reply]:
        tries = {question: Luck(seed) for seed, question in enumerate(questions, first_seed)}
        with progress_bar(len(questions)) as show:
            return self._round(tries, False, show)

    def _ask_in_order(self, questions: Sequence[Question], is_search: bool) -> list[Reply]:
        """In rounds. Each gives one more try to every question that has outcomes left to try."""
        tries = {question: Luck(seed) for seed, question in enumerate(questions)}
        waiting: dict[Question, list[Luck]] = defaultdict(list)
        replies: list[Reply] = []
        with progress_bar(len(questions)) as show:
            for number in range(MOST_OUTCOMES):
                started = time.process_time()
                latest = self._round(tries, is_search, show)
                replies += latest
                for reply in latest:
                    if reply.draws and reply.draws.are_too_many:
                        waiting[reply.question] = [Luck(reply.luck.seed + 100_003)]
                    elif reply.draws:
                        waiting[reply.question] += reply.draws.other_luck(reply.luck)
                tries = {question: lucks.pop() for question, lucks in waiting.items() if lucks}
                self.has_drawn |= bool(tries)
                self.seconds_on_chance += time.process_time() - started if number else 0
                has_failed = self.is_hurried and not all(reply.is_right for reply in latest)
                if (
                    not tries
                    or has_failed
                    or latest[-1].outcome.ends_the_check
                    or self.seconds_on_chance > SECONDS_FOR_CHANCE
                ):
                    break
        self.has_sampled |= bool(tries)
        return replies

    def _round(
        self, tries: dict[Question, Luck], is_search: bool, show: Callable[[int], object]
    ) -> list[Reply]:
        done: list[Reply] = []
        asked: list[Any] = []
        last_case, last_moment = inf, inf  # set at the first failure

        def calls() -> Iterator[Call]:
            for question, luck in tries.items():
                if len(done) > last_case or time.process_time() > last_moment:
                    return
                if last_case == inf or not is_search or question.size <= SMALL:
                    inputs, draws = question.fresh_inputs(), Draws() if self.dice else None
                    asked[:] = question, inputs, luck, draws
                    run = partial(self._call, inputs)
                    run = partial(self.dice.roll, luck, draws, run) if draws else run
                    yield Call(
                        run, question.size if is_search or question.size == 9 else 8, self.seconds
                    )

        def hear(outcome: Outcome) -> None:
            nonlocal last_case, last_moment
            question, inputs, luck, draws = asked
            reply = Reply(question, inputs, outcome, luck, draws)
            done.append(reply)
            if self.is_hurried and last_case == inf and not reply.is_right:
                last_case = len(done) + CASES_AFTER_A_FAILURE
                last_moment = time.process_time() + SECONDS_AFTER_A_FAILURE

        with self.dice.borrowed():
            attempt(calls(), lambda: show(len(done)), hear)
        return done

    def _call(self, inputs: tuple[object, ...]) -> object:
        result = self.function(*inputs)
        return copy(result) if type(result) in (list, dict, set) else result  # it may change later
